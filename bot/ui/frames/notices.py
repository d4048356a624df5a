"""Short messages beside the table: confirmations, answers and verdicts."""

from collections.abc import Sequence

import discord

from bot.matches.view import MatchView, Stage, Venue
from bot.ui.frames import text
from bot.ui.frames.buttons import Action, Button, Click
from bot.ui.frames.frame import Frame
from bot.ui.i18n import Translator


def resigned(t: Translator) -> Frame:
    return Frame(t("You have left the match."))


def table_posted(t: Translator) -> Frame:
    return Frame(t("The table is in the channel."))


def table_delayed(t: Translator) -> Frame:
    return Frame(t("Discord is having trouble. I will post the table as soon as I can."))


def table_moved(t: Translator, match: MatchView) -> Frame:
    if match.in_chat:
        return Frame(t("The table has moved further down. `/war table` posts it again."))
    return Frame(t("The table has moved: {link}", link=text.table_link(match)))


def one_moment(t: Translator) -> Frame:
    return Frame(t("One moment…"))


def dismissed(t: Translator) -> Frame:
    return Frame(t("Nothing was changed."))


def confirm(t: Translator, question: str, label: str, click: Click) -> Frame:
    cancel = Button(t("Cancel"), Click(Action.DISMISS, click.action))
    return Frame(question, rows=[[Button(label, click, discord.ButtonStyle.danger), cancel]])


def confirm_resigning(t: Translator, match: MatchView) -> Frame:
    playing = match.stage is Stage.PLAYING
    question = t("Resign this match? It counts as a loss.") if playing else t("Leave this table?")
    if playing and match.rules.has_choices and sum(not p.computer for p in match.players) > 1:
        question += " " + t("After the first card, it costs rating points too.")
    return confirm(t, question, t("Resign"), Click(Action.RESIGN, match.id, int(playing)))


def not_here(t: Translator, channel_ids: Sequence[int]) -> Frame:
    channels = t.listed(f"<#{channel_id}>" for channel_id in channel_ids)
    return Frame(t("In this server, War is played in {channels}.", channels=channels))


def missing_permissions(
    t: Translator, allowed: discord.Permissions, venue: Venue, picture: bool
) -> list[str]:
    """Play goes on without them, so the table names them rather than refusing."""
    lines, thread = [], venue.parent_id is not None
    if picture and not allowed.attach_files:
        lines.append(t("I need the Attach Files permission here to show the cards."))
    if venue.is_chat:
        return lines
    if not allowed.view_channel:
        lines.append(t("I need the View Channel permission here to keep the table up to date."))
    elif thread and not allowed.send_messages_in_threads:
        lines.append(t("I need the Send Messages in Threads permission here to send reminders."))
    elif not thread and not allowed.send_messages:
        lines.append(t("I need the Send Messages permission here to send reminders."))
    return lines


def needs_embeds(t: Translator) -> str:
    return "-# " + t("This looks better once I have the Embed Links permission here.")


def cannot_post_in(t: Translator, channel_id: int) -> str:
    return t(
        "I cannot post in {channel}. Give me View Channel and Send Messages there, "
        "or name another `channel`.",
        channel=f"<#{channel_id}>",
    )
