"""Short messages beside the table: confirmations, answers and verdicts."""

from collections.abc import Sequence

import discord

from bot.analysis.record import RecordError
from bot.analysis.replay import Verified
from bot.matches.view import MatchView, Stage
from bot.ui.frames import text
from bot.ui.frames.buttons import Action, Button, Click
from bot.ui.frames.frame import Frame
from bot.ui.i18n import Translator


def resigned(t: Translator) -> Frame:
    return Frame(t("You have left the match."))


def ended(t: Translator) -> Frame:
    return Frame(t("The match is closed, and the channel is free."))


def forgotten(t: Translator, everywhere: bool = True) -> Frame:
    if everywhere:
        return Frame(t("Done. Your name, results and ratings are gone from every server."))
    return Frame(
        t(
            "Your results and ratings are gone. I cannot reach a match of yours in another "
            "server just now, and will take you out of it as soon as I can."
        )
    )


def leaderboard_reset(t: Translator) -> Frame:
    return Frame(t("Done. The leaderboard is empty."))


def table_posted(t: Translator) -> Frame:
    return Frame(t("The table is in the channel."))


def table_delayed(t: Translator) -> Frame:
    return Frame(t("Discord is having trouble. I will post the table as soon as I can."))


def table_moved(t: Translator, match: MatchView) -> Frame:
    return Frame(t("The table has moved: {link}", link=text.table_link(match)))


def in_a_thread(t: Translator, thread_id: int) -> Frame:
    return Frame(t("Your match is in {thread}.", thread=f"<#{thread_id}>"))


def thread_delayed(t: Translator) -> Frame:
    words = t(
        "Discord is slow to make your thread, and may take a few minutes. "
        "I will ping you there once your match is open."
    )
    return Frame(words)


def thread_ready(t: Translator, user_id: int) -> Frame:
    words = t("{player}, your match is open here.", player=f"<@{user_id}>")
    return Frame(words, pings=[user_id])


def thread_failed(t: Translator) -> Frame:
    return Frame(t("Discord is having trouble making threads. Try again in a few minutes."))


def one_moment(t: Translator) -> Frame:
    return Frame(t("One moment…"))


def dismissed(t: Translator) -> Frame:
    return Frame(t("Nothing was changed."))


def last_result(t: Translator, match: MatchView) -> Frame:
    words = t("No match is going here. The last result: {link}", link=text.table_link(match))
    return Frame(words + "\n" + t("Start another with `/war play`."))


def still_playing(t: Translator, match: MatchView) -> Frame:
    words = t(
        "Match `{id}` is still going, and its seed is secret until it ends. "
        "The seed's hash is `{hash}`.",
        id=match.id,
        hash=match.game.seed_hash,
    )
    return Frame(words)


def confirm(t: Translator, question: str, label: str, click: Click) -> Frame:
    cancel = Button(t("Cancel"), Click(Action.DISMISS, click.action))
    return Frame(question, rows=[[Button(label, click, discord.ButtonStyle.danger), cancel]])


def confirm_resigning(t: Translator, match: MatchView) -> Frame:
    playing = match.stage is Stage.PLAYING
    question = t("Resign this match? It counts as a loss.") if playing else t("Leave this table?")
    if playing and match.rules.has_choices and sum(not p.computer for p in match.players) > 1:
        question += " " + t("After the first card, it costs rating points too.")
    return confirm(t, question, t("Resign"), Click(Action.RESIGN, match.id, int(playing)))


def confirm_forgetting(t: Translator, user_id: int, contact: str | None) -> Frame:
    question = t(
        "This deletes your name, results, ratings, titles and daily deals in every server, and "
        "takes you out of any match or tournament. It cannot be undone."
    )
    if contact:  # In code style it is neither markup nor a mention, and can still be copied.
        question += "\n" + t(
            "If you leave this server first, ask my operator to do it: `{contact}`", contact=contact
        )
    return confirm(t, question, t("Forget me"), Click(Action.FORGET, str(user_id)))


def confirm_reset(t: Translator, user_id: int) -> Frame:
    question = t(
        "This deletes every result, rating and title in this server, and empties its daily board. "
        "It cannot be undone."
    )
    return confirm(t, question, t("Reset leaderboard"), Click(Action.RESET, str(user_id)))


def not_here(t: Translator, channel_ids: Sequence[int]) -> Frame:
    channels = t.listed(f"<#{channel_id}>" for channel_id in channel_ids)
    return Frame(t("In this server, War is played in {channels}.", channels=channels))


def missing_permissions(
    t: Translator, allowed: discord.Permissions, thread: bool, picture: bool
) -> list[str]:
    """Play goes on without them, so the table names them rather than refusing."""
    lines = []
    if picture and not allowed.attach_files:
        lines.append(t("I need the Attach Files permission here to show the cards."))
    if not allowed.view_channel:
        lines.append(t("I need the View Channel permission here to keep the table up to date."))
    elif thread and not allowed.send_messages_in_threads:
        lines.append(t("I need the Send Messages in Threads permission here to send reminders."))
    elif not thread and not allowed.send_messages:
        lines.append(t("I need the Send Messages permission here to send reminders."))
    return lines


def needs_embeds(t: Translator) -> str:
    return "-# " + t("This looks better once I have the Embed Links permission here.")


def verdict(t: Translator, match_id: str, outcome: Verified | RecordError, attached: bool) -> Frame:
    if isinstance(outcome, Verified):
        holds = t.plural(
            "Match `{id}` holds. Replaying its {count} move from the seed gives the same cards and "
            "the same result.",
            "Match `{id}` holds. Replaying its {count} moves from the seed gives the same cards "
            "and the same result.",
            outcome.moves,
            id=match_id,
        )
        lines = [
            f"✅ {holds}",
            t("The seed is `{seed}`.", seed=outcome.seed),
            t(
                "Its hash, whose first half was on the table at the deal, is `{hash}`.",
                hash=outcome.seed_hash,
            ),
        ]
    elif outcome.move:
        fails = t(
            "Match `{id}` does not hold: the replay differs at move {move}.",
            id=match_id,
            move=outcome.move,
        )
        lines = [f"❌ {fails}"]
    else:
        lines = ["❌ " + t("Match `{id}` does not hold: the replay ends differently.", id=match_id)]
    if attached:
        note = t("Anyone can check this record with `warbot verify`.")
    else:
        note = t("To attach the record I need Attach Files, and a server that allows uploads.")
    return Frame("\n".join([*lines, f"-# {note}"]))
