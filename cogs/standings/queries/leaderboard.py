"""One page of a server's leaderboard."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Double,
    Integer,
    Select,
    Subquery,
    Table,
    case,
    cast,
    func,
    literal,
    select,
)

from bot.engine.modes import Mode
from bot.matches.scorecard import Record
from bot.runtime.calendar import Calendar
from bot.storage.damage import LARGEST_ID, LATEST_TIME, as_text, within
from bot.storage.database import Database
from bot.storage.members import MU
from bot.storage.schema import members, results, titles
from cogs.daily import board as daily_board
from cogs.standings.queries.results import POINTS_PER_MU, Outcome

PAGE_SIZE = 10
GAMES_FOR_A_WIN_RATE = 5
HIGHEST_RATING = 1_000_000
_MOST_IN_A_MATCH = 1_000_000


class Measure(StrEnum):
    WINS = "wins"
    WIN_RATE = "win-rate"
    STREAK = "streak"
    WARS = "wars"
    POT = "pot"
    RATING = "rating"
    DAILY = "daily"
    TITLES = "titles"


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int  # Equal scores share one.
    user_id: int
    name: str
    score: float
    record: Record
    cards: int = 0  # They break ties on the daily deal's board.


@dataclass(frozen=True, slots=True)
class Page:
    number: int  # From 0.
    pages: int
    standings: list[Standing]
    own: Standing | None


def times(condition: ColumnElement[bool]) -> ColumnElement[int]:
    return func.count(case((condition, 1)))


RECORD = [times(results.c.outcome == outcome).label(outcome.value) for outcome in Outcome]
WARS_WON = func.coalesce(func.sum(within(results.c.wars_won, 0, _MOST_IN_A_MATCH)), 0)
BIGGEST_POT = func.coalesce(func.max(within(results.c.biggest_pot, 0, _MOST_IN_A_MATCH)), 0)


def best_streaks(*counted: ColumnElement[bool]) -> Subquery:
    """Each player's record and longest run of wins. A run shares a count of earlier non-wins."""
    not_won = times(results.c.outcome != Outcome.WIN)
    run = not_won.over(partition_by=results.c.user_id, order_by=results.c.id, rows=(None, 0))
    games = select(*results.c["user_id", "outcome"], run.label("run")).where(*counted).subquery()
    each_run = [times(games.c.outcome == outcome).label(outcome.value) for outcome in Outcome]
    runs = select(games.c.user_id, *each_run).group_by(games.c.user_id, games.c.run).subquery()
    record = [cast(func.sum(runs.c[name]), Integer).label(name) for name in map(str, Outcome)]
    longest = func.max(runs.c.win).label("streak")
    return select(runs.c.user_id, *record, longest).group_by(runs.c.user_id).subquery()


def _totals(by: Measure, *counted: ColumnElement[bool]) -> Subquery:
    query = select(results.c.user_id, *RECORD)
    if by in (Measure.WARS, Measure.POT):
        query = query.add_columns((WARS_WON if by is Measure.WARS else BIGGEST_POT).label("score"))
    return query.where(*counted).group_by(results.c.user_id).subquery()


def _ratings(guild_id: int, until: float, *counted: ColumnElement[bool]) -> Subquery:
    """Today's, less what later matches moved them by. A void match has left both."""
    member = (members.c.guild_id == guild_id) & (members.c.user_id == results.c.user_id)
    score: ColumnElement[Any] = func.round(
        select(MU).where(member).scalar_subquery() * POINTS_PER_MU
    )
    if until < LATEST_TIME:
        later = results.alias("later").c
        before, after = (
            within(column, -HIGHEST_RATING, HIGHEST_RATING)
            for column in later["rating_before", "rating_after"]
        )
        moved = select(func.coalesce(func.sum(after - before), 0)).where(
            later.guild_id == guild_id, later.user_id == results.c.user_id, later.ended_at >= until
        )
        score -= moved.scalar_subquery()
    query = select(results.c.user_id, *RECORD, score.label("score"))
    query = query.where(*counted, results.c.rating_after.is_not(None))
    return query.group_by(results.c.user_id).subquery()


def _no_record() -> list[ColumnElement[int]]:
    """For a measure that is not of matches."""
    return [literal(0, Integer).label(outcome.value) for outcome in Outcome]


