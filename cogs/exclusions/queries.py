"""Adding, lifting and listing a server's exclusions."""

import secrets
from collections import defaultdict

from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import servers
from bot.storage.damage import LARGEST_ID, as_text, within
from bot.storage.database import Database, Shards, upsert
from bot.storage.exclusions import KEY, KEY_NOTE, among, token
from bot.storage.locks import hold_user
from bot.storage.schema import exclusions, members, notes
from bot.storage.transactions import transaction

_row = exclusions.c


@transaction
async def add(connection: AsyncConnection, guild_id: int, user_id: int) -> None:
    await hold_user(connection, user_id)
    if await among(connection, guild_id, [user_id]):
        return
    fresh_key = {"key": KEY_NOTE, "value": secrets.token_hex(16)}
    await upsert(connection, notes, fresh_key, keep_old=True)
    filed = token(await connection.scalar(KEY) or "", guild_id, user_id)
    await servers.ensure(connection, guild_id)
    row = {"guild_id": guild_id, "token": filed, "user_id": user_id, "told": False}
    await upsert(connection, exclusions, row)


@transaction
async def lift(connection: AsyncConnection, guild_id: int, user_id: int) -> None:
    filed = (await among(connection, guild_id, [user_id])).values()
    theirs = _row.token.in_(filed) | (_row.user_id == user_id)
    await connection.execute(delete(exclusions).where(_row.guild_id == guild_id, theirs))


async def listed(database: Database, guild_id: int) -> list[tuple[int | None, str]]:
    """Ids and names. The forgotten have neither."""
    member = (members.c.guild_id == guild_id) & (members.c.user_id == _row.user_id)
    name = as_text(select(members.c.name).where(member).scalar_subquery())
    query = select(within(_row.user_id, 1, LARGEST_ID), name).where(_row.guild_id == guild_id)
    async with database.read() as connection:
        rows = await connection.execute(query.order_by(name, _row.user_id))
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
    return bool(await database.change(update(exclusions).where(this).values({"told": told})))


async def erase(connection: AsyncConnection, user_id: int, now: float) -> list[tuple[int, str]]:
    """The hash stays."""
    theirs = update(exclusions).where(_row.user_id == user_id)
    await connection.execute(theirs.values(user_id=None))
    return []
