"""The leaderboard."""

from collections.abc import Mapping, Sequence

import discord

from bot.engine.modes import MODES, Mode
from bot.matches.scorecard import Record
from bot.matches.view import Label
from bot.runtime.calendar import Calendar
from bot.storage.damage import LATEST_TIME
from bot.tables.screens import counting
from bot.ui.frames import text
from bot.ui.frames.buttons import Button, Click
from bot.ui.frames.frame import GOLD, Frame, add_sections
from bot.ui.i18n import N_, Translator
from cogs.daily.screens import best_days_line, daily_score
from cogs.standings.boards import Board, Period, Season
from cogs.standings.queries.leaderboard import GAMES_FOR_A_WIN_RATE, Measure, Page, Standing

PAGE = "page"
MEASURES = {
    Measure.WINS: N_("Wins"),
    Measure.WIN_RATE: N_("Win rate"),
    Measure.STREAK: N_("Best streak"),
    Measure.WARS: N_("Wars won"),
    Measure.POT: N_("Biggest pot"),
    Measure.RATING: N_("Rating"),
    Measure.DAILY: N_("Daily deal"),
    Measure.TITLES: N_("Tournament titles"),
}
PERIODS = {
    Period.ALL: N_("All time"),
    Period.MONTH: N_("This month"),
    Period.WEEK: N_("This week"),
    Period.LAST_MONTH: N_("Last month"),
}

_NOT_MONTHS = (Period.TODAY, Period.WEEK, Period.ALL)


def leaderboard_frame(
    t: Translator,
    board: Board,
    page: Page,
    names: Mapping[int, str],
    calendar: Calendar,
    now: float,
    variant: Label | None,
) -> Frame:
    shown = distinct_names(t, names)
    since, until = board.period.span(calendar, now)
    lines = standing_lines(t, board.by, page.standings, names) or _empty(t, board, until <= now)
    if board.by is Measure.DAILY and page.standings and board.period not in _NOT_MONTHS:
        lines.append(f"*{best_days_line(t)}*")
    if now < until < LATEST_TIME:
        lines.append("\n🔄 " + t("This board turns over: {when}", when=text.moment(until)))
    title = "🏆 " + t("Leaderboard · {measure}", measure=t(MEASURES[board.by]))
    embed = discord.Embed(title=title, description="\n".join(lines), colour=GOLD)
    if page.own and page.own not in page.standings:
        add_sections(embed, {t("Your rank"): [_standing(t, board.by, page.own, shown)]})
    scope = [_period(t, board.period, Season.at(since, calendar))]
    if board.mode or variant:
        scope.append(text.game_name(t, board.mode or Mode.WILD, variant))
    elif board.by is not Measure.DAILY:
        scope.append(t("All modes"))
    if page.pages == 1:
        return Frame(embeds=[embed.set_footer(text=" · ".join(scope))])

    scope.append(t("Page {page} of {pages}", page=page.number + 1, pages=page.pages))
    back, on = max(page.number - 1, 0), page.number + 1
    buttons = [
        Button(t("Previous"), Click(PAGE, board.code, back), enabled=page.number > 0),
        Button(t("Next"), Click(PAGE, board.code, on), enabled=on < page.pages),
    ]
    return Frame(embeds=[embed.set_footer(text=" · ".join(scope))], rows=[buttons])


def distinct_names(t: Translator, names: Mapping[int, str]) -> dict[int, str]:
    return dict(zip(names, text.distinct(t, list(names.values())), strict=True))


def standing_lines(
    t: Translator, by: Measure, standings: Sequence[Standing], names: Mapping[int, str]
) -> list[str]:
    shown = distinct_names(t, names)
    return [_standing(t, by, each, shown) for each in standings]


def _period(t: Translator, period: Period | Season, first: Season) -> str:
    if isinstance(period, Season) or period is Period.LAST_MONTH:
        return t.month(first.first_day)
    return t("Today") if period is Period.TODAY else t(PERIODS[period])


def _empty(t: Translator, board: Board, over: bool) -> list[str]:
    if over:
        return [t("Nobody was on this board.")]
    if board.by is Measure.DAILY:
        return [t("Nobody here has finished the daily deal yet. Play it with `/war daily`.")]
    if board.by is Measure.TITLES:
        return [t("Nobody has won a tournament yet. `/war tournament` opens one.")]
    if board.by is Measure.RATING and board.mode and not MODES[board.mode].has_choices:
        return [t("Ratings move only with wilds or a hand of three, where choices matter.")]
    if board.by is Measure.RATING:
        return [t("Nobody is rated yet. Challenge someone to Wild Card War with `/war play`.")]
    how = t("Challenge someone with `/war play`. Matches between two or more people count.")
    takes = counting.what_a_win_takes(t, MODES[board.mode or Mode.WILD])
    if board.by is Measure.WIN_RATE:
        nobody = t.plural(
            "Nobody has played {count} match yet.",
            "Nobody has played {count} matches yet.",
            GAMES_FOR_A_WIN_RATE,
        )
        return [nobody, how, takes]
    return [t("Nobody is on this board yet."), how, takes]


def _standing(t: Translator, by: Measure, standing: Standing, names: Mapping[int, str]) -> str:
    medal = text.MEDALS.get(standing.rank) if standing.score > 0 or standing.cards else None
    rank = medal or f"`#{standing.rank}`"
    score = round(standing.score)
    extra = {
        Measure.STREAK: t.plural("{count} in a row", "{count} in a row", score),
        Measure.WARS: t.plural("{count} war won", "{count} wars won", score),
        Measure.POT: text.cards(t, score),
        Measure.RATING: t.number(score),
        Measure.DAILY: daily_score(t, score, standing.cards),
        Measure.TITLES: titles_line(t, score),
    }
    line = f"{rank} **{names[standing.user_id]}**"
    if not standing.record.games:
        return f"{line} · {extra[by]}"
    if by in extra:
        return f"{line} · {extra[by]}\n*{record_line(t, standing.record)}*"
    return f"{line} · {record_line(t, standing.record)}"


def titles_line(t: Translator, count: int) -> str:
    return t.plural("{count} tournament title", "{count} tournament titles", count)


def record_line(t: Translator, record: Record) -> str:
    parts = [
        t.plural("{count} win", "{count} wins", record.wins),
        t.plural("{count} loss", "{count} losses", record.losses),
    ]
    if record.draws:
        parts.append(t.plural("{count} draw", "{count} draws", record.draws))
    return f"{', '.join(parts)} · {t.percent(record.wins / record.games)}"
