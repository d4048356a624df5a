"""What a transaction locks on PostgreSQL, before it writes about a user."""

from typing import TypeVarTuple

from sqlalchemy import BigInteger, Select, func, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import members

_Columns = TypeVarTuple("_Columns")


async def hold_user(connection: AsyncConnection, user_id: int, alone: bool = False) -> None:
    """Until this transaction ends. Erasing a user holds them alone, so it misses no row that is
    being written. SQLite has only one writer anyway.
    """
    if connection.dialect.name != "sqlite":
        lock = func.pg_advisory_xact_lock if alone else func.pg_advisory_xact_lock_shared
        await connection.execute(select(lock(literal(user_id, BigInteger))))


def locking(query: Select[*_Columns]) -> Select[*_Columns]:
    """Members' rows are locked in one order, so that a deadlock, which takes a second, is rare."""
    return query.order_by(members.c.guild_id, members.c.user_id).with_for_update()
