"""Making any frame a message that Discord accepts. Every message passes through here, last."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any, NamedTuple

import discord

from bot.ui.frames import notices
from bot.ui.frames.frame import AnyMenu, ChannelMenu, Frame, MemberMenu
from bot.ui.frames.text import escaped
from bot.ui.graphemes import ELLIPSIS, cut
from bot.ui.i18n import Translator

_CONTENT, _ALL_EMBEDS = 2_000, 6_000
_TITLE, _DESCRIPTION, _FIELD, _FOOTER = 256, 4_096, 1_024, 2_048
_MENU_TEXT = 100
_NOBODY = discord.AllowedMentions.none()


def message_fields(t: Translator, frame: Frame, allowed: discord.Permissions) -> dict[str, Any]:
    """Keyword arguments for any of discord.py's sends and edits, by a route with these rights."""
    content, embeds = frame.content, frame.embeds
    if embeds and not allowed.embed_links:
        content, embeds = _as_text(frame, notices.needs_embeds(t)), ()
    return {
        "content": shorten(content, _CONTENT) or None,
        "embeds": _fit(embeds, _ALL_EMBEDS),
        "view": _view(frame),
        "allowed_mentions": _only(frame.pings) if frame.pings else _NOBODY,
    }


def shorten(text: str, room: int) -> str:
    """Leave out whole lines from the middle: the first say what it is, the last how it ended."""
    if _size(text) <= room:
        return text
    lines = text.split("\n")
    while len(lines) > 1:
        del lines[len(lines) // 2]
        middle = (len(lines) + 1) // 2
        if _size(shorter := "\n".join([*lines[:middle], ELLIPSIS, *lines[middle:]])) <= room:
            return shorter
    return cut(lines[0] + ELLIPSIS, room, ELLIPSIS, _size)


def _only(user_ids: Sequence[int]) -> discord.AllowedMentions:
    return _NOBODY.merge(discord.AllowedMentions(users=list(map(discord.Object, user_ids))))


def _size(text: str) -> int:
    """Discord does not say whether an emoji counts as one character or two, so take two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class _Text(NamedTuple):
    """One piece of an embed."""

    holder: dict[str, Any]
    key: str
    size: int
    limit: int


def _fit(embeds: Sequence[discord.Embed], total: int) -> Sequence[discord.Embed]:
    """Each piece within its own limit, and the longest ones cut until all fit together."""
    if len(embeds) == 1 and _is_short(embeds[0], total):
        return embeds
    whole: list[Any] = [embed.to_dict() for embed in embeds]
    texts = _texts(whole)
    if sum(text.size for text in texts) <= total and all(t.size <= t.limit for t in texts):
        return embeds
    copies = deepcopy(whole)
    texts = sorted(_texts(copies), key=lambda text: min(text.size, text.limit))
    for done, (holder, key, _, limit) in enumerate(texts):
        holder[key] = shorten(holder[key], min(limit, total // (len(texts) - done)))
        total -= _size(holder[key])
    return [discord.Embed.from_dict(embed) for embed in copies]


def _is_short(embed: discord.Embed, total: int) -> bool:
    """Whether it would fit even if every character counted twice. Nearly all tables do."""
    short = 2 * len(embed) <= min(total, _FOOTER) and 2 * len(embed.title or "") <= _TITLE
    return short and not embed.fields


def _texts(embeds: list[dict[str, Any]]) -> list[_Text]:
    limits = []
    for embed in embeds:
        limits += [(embed, "title", _TITLE), (embed, "description", _DESCRIPTION)]
        limits.append((embed.get("footer", {}), "text", _FOOTER))
        for field in embed.get("fields", ()):
            limits += [(field, "name", _TITLE), (field, "value", _FIELD)]
    return [
        _Text(holder, key, _size(holder[key]), limit)
        for holder, key, limit in limits
        if holder.get(key)
    ]


def _as_text(frame: Frame, note: str) -> str:
    def written(embeds: Sequence[discord.Embed]) -> str:
        lines = [frame.content] if frame.content else []
        for embed in embeds:
            lines += [f"**{embed.title}**", *(embed.description or "").splitlines()]
            for field in embed.fields:
                lines += [f"**{field.name}**", *(field.value or "").splitlines()]
            lines += [f"-# {escaped(line)}" for line in (embed.footer.text or "").splitlines()]
        return "\n".join([*lines, note])

    markup = len(written(frame.embeds)) - sum(map(len, frame.embeds))
    return written(_fit(frame.embeds, max(_CONTENT - markup, _FIELD)))


def _view(frame: Frame) -> discord.ui.View:
    """For layout only, and stopped: discord.py keeps a running view in memory for ever."""
    view, rows = discord.ui.View(timeout=None), [row for row in frame.rows if row]
    for row, menu in enumerate(frame.menus):
        view.add_item(_select(menu, row))
    for row, buttons in enumerate(rows, len(frame.menus)):
        for label, click, style, emoji, enabled in buttons:
            view.add_item(
                discord.ui.Button(
                    label=label,
                    custom_id=click.custom_id,
                    style=style,
                    emoji=emoji,
                    disabled=not enabled,
                    row=row,
                )
            )
    if frame.link:
        last_row = len(frame.menus) + max(len(rows) - 1, 0)
        view.add_item(discord.ui.Button(label=frame.link.label, url=frame.link.url, row=last_row))
    view.stop()
    return view


def _select(menu: AnyMenu, row: int) -> discord.ui.Item[Any]:
    prompt = menu.prompt and shorten(menu.prompt, _MENU_TEXT)
    common: dict[str, Any] = {"custom_id": menu.click.custom_id, "placeholder": prompt, "row": row}
    if isinstance(menu, MemberMenu):
        picked = [discord.Object(menu.picked)] if menu.picked else []
        return discord.ui.UserSelect(default_values=picked, **common)
    if isinstance(menu, ChannelMenu):
        return discord.ui.ChannelSelect(channel_types=list(menu.kinds), **common)
    options = [
        discord.SelectOption(
            label=shorten(label, _MENU_TEXT),
            value=value,
            description=shorten(menu.notes.get(value, ""), _MENU_TEXT) or None,
            default=value == menu.picked,
        )
        for value, label in menu.labels.items()
    ]
    return discord.ui.Select(options=options, **common)
