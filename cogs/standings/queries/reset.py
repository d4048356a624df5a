"""Taking results out of a server's standings: all of them, one member's, or one match's.

Until a match is pruned its rows stay, void, because Rematch needs to know who sat where.
"""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Table, delete, exists, or_, select, true, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.damage import LATEST_TIME, as_text, within
from bot.storage.database import Database, unindexed
from bot.storage.locks import locking
from bot.storage.schema import badges, daily_entries, matches, members, results, titles
from bot.storage.totals import rewriting
from bot.storage.transactions import long_transaction
from cogs.contests.erasing import has_scores, remove_scores
from cogs.daily.queries import remove_entries
from cogs.standings.queries.results import (
    DECISIVE,
    FORGOTTEN,
    POINTS_PER_MU,
    REMOVED,
    UNPLACED,
    VOID,
    of_the_member,
)

_ONLY_A_SEAT = {
    "outcome": VOID,
    "ranked": False,
    "place": UNPLACED,
    "wars_won": 0,
    "biggest_pot": 0,
    "rating_before": None,
    "rating_after": None,
    "rounds": None,
    "cards": None,
    "resigned": None,
}
_COUNTS = results.c.outcome.not_in([VOID, REMOVED])
_PRUNED = ~exists().where(matches.c.id == results.c.match_id, matches.c.snapshot.is_not(None))


class Counted(NamedTuple):
    """A match that is in the standings."""

    names: list[str]
    ended_at: float


@long_transaction
async def reset_leaderboard(
    connection: AsyncConnection, guild_id: int, user_id: int | None = None
) -> None:
    """For one member, their opponents keep their own results, ratings and rivalries."""

    def theirs(table: Table) -> ColumnElement[bool]:
        whose = true() if user_id is None else table.c.user_id == user_id
        return (table.c.guild_id == guild_id) & whose

    async with rewriting(connection, theirs(members)):
        await connection.execute(update(members).where(theirs(members)).values(mu=None, sigma=None))
        if user_id is None:
            await _void(connection, theirs(results))
        else:
            await _remove(connection, theirs(results))
        for table in (titles, badges):
            await connection.execute(delete(table).where(theirs(table)))
        await remove_scores(connection, guild_id, user_id)
        await remove_entries(connection, theirs(daily_entries))
        await connection.execute(delete(members).where(theirs(members), ~_on_record()))


async def erase(connection: AsyncConnection, user_id: int, now: float) -> list[tuple[int, str]]:
    """Unlink a user from their results in every server. Their opponents' stay whole."""
    their_servers = select(members.c.guild_id).where(members.c.user_id == user_id)
    theirs = results.c.guild_id.in_(their_servers) & (results.c.user_id == user_id)
    unlinked = {"user_id": FORGOTTEN, "rating_before": None, "rating_after": None}
    async with rewriting(connection, members.c.user_id == user_id):
        await connection.execute(update(results).where(theirs).values(unlinked))
        await connection.execute(delete(members).where(members.c.user_id == user_id))
    return []


async def counts_for_anything(database: Database, guild_id: int, user_id: int) -> bool:
    counts = {results: _COUNTS, titles: true(), badges: true(), daily_entries: true()}
    counted = [
        exists().where(table.c.guild_id == guild_id, table.c.user_id == user_id, condition)
        for table, condition in counts.items()
    ]
    counted.append(has_scores(guild_id, user_id))
    async with database.read() as connection:
        return bool(await connection.scalar(select(or_(*counted))))


async def counted_match(database: Database, guild_id: int, match_id: str) -> Counted | None:
    query = select(as_text(members.c.name), within(results.c.ended_at, 0, LATEST_TIME))
    query = query.select_from(results.outerjoin(members, of_the_member(results)))
    query = query.where(_in_match(guild_id, match_id), _COUNTS).order_by(results.c.seat)
    async with database.read() as connection:
        rows = (await connection.execute(query)).all()
    return Counted([name for name, _ in rows if name], rows[0][1] or 0) if rows else None


@long_transaction
async def void_match(connection: AsyncConnection, guild_id: int, match_id: str) -> None:
    """Each rating gives back what this match moved it by. Later matches are not rated again."""
    this = _in_match(guild_id, match_id)
    seated = (members.c.guild_id == guild_id) & members.c.user_id.in_(
        select(results.c.user_id).where(this)
    )
    moved = select(results.c.user_id, results.c.rating_after - results.c.rating_before)
    async with rewriting(connection, seated) as people:
        ours = members.c.guild_id == guild_id
        for user_id, points in (await connection.execute(moved.where(this))).all():
            if points is not None:
                theirs = update(members).where(ours, members.c.user_id == user_id)
                await connection.execute(theirs.values(mu=members.c.mu - points / POINTS_PER_MU))
        await _void(connection, this)
        await connection.execute(delete(badges).where(_in_match(guild_id, match_id, badges)))
        they = ours & members.c.user_id.in_(people)
        rated = exists().where(of_the_member(results), results.c.rating_after.is_not(None))
        await connection.execute(update(members).where(they, ~rated).values(mu=None, sigma=None))
        await connection.execute(delete(members).where(they, ~_on_record()))


async def drop_void_results(connection: AsyncConnection, match_ids: Collection[str]) -> None:
    """Finish that work on matches that are being pruned."""
    void = results.c.match_id.in_(match_ids) & ~_COUNTS
    seated = (await connection.execute(select(*results.c["guild_id", "user_id"]).where(void))).all()
    if not seated:
        return
    they = tuple_(members.c.guild_id, members.c.user_id).in_([tuple(row) for row in seated])
    # Locked first, so that a result being recorded for one of them is seen below.
    await connection.execute(locking(select(members.c.user_id).where(they)))
    await connection.execute(delete(results).where(void, results.c.outcome == VOID))
    await connection.execute(update(results).where(void).values(user_id=FORGOTTEN))
    await connection.execute(delete(members).where(they, ~_on_record()))


async def _void(connection: AsyncConnection, which: ColumnElement[bool]) -> None:
    await connection.execute(delete(results).where(which, _PRUNED))
    await connection.execute(update(results).where(which).values(_ONLY_A_SEAT))


async def _remove(connection: AsyncConnection, theirs: ColumnElement[bool]) -> None:
    """Void one member's results. Where they won, a nameless row outlasts the match's moves."""
    won = update(results).where(theirs, results.c.ranked, results.c.outcome.in_(DECISIVE))
    await connection.execute(won.values(_ONLY_A_SEAT | {"outcome": REMOVED}))
    await _void(connection, theirs & (results.c.outcome != REMOVED))
    await connection.execute(update(results).where(theirs, _PRUNED).values(user_id=FORGOTTEN))


def _in_match(guild_id: int, match_id: str, table: Table = results) -> ColumnElement[bool]:
    return (table.c.match_id == match_id) & (unindexed(table.c.guild_id) == guild_id)


def _on_record() -> ColumnElement[bool]:
    return or_(*(exists().where(of_the_member(each)) for each in (results, titles, daily_entries)))
