"""What a server's boards count, and one page of any of them."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache, partial
from operator import sub
from typing import Any

from sqlalchemy import (
    BindParameter,
    ColumnElement,
    Integer,
    Select,
    Subquery,
    Table,
    bindparam,
    case,
    cast,
    func,
    literal_column,
    select,
)
from sqlalchemy.sql.util import ClauseAdapter

from bot.engine.modes import Mode
from bot.matches.scorecard import is_provisional
from bot.runtime.calendar import Calendar
from bot.storage import totals
from bot.storage.damage import LARGEST_ID, LATEST_TIME, as_text, within
from bot.storage.database import Database, unindexed
from bot.storage.exclusions import not_excluded
from bot.storage.members import MU
from bot.storage.schema import members, results, titles
from bot.storage.totals import DAILY, EARLIER, MATCHES, RATED, Scope
from cogs.daily import board as daily_board
from cogs.daily.board import BEST_DAYS
from cogs.standings.queries.results import Outcome, rating
from cogs.standings.ranking import Entry, Ranking
from cogs.standings.ranking import Measure as Measure
from cogs.standings.ranking import Page as Page
from cogs.standings.ranking import Standing as Standing

GAMES_FOR_A_WIN_RATE = 5
HIGHEST_RATING = 1_000_000
_MOST_IN_A_MATCH = 1_000_000
_MOST_LISTED = 1_000  # Ids in one query.
_BESTS = (Measure.STREAK, Measure.POT)  # Today's cannot be taken away from these.
_TITLES = "titles"
_MU = "mu"  # A figure that is the member's own and no total. It comes last.
_ZERO = literal_column("0", Integer)
# What each measure counts, and the figure that it ranks by.
_SOURCES = {
    Measure.WINS: (MATCHES, "win"),
    Measure.WIN_RATE: (MATCHES, "win"),
    Measure.STREAK: (MATCHES, "streak"),
    Measure.WARS: (MATCHES, "wars"),
    Measure.POT: (MATCHES, "pot"),
    Measure.RATING: (RATED, "points"),
    Measure.DAILY: (DAILY, "points"),
    Measure.TITLES: (_TITLES, "points"),
}

Query = Select[*tuple[Any, ...]]
# By user: how many were played, and then the figures that were asked for.
Tallies = dict[int, Sequence[int]]


def _times(condition: ColumnElement[bool]) -> ColumnElement[int]:
    return func.count(case((condition, 1)))


_RECORD = [_times(results.c.outcome == outcome).label(outcome.value) for outcome in Outcome]
_WARS_WON = func.coalesce(func.sum(within(results.c.wars_won, 0, _MOST_IN_A_MATCH)), 0)
_BIGGEST_POT = func.coalesce(func.max(within(results.c.biggest_pot, 0, _MOST_IN_A_MATCH)), 0)
_BEFORE, _AFTER = (
    within(column, -HIGHEST_RATING, HIGHEST_RATING)
    for column in results.c["rating_before", "rating_after"]
)
_SUMS = [
    _times(results.c.outcome.in_(list(Outcome))).label("played"),
    *_RECORD,
    _WARS_WON.label("wars"),
    func.coalesce(func.sum(_AFTER - _BEFORE), 0).label("points"),
]
IS_RATED = results.c.ranked & results.c.rating_after.is_not(None)


def _in_full(*which: ColumnElement[bool]) -> Subquery:
    """All of each player's totals. A run of wins shares a count of later non-wins."""
    not_won, latest_first = _times(results.c.outcome != Outcome.WIN), results.c.id.desc()
    ago = not_won.over(partition_by=results.c.user_id, order_by=latest_first, rows=(None, 0))
    games = select(results, ago.label("ago")).where(*which).subquery()
    figures = [ClauseAdapter(games).traverse(each) for each in [*_SUMS, _BIGGEST_POT.label("pot")]]
    each_run = games.c["user_id", "ago"]
    runs = select(*each_run, *figures).group_by(*each_run).subquery().c
    query = select(
        runs.user_id,
        *(cast(func.sum(runs[each.name]), Integer).label(each.name) for each in _SUMS),
        func.max(runs.pot).label("pot"),
        func.max(runs.win).label("streak"),
        func.max(case((runs.ago == 0, runs.win), else_=0)).label("run"),
    )
    return query.group_by(runs.user_id).subquery()


