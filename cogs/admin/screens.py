"""The questions and answers of a moderator's commands."""

from collections.abc import Sequence
from dataclasses import replace

from bot.ui.frames import text
from bot.ui.frames.buttons import Click
from bot.ui.frames.frame import Frame
from bot.ui.frames.notices import confirm
from bot.ui.i18n import Translator
from cogs.seasons.queries import Holder
from cogs.standings.queries.reset import Counted

END_SOLOS = "end-solos"
RESET = "reset"
REMOVE_PLAYER = "remove-player"
VOID = "void"


def confirm_removing(t: Translator, user_id: int, name: str) -> Frame:
    question = t(
        "This deletes the results, rating, titles, badges and daily scores of **{name}** in this "
        "server. Their opponents keep theirs. It cannot be undone.",
        name=text.plain(name),
    )
    return confirm(t, question, t("Remove player"), Click(REMOVE_PLAYER, str(user_id)))


def removed(t: Translator) -> Frame:
    return Frame(t("Done. They are off every board."))


def with_what_else_goes(
    t: Translator, question: Frame, holders: Sequence[Holder], entered: bool = False
) -> Frame:
    role = t("It also takes the champion's role from {names}.", names=_mentions(t, holders))
    place = t("It also takes them out of the tournament that they are in.")
    lines = [question.content, *[place] * entered, *[role] * bool(holders)]
    return replace(question, content="\n".join(lines))


def with_role_left_on(t: Translator, done: Frame, holders: Sequence[Holder]) -> Frame:
    words = t(
        "I could not take the champion's role from {names}. Take it off yourself, or check that "
        "I have Manage Roles and a role above it, and use this command again.",
        names=_mentions(t, holders),
    )
    return replace(done, content=f"{done.content}\n⚠️ {words}") if holders else done


def confirm_voiding(t: Translator, match_id: str, match: Counted) -> Frame:
    question = t(
        "Match `{id}` ended {when}, with {names}. Voiding it takes back its wins, losses, "
        "badges and rating points. It cannot be undone.",
        id=match_id,
        when=text.countdown(match.ended_at),
        names=t.listed(text.distinct(t, match.names or [""])),
    )
    return confirm(t, question, t("Void match"), Click(VOID, match_id))


def voided(t: Translator) -> Frame:
    return Frame(t("Done. That match no longer counts."))


def _mentions(t: Translator, holders: Sequence[Holder]) -> str:
    return t.listed(sorted({f"<@{holder.user_id}>" for holder in holders}))


def ended(t: Translator, solos_go_on: bool) -> Frame:
    lines = [t("The match is closed, and the channel is free.")]
    if solos_go_on:
        lines.append(t("Matches against the computer go on. `/war-admin end` again closes those."))
    return Frame(" ".join(lines))


def confirm_ending_solos(t: Translator) -> Frame:
    question = t("Close this channel's matches against the computer, with no result?")
    return confirm(t, question, t("End match"), Click(END_SOLOS, "here"))


def solos_ended(t: Translator, count: int) -> Frame:
    words = t.plural(
        "{count} match against the computer is closed, and the channel is free.",
        "{count} matches against the computer are closed, and the channel is free.",
        count,
    )
    return Frame(words)


def leaderboard_reset(t: Translator) -> Frame:
    return Frame(t("Done. The leaderboard is empty."))


def confirm_reset(t: Translator, user_id: int) -> Frame:
    question = t(
        "This deletes every result, rating, title and badge in this server, and empties its daily "
        "board. It cannot be undone."
    )
    return confirm(t, question, t("Reset leaderboard"), Click(RESET, str(user_id)))