def _daily_totals(guild_id: int, first_day: int, day_after: int) -> Subquery:
    each = daily_board.totals(guild_id, first_day, day_after).subquery().c
    return select(each.user_id, *_no_record(), each.skill.label("score"), each.cards).subquery()


async def page(
    database: Database,
    guild_id: int,
    *,
    by: Measure,
    since: float,
    mode: Mode | None,
    number: int,
    viewer: int,
    until: float = LATEST_TIME,
    variant: str | None = None,
    calendar: Calendar = Calendar(),
) -> Page:
    """The page asked for, or the first if there is no longer such a page."""

    def in_scope(table: Table, at: ColumnElement[float]) -> list[ColumnElement[bool]]:
        conditions = [table.c.guild_id == guild_id, at >= since]
        conditions += [at < until] if until < LATEST_TIME else []
        conditions += [table.c.mode == mode] if mode else []
        return conditions + ([table.c.variant == variant] if variant else [])

    counted = [*in_scope(results, results.c.ended_at), results.c.ranked]
    match by:
        case Measure.DAILY:
            totals = _daily_totals(guild_id, calendar.day_of(since), calendar.day_of(until))
        case Measure.TITLES:
            won = select(titles.c.user_id, *_no_record(), func.count().label("score"))
            won = won.where(*in_scope(titles, titles.c.won_at))
            totals = won.group_by(titles.c.user_id).subquery()
        case Measure.STREAK:
            totals = best_streaks(*counted)
        case Measure.RATING:
            totals = _ratings(guild_id, until, *counted)
        case _:
            totals = _totals(by, *counted)
    board = _board(guild_id, by, totals).subquery()
    first = case((board.c.total > number * PAGE_SIZE, number * PAGE_SIZE), else_=0)
    on_page = (board.c.position > first) & (board.c.position <= first + PAGE_SIZE)
    query = select(board, on_page.label("on_page")).where(on_page | (board.c.user_id == viewer))
    async with database.long_read() as connection:
        rows = (await connection.execute(query.order_by(board.c.position))).all()

    standings, own = [], None
    for row in rows:
        record = Record(row.win, row.loss, row.draw)
        standing = Standing(
            row.rank, row.user_id, row.name, float(row.score), record, int(row.cards)
        )
        if row.on_page:
            standings.append(standing)
        if row.user_id == viewer:
            own = standing
    pages = -(-rows[0].total // PAGE_SIZE) if rows else 1
    return Page(number if number < pages else 0, pages, standings, own)


def _board(guild_id: int, by: Measure, totals: Subquery) -> Select[*tuple[Any, ...]]:
    # No joins: with stale statistics PostgreSQL may add up all the results again for each member.
    member = (members.c.guild_id == guild_id) & (members.c.user_id == totals.c.user_id)
    name = as_text(select(members.c.name).where(member).scalar_subquery())
    query = select(*totals.c["user_id", "win", "loss", "draw"], name.label("name"))
    games = totals.c.win + totals.c.loss + totals.c.draw
    query = query.where(totals.c.user_id.between(0, LARGEST_ID))
    if by not in (Measure.DAILY, Measure.TITLES):
        query = query.where(games > 0)
    score: ColumnElement[Any]
    match by:
        case Measure.WINS:
            score = totals.c.win
        case Measure.WIN_RATE:
            score = cast(totals.c.win, Double) / games
            query = query.where(games >= GAMES_FOR_A_WIN_RATE)
        case Measure.STREAK:
            score = totals.c.streak
        case _:
            score = totals.c.score
            query = query.where(score.is_not(None))
    cards = totals.c.cards if by is Measure.DAILY else literal(0, Integer)
    best_first = [score.desc(), cards.desc()] if by is Measure.DAILY else [score.desc()]
    order = (*best_first, totals.c.win.desc(), totals.c.loss, totals.c.user_id)
    return query.add_columns(
        score.label("score"),
        cards.label("cards"),
        func.rank().over(order_by=best_first).label("rank"),
        func.row_number().over(order_by=order).label("position"),
        func.count().over().label("total"),
    )


async def first_result_at(database: Database, guild_id: int) -> float | None:
    query = select(func.min(within(results.c.ended_at, 0, LATEST_TIME)))
    async with database.long_read() as connection:
        first: float | None = await connection.scalar(query.where(results.c.guild_id == guild_id))
    return first