def _in_scope(
    guild_id: int, scope: Scope, table: Table, at: ColumnElement[float]
) -> list[ColumnElement[bool]]:
    conditions = [table.c.guild_id == guild_id]
    if scope.since or scope.kind == EARLIER:
        conditions += [at >= scope.since, at < scope.until]
    conditions += [table.c.mode == scope.mode] if scope.mode else []
    return conditions + ([table.c.variant == scope.variant] if scope.variant else [])


def _results_in(guild_id: int, scope: Scope) -> list[ColumnElement[bool]]:
    which = _in_scope(guild_id, scope, results, results.c.ended_at)
    return [*which, IS_RATED if scope.kind == RATED else results.c.ranked]


@lru_cache(maxsize=32)  # Building this costs more than counting a member or two.
def _of_some(guild_id: int, scope: Scope, calendar: Calendar) -> Query:
    user_ids: BindParameter[Any] = bindparam("user_ids", expanding=True)
    if scope.kind == DAILY:
        return daily_board.totals(guild_id, *_days(scope, calendar), user_ids)
    return select(_in_full(*_results_in(guild_id, scope), results.c.user_id.in_(user_ids)))


def _days(scope: Scope, calendar: Calendar) -> tuple[int, int]:
    return calendar.day_of(scope.since), calendar.day_of(scope.until)


def counted(
    guild_id: int, scope: Scope, calendar: Calendar, user_ids: Sequence[int] | None = None
) -> Query:
    """From the records themselves. Given members' ids, it has all that their totals keep."""
    if user_ids is not None:
        return _of_some(guild_id, scope, calendar).params(user_ids=list(user_ids))
    if scope.kind == DAILY:
        return daily_board.totals(guild_id, *_days(scope, calendar))
    if scope.kind == _TITLES:
        won = select(titles.c.user_id, func.count().label("played"), func.count().label("points"))
        return won.where(*_in_scope(guild_id, scope, titles, titles.c.won_at)).group_by(
            titles.c.user_id
        )
    which = _results_in(guild_id, scope)
    user_id = unindexed(results.c.user_id)  # Or SQLite reads everyone's history to save a sort.
    return select(user_id.label("user_id"), *_SUMS).where(*which).group_by(user_id)


@lru_cache(maxsize=64)  # Building one costs as much as reading several hundred members.
def _query(guild_id: int, calendar: Calendar, scope: Scope, kept: bool, *figures: str) -> Query:
    if kept:
        query = totals.of_members(guild_id, scope, *(name for name in figures if name != _MU))
        query = query.where(query.selected_columns.played.is_distinct_from(0))
        return query.add_columns(MU) if _MU in figures else query
    each = counted(guild_id, scope, calendar).subquery().c
    query = select(each.user_id, each.played, *(each.get(name, _ZERO) for name in figures))
    query = query.where(each.user_id.between(0, LARGEST_ID), each.played > 0)
    return query.where(not_excluded(guild_id, each.user_id))


async def _tallies(
    database: Database, guild_id: int, calendar: Calendar, scope: Scope, kept: bool, *figures: str
) -> Tallies:
    """From the running totals if they are `kept`, and else counted now."""
    query = _query(guild_id, calendar, scope, kept, *figures)
    async with database.long_read() as connection:
        tallies: Tallies = {row[0]: row[1:] for row in (await connection.execute(query)).all()}
    if uncounted := {user for user, tally in tallies.items() if tally[0] is None}:
        for user in uncounted:
            del tallies[user]
        tallies |= await _of(uncounted, database, guild_id, calendar, scope, query)
    return tallies


async def _of(
    users: Collection[int],
    database: Database,
    guild_id: int,
    calendar: Calendar,
    scope: Scope,
    query: Query,
) -> Tallies:
    """Their running totals, which are counted if need be."""
    if len(users) <= _MOST_LISTED:
        query = query.where(members.c.user_id.in_(users))
    rows = await totals.read(
        database, guild_id, scope, query, partial(counted, guild_id, scope, calendar)
    )
    return {row[0]: row[1:] for row in rows if row[0] in users}


