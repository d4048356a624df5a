"""One player's history in a server, and what it adds to a finished match's summary."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from sqlalchemy import BigInteger, bindparam, exists, func, select

from bot.engine.computer import Level
from bot.engine.modes import Mode
from bot.engine.rules import MAX_SEATS
from bot.matches.scorecard import Record, is_provisional
from bot.runtime.calendar import Calendar
from bot.storage import totals
from bot.storage.damage import LARGEST_ID, as_text, within
from bot.storage.database import Database
from bot.storage.members import MU
from bot.storage.schema import contests, matches, members, results, titles
from cogs.standings.queries.careers import THEIR_RESULTS, career
from cogs.standings.queries.leaderboard import HIGHEST_RATING, counted
from cogs.standings.queries.results import (
    UNPLACED,
    Outcome,
    of_the_member,
    rating,
)

FIRST_AGAINST_COMPUTERS = 10
_RIVALS = 10
_RECENT = 5  # As many as a row has buttons.

_GUILD, _USER = bindparam("guild", type_=BigInteger), bindparam("user", type_=BigInteger)
_COUNT = select(func.count())
_HONOURS = select(
    select(MU).where(members.c.guild_id == _GUILD, members.c.user_id == _USER).scalar_subquery(),
    _COUNT.where(titles.c.guild_id == _GUILD, titles.c.user_id == _USER).scalar_subquery(),
    _COUNT.where(contests.c.guild_id == _GUILD, contests.c.winner_id == _USER).scalar_subquery(),
)
_KEPT = exists().where(matches.c.id == results.c.match_id, matches.c.snapshot.is_not(None))
_LATEST = (
    select(results.c.mode, results.c.outcome, results.c.ranked, results.c.ended_at)
    .add_columns(as_text(results.c.match_id).label("id"), _KEPT.label("kept"))
    .where(THEIR_RESULTS)
    .order_by(results.c.id.desc())
    .limit(_RECENT)
)


@dataclass(frozen=True, slots=True)
class Rival:
    user_id: int
    record: Record  # The player's, against this rival: a win is finishing ahead of them.


@dataclass(frozen=True, slots=True)
class RecentMatch:
    mode: Mode
    outcome: Outcome
    ranked: bool
    ended_at: float
    id: str
    reviewable: bool  # Its moves have not been pruned.
    opponents: list[int]  # The people among them, but none who was forgotten or taken off.


@dataclass(frozen=True, slots=True)
class Stats:
    """All but `against_computer` count only matches between people."""

    by_mode: dict[Mode, Record]
    against_computer: dict[Level, Record]
    streak: int
    best_streak: int
    wars_won: int
    biggest_pot: int
    rating: int | None
    rivals: list[Rival]
    ratings: tuple[int, ...] = ()  # Evenly spaced, from before their first rated match until now.
    provisional: bool = True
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
    found = await career(database, guild_id, user_id)
    async with database.read() as connection:
        honours = await connection.execute(_HONOURS, {"guild": guild_id, "user": user_id})
    mu, titles_won, contests_won = honours.one()
    streak, best_streak, wars_won, biggest_pot = await _totals(database, guild_id, user_id)
    alone = found.against_computer
    return Stats(
        by_mode=found.by_mode,
        against_computer={level: alone[level] for level in Level if level in alone},
        streak=streak,
        best_streak=best_streak,
        wars_won=wars_won,
        biggest_pot=biggest_pot,
        rating=None if mu is None else rating(mu),
        rivals=[Rival(rival, Record(*found.rivals[rival])) for rival in found.most_met(_RIVALS)],
        ratings=() if mu is None else found.ratings_up_to(rating(mu)),
        provisional=is_provisional(found.rated_matches),
        titles=titles_won,
        contests_won=contests_won,
    )


async def _totals(database: Database, guild_id: int, user_id: int) -> Sequence[int]:
    """As the all-time boards have them."""
    scope, figures = totals.Scope(totals.MATCHES), ("run", "streak", "wars", "pot")
    query = totals.of_member(guild_id, user_id, scope, *figures)
    count = partial(counted, guild_id, scope, Calendar())
    rows = await totals.read(database, guild_id, scope, query, count)
    return rows[0][2:] if rows else [0] * len(figures)


async def recent(database: Database, guild_id: int, user_id: int) -> list[RecentMatch]:
    """The latest first."""
    others = select(results.c.match_id, results.c.user_id).where(results.c.place != UNPLACED)
    others = others.where(results.c.user_id.between(0, LARGEST_ID), results.c.user_id != user_id)
    async with database.read() as connection:
        rows = await connection.execute(_LATEST, {"guild": guild_id, "user": user_id})
        found = {
            r.id: RecentMatch(
                Mode(r.mode), Outcome(r.outcome), r.ranked, r.ended_at, r.id, r.kept, []
            )
            for r in rows
        }
        others = others.where(results.c.match_id.in_(found)).order_by(results.c.seat)
        for id, opponent in await connection.execute(others):
            found[id].opponents.append(opponent)
    return list(found.values())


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
    met = (await career(database, guild_id, user_id)).rivals
    return [Rival(other, Record(*met[other])) for other in others if other in met]
