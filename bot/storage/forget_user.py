"""Deleting everything about one user."""

import time

from sqlalchemy import ColumnElement, Connection, delete, exists, inspect, or_, select, true, update

from bot.storage import daily
from bot.storage.damage import LARGEST_ID, as_text
from bot.storage.database import Database, Shards
from bot.storage.results import FORGOTTEN
from bot.storage.schema import (
    champions,
    daily_attempts,
    entrants,
    matches,
    members,
    results,
    titles,
    tournaments,
)


async def forget(
    database: Database, user_id: int, compact: bool = False, now: float | None = None
) -> bool:
    """Unlink a user from their results in every server. Their opponents' results stay whole.

    Returns what `Database.erase_deleted` does.
    """
    their_servers = select(members.c.guild_id).where(members.c.user_id == user_id)
    theirs = update(results).where(
        results.c.guild_id.in_(their_servers), results.c.user_id == user_id
    )
    # Only a match that was closed as damaged still names its players. A fleet's are too many
    # to search in full.
    where = true() if database.is_sqlite else matches.c.guild_id.in_(their_servers)
    async with database.long_read() as connection:
        query = select(matches.c.id).where(where, ~matches.c.live, _seats(user_id))
        damaged = list(await connection.scalars(query))
    async with database.long_write() as connection:
        await connection.execute(
            theirs.values(user_id=FORGOTTEN, rating_before=None, rating_after=None)
        )
        if await connection.run_sync(_has_community_tables):
            await daily.forget(connection, user_id, daily.day_of(now or time.time()))
            for table in (entrants, titles, champions):
                await connection.execute(delete(table).where(table.c.user_id == user_id))
            await connection.execute(
                update(tournaments).where(tournaments.c.host_id == user_id), {"host_id": None}
            )
        await connection.execute(delete(members).where(members.c.user_id == user_id))
        await connection.execute(
            update(matches).where(matches.c.id.in_(damaged)), {"snapshot": None}
        )
    return await database.erase_deleted(compact)


async def is_known(database: Database, user_id: int) -> bool:
    async with database.read() as connection:
        kept = [members.c.user_id]
        if await connection.run_sync(_has_community_tables):
            kept += [daily_attempts.c.user_id, entrants.c.user_id, tournaments.c.host_id]
        found = or_(*(exists().where(column == user_id) for column in kept))
        return bool(await connection.scalar(select(found)))


async def live_matches(database: Database, user_id: int) -> list[str]:
    async with database.long_read() as connection:
        query = select(as_text(matches.c.id)).where(matches.c.live, _seats(user_id))
        return list(await connection.scalars(query))


async def live_elsewhere(database: Database, user_id: int, shards: Shards) -> list[tuple[str, int]]:
    """The id and server of each live match that seats them, and that another process runs."""
    guild_id = matches.c.guild_id
    query = select(as_text(matches.c.id), guild_id).where(
        matches.c.live, guild_id.between(1, LARGEST_ID), ~shards.own(guild_id), _seats(user_id)
    )
    async with database.long_read() as connection:
        return [(id, guild_id) for id, guild_id in await connection.execute(query)]


def _has_community_tables(connection: Connection) -> bool:
    """`warbot forget` also works on a database that has not been migrated yet."""
    return inspect(connection).has_table(tournaments.name)


def _seats(user_id: int) -> ColumnElement[bool]:
    return as_text(matches.c.snapshot).contains(f'"user_id":{user_id},')
