"""One page of a server's leaderboard."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Double, Integer, Select, Subquery, case, cast, func, select

from bot.engine.modes import Mode
from bot.storage.damage import LARGEST_ID, as_text, within
from bot.storage.database import Database
from bot.storage.results import MU, RATED_MODES, Outcome, rating
from bot.storage.schema import members, results

PAGE_SIZE = 10
GAMES_FOR_A_WIN_RATE = 5
_MOST_IN_A_MATCH = 1_000_000


class Measure(StrEnum):
    WINS = "wins"
    WIN_RATE = "win-rate"
    STREAK = "streak"
    WARS = "wars"
    POT = "pot"
    RATING = "rating"


@dataclass(frozen=True, slots=True)
class Record:
    wins: int = 0
    losses: int = 0
    draws: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws

    def __add__(self, other: "Record") -> "Record":
        return Record(self.wins + other.wins, self.losses + other.losses, self.draws + other.draws)


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int  # Equal scores share one.
    user_id: int
    name: str
    score: float
    record: Record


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


async def page(
    database: Database,
    guild_id: int,
    *,
    by: Measure,
    since: float,
    mode: Mode | None,
    number: int,
    viewer: int,
) -> Page:
    """The page asked for, or the first if there is no longer such a page."""
    counted = [results.c.guild_id == guild_id, results.c.ranked, results.c.ended_at >= since]
    if mode:
        counted.append(results.c.mode == mode)
    if by is Measure.RATING:
        counted.append(results.c.mode.in_(RATED_MODES))
    board = _board(guild_id, by, counted).subquery()
    first = case((board.c.total > number * PAGE_SIZE, number * PAGE_SIZE), else_=0)
    on_page = (board.c.position > first) & (board.c.position <= first + PAGE_SIZE)
    query = select(board, on_page.label("on_page")).where(on_page | (board.c.user_id == viewer))
    async with database.long_read() as connection:
        rows = (await connection.execute(query.order_by(board.c.position))).all()

    standings, own = [], None
    for row in rows:
        score = rating(row.score) if by is Measure.RATING else float(row.score)
        record = Record(row.win, row.loss, row.draw)
        standing = Standing(row.rank, row.user_id, row.name, score, record)
        if row.on_page:
            standings.append(standing)
        if row.user_id == viewer:
            own = standing
    pages = -(-rows[0].total // PAGE_SIZE) if rows else 1
    return Page(number if number < pages else 0, pages, standings, own)


def _board(
    guild_id: int, by: Measure, counted: list[ColumnElement[bool]]
) -> Select[*tuple[Any, ...]]:
    # No joins: with stale statistics PostgreSQL may add up all the results again for each member.
    totals = best_streaks(*counted) if by is Measure.STREAK else _totals(by, *counted)
    member = (members.c.guild_id == guild_id) & (members.c.user_id == totals.c.user_id)
    name = as_text(select(members.c.name).where(member).scalar_subquery())
    query = select(*totals.c["user_id", "win", "loss", "draw"], name.label("name"))
    games = totals.c.win + totals.c.loss + totals.c.draw
    query = query.where(totals.c.user_id.between(0, LARGEST_ID), games > 0)
    score: ColumnElement[Any]
    match by:
        case Measure.WINS:
            score = totals.c.win
        case Measure.WIN_RATE:
            score = cast(totals.c.win, Double) / games
            query = query.where(games >= GAMES_FOR_A_WIN_RATE)
        case Measure.STREAK:
            score = totals.c.streak
        case Measure.WARS | Measure.POT:
            score = totals.c.score
        case Measure.RATING:
            score = select(MU).where(member).scalar_subquery()
            query = query.where(score.is_not(None))
    order = (score.desc(), totals.c.win.desc(), totals.c.loss, totals.c.user_id)
    return query.add_columns(
        score.label("score"),
        func.rank().over(order_by=score.desc()).label("rank"),
        func.row_number().over(order_by=order).label("position"),
        func.count().over().label("total"),
    )
