"""A server's saved variants."""

from sqlalchemy import delete, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import schema, servers
from bot.storage.damage import as_text
from bot.storage.database import Database, upsert
from bot.storage.formats import VARIANTS
from bot.storage.schema import variants
from bot.storage.transactions import transaction


async def definitions(database: Database, guild_id: int) -> dict[str, str]:
    """By key."""
    query = select(as_text(variants.c.key), as_text(variants.c.definition))
    async with database.read() as connection:
        rows = await connection.execute(query.where(variants.c.guild_id == guild_id))
    return dict(sorted((key, definition) for key, definition in rows))


@transaction
async def save(
    connection: AsyncConnection, guild_id: int, key: str, definition: str, most: int
) -> bool:
    """Add or replace one. False if the server already has the most that it may."""
    others = (variants.c.guild_id == guild_id) & (variants.c.key != key)
    server = select(schema.servers.c.guild_id).where(schema.servers.c.guild_id == guild_id)
    await servers.ensure(connection, guild_id)
    await connection.execute(server.with_for_update(key_share=True))
    if (await connection.scalar(select(func.count()).where(others)) or 0) >= most:
        return False
    await _refuse_newer(connection, guild_id, key)
    row = {"guild_id": guild_id, "key": key, "definition": definition}
    await upsert(connection, variants, row)
    return True


@transaction
async def remove(connection: AsyncConnection, guild_id: int, key: str) -> bool:
    this = (variants.c.guild_id == guild_id) & (variants.c.key == key)
    await _refuse_newer(connection, guild_id, key)
    return bool((await connection.execute(delete(variants).where(this))).rowcount)


async def _refuse_newer(connection: AsyncConnection, guild_id: int, key: str) -> None:
    query = select(as_text(variants.c.definition))
    query = query.where(variants.c.guild_id == guild_id, variants.c.key == key)
    VARIANTS.checked(await connection.scalar(query.with_for_update()) or "")
