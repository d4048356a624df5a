"""The leaderboard and a player's statistics."""

from collections.abc import Mapping, Sequence

import discord

from bot.engine.modes import MODES, Mode
from bot.matches.scorecard import Record
from bot.matches.view import Label
from bot.runtime.calendar import Calendar
from bot.storage.damage import LATEST_TIME
from bot.tables.screens import counting
from bot.ui.frames import computers, text
from bot.ui.frames.buttons import Button, Click
from bot.ui.frames.frame import GOLD, GREEN, Frame, add_sections
from bot.ui.frames.rule_words import MODE_NAMES
from bot.ui.i18n import N_, Translator
from cogs.badges.badges import Badge
from cogs.badges.screens import badge_section
from cogs.daily.screens import best_days_line, daily_score, streak_line
from cogs.standings.boards import Board, Period, Season
from cogs.standings.queries.leaderboard import GAMES_FOR_A_WIN_RATE, Measure, Page, Standing
from cogs.standings.queries.results import Outcome
from cogs.standings.queries.stats import RecentMatch, Stats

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
_OUTCOMES = {
    Outcome.WIN: ("🏆", N_("Won")),
    Outcome.LOSS: ("▫️", N_("Lost")),
    Outcome.DRAW: ("🤝", N_("Drew")),
}


def leaderboard_frame(
    t: Translator,
    board: Board,
    page: Page,
    names: Mapping[int, str],
    calendar: Calendar,
    now: float,
    variant: Label | None,
) -> Frame:
    shown = _distinct(t, names)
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


def _distinct(t: Translator, names: Mapping[int, str]) -> dict[int, str]:
    return dict(zip(names, text.distinct(t, list(names.values())), strict=True))


def standing_lines(
    t: Translator, by: Measure, standings: Sequence[Standing], names: Mapping[int, str]
) -> list[str]:
    shown = _distinct(t, names)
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
        Measure.TITLES: _titles(t, score),
    }
    line = f"{rank} **{names[standing.user_id]}**"
    if not standing.record.games:
        return f"{line} · {extra[by]}"
    if by in extra:
        return f"{line} · {extra[by]}\n*{_record(t, standing.record)}*"
    return f"{line} · {_record(t, standing.record)}"


def _titles(t: Translator, count: int) -> str:
    return t.plural("{count} tournament title", "{count} tournament titles", count)


def _record(t: Translator, record: Record) -> str:
    parts = [
        t.plural("{count} win", "{count} wins", record.wins),
        t.plural("{count} loss", "{count} losses", record.losses),
    ]
    if record.draws:
        parts.append(t.plural("{count} draw", "{count} draws", record.draws))
    return f"{', '.join(parts)} · {t.percent(record.wins / record.games)}"


def stats_frame(
    t: Translator,
    user_id: int,
    stats: Stats,
    names: Mapping[int, str],
    *,
    own: bool,
    daily_streak: int,
    badges: Sequence[Badge],
) -> Frame:
    shown = _distinct(t, names)
    lines = [f"### {shown[user_id]}"]
    if stats.by_mode:
        lines += [_record(t, sum(stats.by_mode.values(), Record())), *_feats(t, stats, own)]
    elif own and not stats.recent:
        lines.append(t("You have not finished a match here yet. Start one with `/war play`."))
    elif not stats.recent:
        lines.append(t("They have not finished a match here yet. Start one with `/war play`."))
    if stats.rating is not None:
        rated = N_("Your rating is {rating}.") if own else N_("Their rating is {rating}.")
        lines.append("📈 " + t(rated, rating=stats.rating))
    if stats.titles:
        lines.append(f"👑 {_titles(t, stats.titles)}")
    if won := stats.contests_won:
        lines.append("🏅 " + t.plural("{count} contest won", "{count} contests won", won))
    if daily_streak:
        lines.append("📅 " + streak_line(t, daily_streak))
    embed = discord.Embed(title="📊 " + t("War record"), description="\n".join(lines), colour=GREEN)

    sections = {
        **badge_section(t, badges, with_goal=own and bool(stats.recent or badges)),
        t("By mode"): [
            f"{t(MODE_NAMES[mode])} · {_record(t, record)}"
            for mode, record in sorted(stats.by_mode.items(), key=lambda item: -item[1].games)
        ],
        t("Rivals"): [f"{shown[r.user_id]} · {_record(t, r.record)}" for r in stats.rivals],
        t("Against the computer"): [
            f"{computers.introduced(t, level)} · {_record(t, record)}"
            for level, record in stats.against_computer.items()
        ],
        t("Recent matches"): [_recent(t, match) for match in stats.recent],
    }
    return Frame(embeds=[add_sections(embed, sections)])


def _feats(t: Translator, stats: Stats, own: bool) -> list[str]:
    won, held = stats.wars_won, stats.biggest_pot
    if own:
        streak = N_("Your streak is {streak}, and your best is {best}.")
        wars = t.plural("You have won {count} war.", "You have won {count} wars.", won)
        pot = t.plural(
            "Your biggest pot held {count} card.", "Your biggest pot held {count} cards.", held
        )
    else:
        streak = N_("Their streak is {streak}, and their best is {best}.")
        wars = t.plural("They have won {count} war.", "They have won {count} wars.", won)
        pot = t.plural(
            "Their biggest pot held {count} card.", "Their biggest pot held {count} cards.", held
        )
    return [
        "🔥 " + t(streak, streak=stats.streak, best=stats.best_streak),
        f"⚔️ {wars}",
        f"💰 {pot}",
    ]


def _recent(t: Translator, match: RecentMatch) -> str:
    mark, outcome = _OUTCOMES[match.outcome]
    mode = t(MODE_NAMES[match.mode]) + ("" if match.ranked else " 🤖")
    return f"{mark} {t(outcome)} · {mode} · {text.countdown(match.ended_at)}"
