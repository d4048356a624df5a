"""Adding, lifting and listing a server's exclusions."""

import secrets
from collections import defaultdict

from sqlalchemy import delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import servers
from bot.storage.damage import LARGEST_ID, LATEST_TIME, as_text, within
from bot.storage.database import Database, Shards, upsert
from bot.storage.exclusions import KEY, KEY_NOTE, among, token
from bot.storage.members import hold_user
from bot.storage.schema import daily_attempts, daily_entries, exclusions, members, notes
from cogs.contests.queries import unrank_since
from cogs.daily.queries import remove_entries

_row = exclusions.c


async def add(database: Database, guild_id: int, user_id: int, now: float) -> None:
    async with database.write() as connection:
        await hold_user(connection, user_id)
        if await among(connection, guild_id, [user_id]):
            return
        fresh_key = {"key": KEY_NOTE, "value": secrets.token_hex(16)}
        await upsert(connection, notes, fresh_key, keep_old=True)
        filed = token(await connection.scalar(KEY) or "", guild_id, user_id)
        await servers.ensure(connection, guild_id)
        row = {"guild_id": guild_id, "token": filed, "user_id": user_id}
        await upsert(connection, exclusions, row | {"since": now, "told": False})


async def lift(database: Database, guild_id: int, user_id: int) -> None:
    """Their daily and contest scores were only hidden, so those from meanwhile are taken off."""
    async with database.long_write() as connection:
        if (filed := (await among(connection, guild_id, [user_id])).get(user_id)) is None:
            return
        this = (_row.guild_id == guild_id) & ((_row.token == filed) | (_row.user_id == user_id))
        since = await connection.scalar(select(within(_row.since, 0, LATEST_TIME)).where(this))
        await connection.execute(delete(exclusions).where(this))
        if since is None:  # It is damaged, which must not cost them their earlier scores.
            return
        entry, attempt = daily_entries.c, daily_attempts.c
        meanwhile = exists().where(
            attempt.user_id == user_id, attempt.day == entry.day, attempt.begun_at >= since
        )
        theirs = (entry.guild_id == guild_id) & (entry.user_id == user_id)
        await remove_entries(connection, theirs & meanwhile)
        await unrank_since(connection, guild_id, user_id, since)


async def listed(database: Database, guild_id: int) -> list[tuple[int | None, str]]:
    """Ids and names, the latest first. The forgotten have neither."""
    member = (members.c.guild_id == guild_id) & (members.c.user_id == _row.user_id)
    name = as_text(select(members.c.name).where(member).scalar_subquery())
    query = select(within(_row.user_id, 1, LARGEST_ID), name).where(_row.guild_id == guild_id)
    async with database.read() as connection:
        rows = await connection.execute(query.order_by(_row.since.desc(), _row.token))
    return [(user_id, name) for user_id, name in rows]


async def untold(database: Database, shards: Shards) -> tuple[str, dict[int, set[str]]]:
    """The key, and by server the tokens of those who have yet to be told."""
    query = select(_row.guild_id, as_text(_row.token)).where(~_row.told, shards.own(_row.guild_id))
    tokens = defaultdict[int, set[str]](set)
    async with database.read() as connection:
        for guild_id, filed in await connection.execute(query):
            tokens[guild_id].add(filed)
        return await connection.scalar(KEY) or "", tokens


async def mark_told(database: Database, guild_id: int, filed: str, told: bool = True) -> bool:
    """False if that changed nothing."""
    this = (_row.guild_id == guild_id) & (_row.token == filed) & (_row.told != told)
    async with database.write() as connection:
        return bool(
            (await connection.execute(update(exclusions).where(this), {"told": told})).rowcount
        )


async def erase(connection: AsyncConnection, user_id: int, now: float) -> list[tuple[int, str]]:
    """The hash stays. The date is not needed, as nothing from before it is left."""
    theirs = update(exclusions).where(_row.user_id == user_id)
    await connection.execute(theirs.values(user_id=None, since=0))
    return []
