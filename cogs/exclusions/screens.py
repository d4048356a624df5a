"""What a manager is asked and told about an exclusion, and what its member is told."""

from collections.abc import Sequence

import discord

from bot.ui.frames import text
from bot.ui.frames.buttons import Click
from bot.ui.frames.frame import GREY, Frame
from bot.ui.frames.notices import confirm
from bot.ui.i18n import Translator

EXCLUDE, LIFT = "exclude", "lift-exclusion"
_MOST_LISTED = 40  # A line may take 95 of an embed's 4,096 characters.


def confirm_excluding(t: Translator, user_id: int, name: str) -> Frame:
    question = t(
        "Keep **{name}** off this server's boards, titles and prizes until you lift it? They can "
        "still play, but nobody gains or loses by playing them. They are told in private.",
        name=text.plain(name),
    )
    return confirm(t, question, t("Exclude player"), Click(EXCLUDE, str(user_id)))


def confirm_lifting(t: Translator, user_id: int, name: str) -> Frame:
    question = t(
        "Let **{name}** back on the boards? Their earlier results return. "
        "What they played while excluded does not count.",
        name=text.plain(name),
    )
    return confirm(t, question, t("Lift exclusion"), Click(LIFT, str(user_id)))


def lifted(t: Translator) -> Frame:
    return Frame(t("Done. Their matches count again."))


def notice(t: Translator) -> Frame:
    return Frame(
        t(
            "A manager has excluded you from this server's boards, titles and prizes. You can "
            "still play, but your results do not count. To have it lifted, ask a manager."
        )
    )


def listing(t: Translator, excluded: Sequence[tuple[int | None, str]]) -> Frame:
    if not excluded:
        return Frame(t("Nobody is excluded. Name a `player` to keep them off the boards."))
    known = [(user_id, name) for user_id, name in excluded if user_id]
    lines = [
        f"**{text.plain(name)}** · `{user_id}`" if name else f"<@{user_id}>"
        for user_id, name in known[:_MOST_LISTED]
    ]
    if more := len(known) - len(lines):
        lines.append(t.plural("and {count} more", "and {count} more", more))
    if forgotten := len(excluded) - len(known):
        lines.append(
            t.plural(
                "{count} excluded player used `/forget-me`, so I have no name.",
                "{count} excluded players used `/forget-me`, so I have no names.",
                forgotten,
            )
        )
    lines += ["", t("To lift an exclusion, name the `player` and set `off`.")]
    title = "🚫 " + t("Excluded players")
    return Frame(embeds=[discord.Embed(title=title, description="\n".join(lines), colour=GREY)])
