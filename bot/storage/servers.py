"""What is kept about a server, and how its data is deleted."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Text, cast, delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.damage import LARGEST_ID
from bot.storage.database import Database, Shards, upsert
from bot.storage.schema import matches, servers
from bot.storage.transactions import transaction

_DELETED_AT_ONCE = 200


async def settings(database: Database, guild_id: int) -> str | None:
    async with database.read() as connection:
        return await settings_in(connection, guild_id)


async def settings_in(connection: AsyncConnection, guild_id: int) -> str | None:
    text: str | None = await connection.scalar(select(settings_of(guild_id)))
    return text


def settings_of(guild_id: int | ColumnElement[int]) -> ColumnElement[str]:
    query = select(cast(servers.c.settings, Text)).where(servers.c.guild_id == guild_id)
    return query.scalar_subquery()


async def all_settings(database: Database) -> list[tuple[int, str]]:
    query = select(servers.c.guild_id, cast(servers.c.settings, Text))
    async with database.long_read() as connection:
        rows = await connection.execute(query.where(servers.c.settings.is_not(None)))
    return [(guild_id, text) for guild_id, text in rows]


@transaction
async def save_settings(connection: AsyncConnection, guild_id: int, text: str) -> None:
    await upsert(connection, servers, {"guild_id": guild_id, "settings": text})


async def ensure(connection: AsyncConnection, guild_id: int) -> None:
    """Everything that is kept about a server hangs from its row."""
    await upsert(connection, servers, {"guild_id": guild_id}, keep_old=True)


async def presence(database: Database, shards: Shards) -> dict[int, bool]:
    """For each server that we hold data on, whether we believe that the bot is still in it.

    The bot is never in a chat, so one that is noted as left is right already, and is not listed.
    """
    query = select(servers.c.guild_id, servers.c.left_at).where(shards.own(servers.c.guild_id))
    query = query.where(servers.c.guild_id.between(-LARGEST_ID, LARGEST_ID))
    query = query.where((servers.c.guild_id > 0) | servers.c.left_at.is_(None))
    async with database.read() as connection:
        return {guild_id: left_at is None for guild_id, left_at in await connection.execute(query)}


async def mark_left(database: Database, guild_ids: Collection[int], at: float | None) -> None:
    """Note when the bot was removed, or last used without its user. None notes that it is back."""
    for guild_id in guild_ids:
        await _mark_left(database, guild_id, at)


@transaction
async def _mark_left(connection: AsyncConnection, guild_id: int, at: float | None) -> None:
    if guild_id < 0:  # A chat's first use comes before anything of it is saved.
        await ensure(connection, guild_id)
    await connection.execute(update(servers).filter_by(guild_id=guild_id).values(left_at=at))


async def purge(database: Database, left_before: float, shards: Shards) -> None:
    """Delete everything about servers that have had neither the bot nor any use since then.

    A server can add the commands without the bot user, and looks just like one that removed it.
    """
    theirs = matches.alias()
    # A chat's every use is noted, and closing a match that it abandoned is none.
    lately = (theirs.c.saved_at >= left_before) & (theirs.c.guild_id > 0)
    playing = exists().where(theirs.c.guild_id == servers.c.guild_id, theirs.c.live | lately)
    gone = (servers.c.left_at < left_before) & shards.own(servers.c.guild_id) & ~playing
    some = select(matches.c.id).join(servers).where(gone).limit(_DELETED_AT_ONCE)
    # A little at a time, so that moves get their turn at the write lock.
    while await database.change(delete(matches).where(matches.c.id.in_(some)), long=True):
        pass
    await database.change(delete(servers).where(gone), long=True)