def _less(tallies: Tallies, part: Tallies) -> Tallies:
    """Only of those who are in both."""
    return {user: [*map(sub, tallies[user], part[user])] for user in part if user in tallies}


def _entries(by: Measure, tallies: Tallies, ratings: Tallies) -> list[Entry]:
    """Each of `ratings` is a count of rated matches, and a rating."""
    if by is Measure.RATING:
        return [
            (is_provisional(rated[0]), -rated[1], 0, -wins, losses, user_id, draws)
            for user_id, (played, wins, losses, draws, *_) in tallies.items()
            if played > 0 and (rated := ratings.get(user_id))
        ]
    is_rate = by is Measure.WIN_RATE
    fewest = GAMES_FOR_A_WIN_RATE if is_rate else 1
    return [
        (False, -(figure / played if is_rate else figure), -cards, -wins, losses, user_id, draws)
        for user_id, (played, wins, losses, draws, figure, cards) in tallies.items()
        if played >= fewest
    ]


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
    now: float | None = None,
) -> Page:
    """Given `now`, it tells who has climbed or fallen since midnight."""
    kind, figure = _SOURCES[by]
    scope = Scope(kind, since, until, *((None, None) if kind == DAILY else (mode, variant)))
    tally = partial(_tallies, database, guild_id, calendar)
    # One day's deal is soon counted, and changes with every attempt.
    one_deal = kind == DAILY and calendar.day_of(until) - calendar.day_of(since) == 1
    figures = ("win", "loss", "draw", *((figure,) if kind == RATED else (figure, "cards")))
    is_whole = scope == Scope(RATED)  # Then one reading gives the ratings too.
    tallies = await tally(scope, kind != _TITLES and not one_deal, *figures, *[_MU] * is_whole)
    ratings: Tallies = {}
    if by is Measure.RATING:
        rated = tallies if is_whole else await tally(Scope(RATED), True, _MU)
        ratings = {
            user: (of[0], rating(of[-1])) for user, of in rated.items() if of[-1] is not None
        }
        if until < LATEST_TIME and (now is None or until <= now):  # As they stood at its end.
            ratings |= _less(ratings, await tally(Scope(RATED, until), True, figure))
    ranking = Ranking(sorted(_entries(by, tallies, ratings)), [])
    if now is not None and (midnight := _midnight(by, scope, calendar, now)):
        todays, moved = await tally(scope._replace(since=midnight), False, *figures), {}
        if ratings:
            rated = (
                await tally(Scope(RATED, midnight), False, *figures) if mode or variant else todays
            )
            moved = _less(ratings, {user: (of[0], of[-1]) for user, of in rated.items()})
        changed = {user: tallies[user] for user in moved if user in tallies}
        changed |= _less(tallies, todays)
        if by in _BESTS and changed:
            earlier = scope._replace(kind=EARLIER, until=midnight)
            query = _query(guild_id, calendar, earlier, True, *figures)
            changed |= await _of(changed, database, guild_id, calendar, earlier, query)
        ranking = ranking.since(changed, _entries(by, changed, ratings | moved))
    shown = ranking.shown(number, viewer)
    return shown.named(await _names(database, guild_id, shown.entries))


def _midnight(by: Measure, scope: Scope, calendar: Calendar, now: float) -> float | None:
    """None unless the board as it was then can be worked out."""
    today = calendar.day_of(now)
    days = _days(scope, calendar)
    if not days[0] < today < days[1]:
        return None
    if by is Measure.DAILY and daily_board.is_month(*days) and today - days[0] >= BEST_DAYS:
        return None  # Today's score may have pushed out a worse one.
    return calendar.start_of(today)


async def _names(database: Database, guild_id: int, user_ids: Iterable[int]) -> dict[int, str]:
    query = select(members.c.user_id, as_text(members.c.name))
    query = query.where(members.c.guild_id == guild_id, members.c.user_id.in_(list(user_ids)))
    async with database.read() as connection:
        return {row[0]: row[1] for row in await connection.execute(query)}


async def first_result_at(database: Database, guild_id: int) -> float | None:
    query = select(func.min(results.c.ended_at)).where(results.c.ended_at.between(0, LATEST_TIME))
    async with database.read() as connection:
        first: float | None = await connection.scalar(query.where(results.c.guild_id == guild_id))
    return first
