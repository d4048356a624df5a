"""One player's history in a server, and what it adds to a finished match's summary."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Select, exists, func, select

from bot.engine.computer import Level
from bot.engine.modes import Mode
from bot.engine.rules import MAX_SEATS
from bot.matches.scorecard import Record
from bot.storage.damage import LARGEST_ID, LATEST_TIME, as_text, within
from bot.storage.database import Database
from bot.storage.members import MU
from bot.storage.schema import contests, members, results, titles
from cogs.standings.queries.leaderboard import (
    BIGGEST_POT,
    HIGHEST_RATING,
    RECORD,
    WARS_WON,
    best_streaks,
    times,
)
from cogs.standings.queries.results import (
    DECISIVE,
    REMOVED,
    UNPLACED,
    Outcome,
    of_the_member,
    rating,
)

FIRST_AGAINST_COMPUTERS = 10
_RIVALS = 3
_RECENT = 5
_UNDAMAGED = (
    results.c.mode.in_(list(Mode))
    & results.c.outcome.in_(list(Outcome))
    & results.c.ended_at.between(0, LATEST_TIME)
)


@dataclass(frozen=True, slots=True)
class Rival:
    user_id: int
    name: str
    record: Record  # The player's, against this rival: a win is finishing ahead of them.


@dataclass(frozen=True, slots=True)
class RecentMatch:
    mode: Mode
    outcome: Outcome
    ranked: bool
    ended_at: float


@dataclass(frozen=True, slots=True)
class Stats:
    """All but `against_computer` and `recent` count only matches between people."""

    by_mode: dict[Mode, Record]
    against_computer: dict[Level, Record]
    streak: int
    best_streak: int
    wars_won: int
    biggest_pot: int
    rating: int | None
    rivals: list[Rival]
    recent: list[RecentMatch]
    titles: int = 0
    contests_won: int = 0


@dataclass(frozen=True, slots=True)
class Finisher:
    """Who sat in a seat of a finished match. The snapshot itself knows only seats."""

    seat: int
    user_id: int
    name: str
    rating_before: int | None
    rating_after: int | None
    placed: bool


async def stats(database: Database, guild_id: int, user_id: int) -> Stats:
    theirs = (results.c.guild_id == guild_id) & (results.c.user_id == user_id) & _UNDAMAGED
    ranked = theirs & results.c.ranked
    not_won = ranked & (results.c.outcome != Outcome.WIN)
    last_not_won = select(func.max(results.c.id)).where(not_won).correlate(None).scalar_subquery()
    recent = select(*results.c["mode", "outcome", "ranked", "ended_at"]).where(theirs)
    wars = select(WARS_WON, BIGGEST_POT).where(ranked)
    their_titles = (titles.c.guild_id == guild_id) & (titles.c.user_id == user_id)
    their_contests = (contests.c.guild_id == guild_id) & (contests.c.winner_id == user_id)
    mu = select(MU).where(members.c.guild_id == guild_id, members.c.user_id == user_id)

    async with database.long_read() as connection:
        run, one = connection.execute, connection.scalar
        modes = await run(select(*RECORD, results.c.mode).where(ranked).group_by(results.c.mode))
        wars_won, biggest_pot = (await run(wars)).one()
        since_a_loss = results.c.id > func.coalesce(last_not_won, 0)
        skill = await one(mu)
        alone = select(*RECORD, results.c.level).where(theirs, ~results.c.ranked)
        return Stats(
            by_mode={Mode(row.mode): Record(row.win, row.loss, row.draw) for row in modes},
            against_computer=_by_level(await run(alone.group_by(results.c.level))),
            streak=await one(select(func.count()).where(ranked, since_a_loss)) or 0,
            best_streak=await one(select(best_streaks(ranked).c.streak)) or 0,
            titles=await one(select(func.count()).where(their_titles)) or 0,
            contests_won=await one(select(func.count()).where(their_contests)) or 0,
            wars_won=wars_won,
            biggest_pot=biggest_pot,
            rating=None if skill is None else rating(skill),
            rivals=[
                Rival(rival, name, Record(*record))
                for rival, name, *record in await run(_rivals(guild_id, user_id).limit(_RIVALS))
            ],
            recent=[
                RecentMatch(Mode(mode), Outcome(outcome), was_ranked, ended_at)
                for mode, outcome, was_ranked, ended_at in await run(
                    recent.order_by(results.c.id.desc()).limit(_RECENT)
                )
            ],
        )


def _by_level(rows: Iterable[Any]) -> dict[Level, Record]:
    records = dict.fromkeys(Level, Record())
    for row in rows:
        level = Level(row.level) if row.level in list(Level) else Level.NORMAL
        records[level] += Record(row.win, row.loss, row.draw)
    return {level: record for level, record in records.items() if record.games}


async def is_new_to_computers(database: Database, user_id: int | None) -> bool:
    their_servers = select(members.c.guild_id).where(members.c.user_id == user_id)
    theirs = results.c.guild_id.in_(their_servers) & (results.c.user_id == user_id)
    alone = select(results.c.seat).where(
        theirs, ~results.c.ranked, results.c.outcome.in_(list(Outcome))
    )
    async with database.read() as connection:
        first = await connection.scalars(alone.limit(FIRST_AGAINST_COMPUTERS))
    return len(first.all()) < FIRST_AGAINST_COMPUTERS


async def finishers(database: Database, match_id: str) -> list[Finisher]:
    ratings = [
        within(column, -HIGHEST_RATING, HIGHEST_RATING)
        for column in results.c["rating_before", "rating_after"]
    ]
    seats = select(func.count()).where(results.c.match_id == match_id).correlate(None)
    seated = results.c.seat.in_(range(MAX_SEATS)) & (results.c.seat < seats.scalar_subquery())
    query = select(results.c.seat, results.c.user_id, as_text(members.c.name), *ratings)
    query = query.add_columns(func.coalesce(results.c.place != UNPLACED, False))
    query = query.join(members, of_the_member(results)).where(
        results.c.match_id == match_id, seated
    )
    async with database.read() as connection:
        return [Finisher(*row) for row in await connection.execute(query.order_by(results.c.seat))]


async def head_to_head(
    database: Database, guild_id: int, user_id: int, others: list[int]
) -> list[Rival]:
    query = _rivals(guild_id, user_id).having(results.c.user_id.in_(others))
    async with database.read() as connection:
        rows = await connection.execute(query)
    return [Rival(rival, name, Record(*record)) for rival, name, *record in rows]


def _rivals(guild_id: int, user_id: int) -> Select[*tuple[Any, ...]]:
    """Everyone this player has met in a match that a person won or drew, most often first."""
    own, best = results.alias("own"), results.alias("best")
    decided = exists().where(
        best.c.match_id == own.c.match_id,
        best.c.user_id.is_not(None),
        best.c.outcome.in_([*DECISIVE, REMOVED]),
    )
    record: list[ColumnElement[int]] = [
        times(own.c.place < results.c.place),
        times(own.c.place > results.c.place),
        times(own.c.place == results.c.place),
    ]
    name = select(members.c.name).where(
        members.c.guild_id == guild_id, members.c.user_id == results.c.user_id
    )
    return (
        select(results.c.user_id, as_text(name.scalar_subquery()), *record)
        .join_from(own, results, own.c.match_id == results.c.match_id)
        .where(own.c.guild_id == guild_id, own.c.user_id == user_id, results.c.user_id != user_id)
        .where(results.c.user_id.between(0, LARGEST_ID), decided)
        .where(own.c.place != UNPLACED, results.c.place != UNPLACED)
        .group_by(results.c.user_id)
        .having(func.count(own.c.place == results.c.place) > 0)  # Unless every place is damaged.
        .order_by(func.count().desc(), results.c.user_id)
    )
