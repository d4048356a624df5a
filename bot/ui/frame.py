"""A whole message, ready to send: what every screen is drawn as."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.ui.buttons import Button

GREEN, RED, GOLD, PURPLE, GREY = 0x2E9E6B, 0xE5484D, 0xF5B93B, 0x9B6BF2, 0x80848E

_LONGEST_CONTENT = 2_000
_NEEDS_EMBEDS = "-# This looks better once I have the Embed Links permission here."


@dataclass(frozen=True, slots=True)
class Frame:
    content: str = ""
    embeds: Sequence[discord.Embed] = ()
    rows: Sequence[Sequence[Button]] = ()
    pings: Sequence[int] = ()  # The only users that it may notify.

    def fields(self) -> dict[str, Any]:
        """Keyword arguments for any of discord.py's sends and edits."""
        view = discord.ui.View(timeout=None)
        for row, buttons in enumerate(self.rows):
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
        view.stop()  # Layout only: discord.py keeps a running view in memory for ever.
        mentions = discord.AllowedMentions.none()
        mentions.users = [discord.Object(user_id) for user_id in self.pings] or False
        return {
            "content": self.content or None,
            "embeds": self.embeds,
            "view": view,
            "allowed_mentions": mentions,
        }

    def within(self, permissions: discord.Permissions) -> "Frame":
        """The same message as plain text, where the bot may not embed."""
        if permissions.embed_links or not self.embeds:
            return self
        lines = [self.content] if self.content else []
        for embed in self.embeds:
            lines += [f"**{embed.title}**", *(embed.description or "").splitlines()]
            for field in embed.fields:
                lines += [f"**{field.name}**", *(field.value or "").splitlines()]
            lines += [f"-# {line}" for line in (embed.footer.text or "").splitlines()]
        while len(text := "\n".join([*lines, _NEEDS_EMBEDS])) > _LONGEST_CONTENT:
            lines.pop()
        return replace(self, content=text, embeds=())
