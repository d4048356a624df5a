"""Short messages beside the table: confirmations, pings, settings and verdicts."""

from collections.abc import Sequence

import discord

from bot.engine.record import RecordError, Verified
from bot.matches.match import Match, Player, Stage
from bot.matches.settings import ServerSettings
from bot.ui import rulebook, text
from bot.ui.buttons import Action, Button, Click
from bot.ui.frame import GREEN, Frame

RESIGNED = Frame("You have left the match.")
ENDED = Frame("The match is closed, and the channel is free.")
FORGOTTEN = Frame("Done. Your name, results and ratings are gone from every server.")
LEADERBOARD_RESET = Frame("Done. The leaderboard is empty.")
TABLE_POSTED = Frame("The table is in the channel.")
TABLE_DELAYED = Frame("Discord is having trouble. I will post the table as soon as I can.")
ONE_MOMENT = Frame("One moment…")


def _confirm(question: str, label: str, click: Click) -> Frame:
    return Frame(question, rows=[[Button(label, click, discord.ButtonStyle.danger)]])


def confirm_resigning(match: Match) -> Frame:
    playing = match.stage is Stage.PLAYING
    question = "Resign this match? It counts as a loss." if playing else "Leave this table?"
    return _confirm(question, "Resign", Click(Action.RESIGN, match.id, int(playing)))


def confirm_forgetting(user_id: int, contact: str | None) -> Frame:
    question = (
        "This deletes your name, results and ratings in every server, and resigns any match that "
        "you are playing. It cannot be undone."
    )
    if contact:  # In code style it is neither markup nor a mention, and can still be copied.
        question += f"\nIf you leave this server first, ask my operator to do it: `{contact}`"
    return _confirm(question, "Forget me", Click(Action.FORGET, str(user_id)))


def confirm_reset(user_id: int) -> Frame:
    question = "This deletes every result and rating in this server. It cannot be undone."
    return _confirm(question, "Reset leaderboard", Click(Action.RESET, str(user_id)))


def ping(match: Match, players: Sequence[Player]) -> Frame:
    ids = [player.user_id for player in players if player.user_id]
    who = " ".join(f"<@{user_id}>" for user_id in ids)
    when = text.countdown((players[0].awaited_since or 0) + match.settings.sit_in_after)
    link = text.table_link(match)
    return Frame(f"{who} It's your move at {link}. The computer sits in {when}.", pings=ids)


def table_moved(match: Match) -> Frame:
    return Frame(f"The table has moved: {text.table_link(match)}")


def not_here(settings: ServerSettings) -> Frame:
    channels = text.listed(f"<#{channel_id}>" for channel_id in settings.channels)
    return Frame(f"In this server, War is played in {channels}.")


def missing_permissions(permissions: discord.Permissions, thread: bool, picture: bool) -> list[str]:
    """Play goes on without them, so the table names them rather than refusing."""
    lines = []
    if picture and not permissions.attach_files:
        lines.append("I need the Attach Files permission here to show the cards.")
    if not permissions.view_channel:
        lines.append("I need the View Channel permission here to keep the table up to date.")
    elif thread and not permissions.send_messages_in_threads:
        lines.append("I need the Send Messages in Threads permission here to send reminders.")
    elif not thread and not permissions.send_messages:
        lines.append("I need the Send Messages permission here to send reminders.")
    return lines


def verdict(match: Match, outcome: Verified | RecordError, attached: bool) -> Frame:
    if isinstance(outcome, RecordError):
        lines = [f"❌ Match `{match.id}` does not hold: {outcome}"]
    else:
        lines = [
            f"✅ Match `{match.id}` holds. Replaying its {outcome.moves:,} moves from the seed "
            "gives the same cards and the same result.",
            f"The seed is `{outcome.seed}`.",
            f"Its hash, whose first half was on the table from the deal, is `{outcome.seed_hash}`.",
        ]
    if attached:
        lines.append("-# Anyone can check this record with `warbot verify`.")
    else:
        lines.append(
            "-# To attach the record I need Attach Files, and a server that allows uploads."
        )
    return Frame("\n".join(lines))


def settings_frame(settings: ServerSettings, changed: bool, damaged: Sequence[str]) -> Frame:
    table = settings.table
    house = [rulebook.sentence(rule, value) for rule, value in settings.house.chosen().items()]
    channels = " ".join(f"<#{channel_id}>" for channel_id in settings.channels)
    sections = {
        "Usual game": [rulebook.MODE_NAMES[settings.mode], *house],
        "Channels": [channels or "War may be played in any channel."],
        "Idle players": [
            f"They are pinged after {table.ping_after:,} seconds.",
            f"The computer sits in after {table.sit_in_after:,} seconds.",
            f"A match closes after {table.close_after:,} seconds without a click.",
        ],
        "The table": [
            "Pictures are on." if table.pictures else "Pictures are off.",
            "Each war's summary is also posted as its own message."
            if table.keep_wars
            else "War summaries stay on the table only.",
        ],
    }
    note = "Saved. Matches opened from now on use these." if changed else None
    if damaged and not changed:
        note = (
            f"⚠️ The saved settings are damaged, so the default is used for {text.listed(damaged)}. "
            "Set any option, or `reset`, to mend them."
        )
    embed = discord.Embed(title="⚙️ War settings", description=note, colour=GREEN)
    for name, lines in sections.items():
        embed.add_field(name=name, value="\n".join(lines), inline=False)
    return Frame(embeds=[embed])
