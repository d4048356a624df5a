"""Who is kept off a server's boards, titles and prizes.

An exclusion is filed under a keyed hash of the member's id, so it outlasts their being forgotten.
The id beside it, which boards compare, is put back before anything new of theirs is stored.
"""

import hmac
from collections.abc import Collection

from sqlalchemy import ColumnElement, Select, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.damage import as_text
from bot.storage.database import Database
from bot.storage.schema import exclusions, notes

KEY_NOTE = "exclusion_key"
KEY = select(as_text(notes.c.value)).where(notes.c.key == KEY_NOTE)
_row = exclusions.c


def not_excluded(
    guild_id: int | ColumnElement[int], user_id: ColumnElement[int]
) -> ColumnElement[bool]:
    """A condition for any query of a board. The list is read once, not for each row."""
    return user_id.not_in(_known(guild_id))


async def known_in(connection: AsyncConnection, guild_id: int) -> set[int]:
    return set(await connection.scalars(_known(guild_id)))


def _known(guild_id: int | ColumnElement[int]) -> Select[int]:
    """One null would make NOT IN true of nobody."""
    query = select(_row.user_id).where(_row.guild_id == guild_id, _row.user_id.is_not(None))
    return query.correlate_except(exclusions)


def token(key: str, guild_id: int, user_id: int) -> str:
    """It differs from server to server, so it does not link one person's exclusions."""
    return hmac.new(key.encode(), f"{guild_id}/{user_id}".encode(), "sha256").hexdigest()[:32]


async def among(
    connection: AsyncConnection, guild_id: int, user_ids: Collection[int]
) -> dict[int, str]:
    """The tokens of those who are excluded, even if they have been forgotten since."""
    could_be = _row.user_id.in_(user_ids) | _row.user_id.is_(None)
    query = select(_row.user_id, as_text(_row.token), KEY.scalar_subquery())
    found = {}
    for known, filed, key in await connection.execute(
        query.where(_row.guild_id == guild_id, could_be)
    ):
        for user_id in user_ids:
            if user_id == known or token(key or "", guild_id, user_id) == filed:
                found[user_id] = filed
    return found


async def recognise(connection: AsyncConnection, guild_id: int, user_ids: Collection[int]) -> None:
    """Put back the ids of those who were forgotten, and are playing here again."""
    nameless = update(exclusions).where(_row.guild_id == guild_id, _row.user_id.is_(None))
    for user_id, filed in (await among(connection, guild_id, user_ids)).items():
        await connection.execute(nameless.where(_row.token == filed).values(user_id=user_id))


async def is_excluded(database: Database, guild_id: int, user_id: int) -> bool:
    async with database.read() as connection:
        return bool(await among(connection, guild_id, [user_id]))


async def anywhere(database: Database, user_id: int) -> bool:
    async with database.read() as connection:
        return bool(await connection.scalar(select(exists().where(_row.user_id == user_id))))
