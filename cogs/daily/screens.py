"""The daily deal: its private table, its result, and what Share posts."""

from dataclasses import replace

import discord

from bot.matches.view import MatchView
from bot.runtime.calendar import date_of
from bot.tables.screens import table
from bot.tables.screens.match_screens import Screens
from bot.tables.screens.summary import new_badges
from bot.ui.frames import text
from bot.ui.frames.buttons import Action, Button, Click
from bot.ui.frames.frame import GOLD, Frame
from bot.ui.i18n import N_, Translator
from cogs.contests import attempt_screens
from cogs.daily.board import BEST_DAYS, NO_SKILL
from cogs.daily.deals import ScoreNotes, id_of
from cogs.daily.streaks import Visit

DAILY = "daily"
SHARE = "share"
TODAYS = "todays-deal"
# The slot of a DAILY click. Those below them are the places of the wilds.
SLOTS: dict[str, int] = {Action.FLIP: 7, Action.NEXT_WAR: 8, Action.TO_THE_END: 9}
REOPEN = 6
_TOO_LATE = N_("Its day is over here: finishing it counts for your streak, but not for the board.")


class AttemptScreens(Screens):
    """Its buttons name the day, so that only the attempt of whoever clicks can be meant."""

    def __init__(self, day: int, now: Visit, notes: ScoreNotes) -> None:
        self._day, self._now, self._notes = day, now, notes

    def table(self, t: Translator, match: MatchView, pictured: bool) -> Frame:
        def as_daily(button: Button) -> Button:
            action, _, prompt, place = button.click
            click = Click(DAILY, id_of(self._day), prompt, SLOTS.get(action, place))
            return button._replace(click=click)

        frame = table.table_frame(t, match, pictured)
        heading = f"📅 **{_title(t, self._day)}**"
        if self._day < self._now.day:
            heading += "\n" + t(_TOO_LATE)
        elif not match.game.round:
            heading += "\n" + t("One try, and the same cards for everyone.")
        content = "\n".join(filter(None, [heading, frame.content]))
        return replace(frame, content=content, rows=[[*map(as_daily, row)] for row in frame.rows])

    def summary(self, t: Translator, match: MatchView, pictured: bool) -> Frame:
        return _result_frame(t, match, self._day, self._notes, self._now)


def play_button(t: Translator) -> Button:
    """For any public message: it opens today's deal for whoever clicks, in private."""
    return Button(t("Play today's deal"), Click(TODAYS, "-"), discord.ButtonStyle.primary, "📅")


def unfinished_frame(t: Translator, day: int) -> Frame:
    reopen = Button(t("Reopen"), Click(DAILY, id_of(day), slot=REOPEN))
    words = t("You have not finished yesterday's deal.")
    return Frame(f"{words} {t(_TOO_LATE)}", rows=[[reopen]])


def _result_frame(
    t: Translator, match: MatchView, day: int, notes: ScoreNotes, now: Visit
) -> Frame:
    lines = attempt_screens.result_lines(t, match)
    if notes.rank:
        rank, players = notes.rank
        words = t("Your rank here so far: {rank} of {players}.", rank=rank, players=players)
        lines.insert(1, f"🏆 {words}")  # Under the score.
    if notes.excluded:
        lines.insert(1, t(attempt_screens.EXCLUDED))
    elif notes.late:
        words = t("You finished after the day was over here, so this is not on the board.")
        lines.insert(1, f"⌛ {words}")
    lines += [*_on_a_streak(t, notes.streak), *new_badges(t, match)]
    if day < now.day:
        lines.append("⏭️ " + t("`/war daily` opens today's deal."))
    else:
        turns_over = now.day_ends_at
        lines.append("⏭️ " + t("The next deal: {when}", when=text.moment(turns_over)))
        lines.append(t("`/leaderboard by:daily` has everyone's scores."))
    embed = discord.Embed(title=f"📅 {_title(t, day)}", description="\n".join(lines), colour=GOLD)
    embed.set_footer(text=t("Match {id}", id=id_of(day)))
    share = Button(t("Share"), Click(SHARE, id_of(day)), discord.ButtonStyle.success)
    review = Button(t("Review"), Click(Action.REVIEW, id_of(day)))
    return Frame(embeds=[embed], rows=[[review] if notes.late else [share, review]])


def shared_frame(t: Translator, match: MatchView, day: int, streak: int) -> Frame:
    """No card, round or move."""
    name, cards = text.names(t, match)[0], match.game.seats[0].cards
    if match.skill:
        score = attempt_screens.score(t, match.skill.score, cards)
        lines = [f"**{name}** · {score}", attempt_screens.strip(match.skill)]
    else:
        lines = [
            t.plural(
                "**{name}** ended with **{count} card**.",
                "**{name}** ended with **{count} cards**.",
                cards,
                name=name,
            )
        ]
    words = "\n".join(filter(None, [*lines, *_on_a_streak(t, streak)]))
    embed = discord.Embed(title=f"📅 {_title(t, day)}", description=words, colour=GOLD)
    return Frame(embeds=[embed], rows=[[play_button(t)]])


def daily_score(t: Translator, skill: int, cards: int) -> str:
    return text.cards(t, cards) if skill == NO_SKILL else attempt_screens.score(t, skill, cards)


def best_days_line(t: Translator) -> str:
    return t("Each player's best {days} days count.", days=BEST_DAYS)


def streak_line(t: Translator, days: int) -> str:
    return t.plural("Daily streak: {count} day.", "Daily streak: {count} days.", days)


def _title(t: Translator, day: int) -> str:
    return t("Daily deal · {day}", day=t.day(date_of(day)))


def _on_a_streak(t: Translator, days: int) -> list[str]:
    return [f"🔥 {streak_line(t, days)}"] if days else []
