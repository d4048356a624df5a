"""The morning post, and how a server has arranged for it."""

from collections.abc import Mapping, Sequence

import discord

from bot.runtime.calendar import date_of
from bot.ui.frames import notices, text
from bot.ui.frames.frame import GOLD, GREEN, RED, Frame
from bot.ui.i18n import Translator
from cogs.daily.screens import play_button
from cogs.standings.queries.leaderboard import Measure, Standing
from cogs.standings.screens import standing_lines


def mark(day: int) -> str:
    """In the post's footer, by which it is found again."""
    return f"🌅 {date_of(day):%Y-%m-%d}"


def morning_frame(
    t: Translator, day: int, podium: Sequence[Standing], names: Mapping[int, str], streak: int
) -> Frame:
    lines = standing_lines(t, Measure.DAILY, podium, names) or [t("Nobody was on this board.")]
    in_a_row = t.plural(
        "This server's streak: {count} day.", "This server's streak: {count} days.", streak
    )
    title = "🌅 " + t("Daily deal · {day}", day=t.day(date_of(day)))
    embed = discord.Embed(title=title, colour=GOLD)
    embed.description = "\n".join([*lines, "", f"🔥 {in_a_row}"])
    return Frame(embeds=[embed.set_footer(text=mark(day))], rows=[[play_button(t)]])


def off_frame(t: Translator) -> Frame:
    return _frame(t, [t("There is no morning post. Name a `channel` to start.")], GREEN)


def arrangement_frame(
    t: Translator, channel_id: int, gone: bool, cannot_post: bool, next_at: float, zone: str
) -> Frame:
    if gone:
        words = t("The channel for the morning post was deleted. Name a new `channel`.")
        return _frame(t, [f"⚠️ {words}"], RED)
    if cannot_post:
        return _frame(t, ["⚠️ " + notices.cannot_post_in(t, channel_id)], RED)
    lines = [
        t(
            "Each morning, the daily deal's podium is posted in {channel}, "
            "unless nobody played the day before.",
            channel=f"<#{channel_id}>",
        ),
        t("The next post: {when}", when=text.moment(next_at)),
        t(
            "It follows the time in {zone}, which `/war-admin settings time-zone` changes.",
            zone=f"`{zone}`",
        ),
    ]
    return _frame(t, lines, GREEN)


def _frame(t: Translator, lines: Sequence[str], colour: int) -> Frame:
    title = "🌅 " + t("Morning post")
    return Frame(embeds=[discord.Embed(title=title, description="\n".join(lines), colour=colour)])
