"""The daily deal: its private table, its result, and what Share posts."""

from dataclasses import replace

import discord

from bot.engine.computer import Level
from bot.matches.view import MatchView
from bot.tables.screens import hints, last_round
from bot.tables.screens.match_screens import Screens
from bot.tables.screens.summary import new_badges
from bot.ui.frames import computers, text
from bot.ui.frames.buttons import Action, Button, Click
from bot.ui.frames.frame import GOLD, Frame
from bot.ui.i18n import N_, Translator
from cogs.daily.deals import ScoreNotes, date_of, id_of

DAILY = "daily"
SHARE = "share"
TODAYS = "todays-deal"
# The slot of a DAILY click. Those below them are the places of the wilds.
SLOTS: dict[str, int] = {Action.FLIP: 7, Action.NEXT_WAR: 8, Action.TO_THE_END: 9}
REOPEN = 6
_TOO_LATE = N_("Its day is over: finishing it counts for your streak, but on no board.")


class AttemptScreens(Screens):
    """Its buttons name the day, so that only the attempt of whoever clicks can be meant."""

    def __init__(self, day: int, today: int, notes: ScoreNotes | None) -> None:
        self._day, self._today, self._notes = day, today, notes

    def table(self, t: Translator, match: MatchView, pictured: bool) -> Frame:
        def as_daily(button: Button) -> Button:
            action, _, prompt, place = button.click
            click = Click(DAILY, id_of(self._day), prompt, SLOTS.get(action, place))
            return button._replace(click=click)

        frame, heading = super().table(t, match, pictured), f"📅 **{_title(t, self._day)}**"
        if self._day < self._today:
            heading += "\n" + t(_TOO_LATE)
        elif not match.game.round:
            heading += "\n" + t(
                "One try, and the same cards for everyone. End with as many as you can."
            )
        return replace(frame, content=heading, rows=[[*map(as_daily, row)] for row in frame.rows])

    def summary(self, t: Translator, match: MatchView, pictured: bool) -> Frame:
        return _result_frame(
            t, match, self._day, self._notes or ScoreNotes(None, 0, False), self._today
        )


def play_button(t: Translator) -> Button:
    """For any public message: it opens today's deal for whoever clicks, in private."""
    return Button(t("Play today's deal"), Click(TODAYS, "-"), discord.ButtonStyle.primary, "📅")


def unfinished_frame(t: Translator, day: int) -> Frame:
    reopen = Button(t("Reopen"), Click(DAILY, id_of(day), slot=REOPEN))
    words = t("You have not finished yesterday's deal.")
    return Frame(f"{words} {t(_TOO_LATE)}", rows=[[reopen]])


def _result_frame(
    t: Translator, match: MatchView, day: int, notes: ScoreNotes, today: int
) -> Frame:
    own, rival = match.game.seats
    words = N_("You beat {name}, {own} to {other}.")
    if own.place != 1 or rival.place == 1:
        words = N_("It was a draw.") if own.place == 1 else N_("{name} won, {other} to {own}.")
    lines = [
        f"## {text.cards(t, own.cards)}",
        t(words, name=text.names(t, match)[1], own=own.cards, other=rival.cards),
        *last_round.in_brief(t, match),
        *_beside_the_score(t, notes),
        *hints.after_the_match(t, match),
    ]
    if notes.late:
        lines.append(t("You finished after the day was over, so this is on no board."))
    lines += new_badges(t, match)
    if day < today:
        lines.append("⏭️ " + t("`/war daily` opens today's deal."))
    else:
        turns_over = date_of(day + 1).timestamp()
        lines.append("⏭️ " + t("The next deal: {when}", when=text.moment(turns_over)))
        lines.append(t("`/leaderboard by:daily` has everyone's scores."))
    embed = discord.Embed(title=f"📅 {_title(t, day)}", description="\n".join(lines), colour=GOLD)
    embed.set_footer(text=t("Match {id}", id=id_of(day)))
    share = Button(t("Share"), Click(SHARE, id_of(day)), discord.ButtonStyle.success)
    review = Button(t("Review"), Click(Action.REVIEW, id_of(day)))
    return Frame(embeds=[embed], rows=[[review] if notes.late else [share, review]])


def shared_frame(t: Translator, match: MatchView, day: int, notes: ScoreNotes) -> Frame:
    """No card, round or move."""
    score = t.plural(
        "**{name}** ended with **{count} card**.",
        "**{name}** ended with **{count} cards**.",
        match.game.seats[0].cards,
        name=text.names(t, match)[0],
    )
    lines = [score, *_beside_the_score(t, notes), t("Try it with `/war daily`.")]
    embed = discord.Embed(title=f"📅 {_title(t, day)}", description="\n".join(lines), colour=GOLD)
    return Frame(embeds=[embed])


def streak_line(t: Translator, days: int) -> str:
    return t.plural("Daily streak: {count} day.", "Daily streak: {count} days.", days)


def _title(t: Translator, day: int) -> str:
    return t("Daily deal · {day}", day=t.day(date_of(day)))


def _beside_the_score(t: Translator, notes: ScoreNotes) -> list[str]:
    lines = []
    if notes.hard_score is not None:
        lines.append(
            t.plural(
                "{name} ended with {count} card on this deal.",
                "{name} ended with {count} cards on this deal.",
                notes.hard_score,
                name=computers.introduced(t, Level.HARD),
            )
        )
    return lines + ([f"🔥 {streak_line(t, notes.streak)}"] if notes.streak else [])
