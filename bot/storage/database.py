"""Connections and transactions. Reads have their own, so a long query never holds up a move."""

import asyncio
from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from sqlalchemy import URL, ColumnElement, Connection, Table, event, true
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.storage.errors import sorted_faults

_LOCK_WAIT_SECONDS = 2
_READERS = 4
_LONG_READERS = 2


@dataclass(frozen=True, slots=True)
class Shards:
    """The servers that one process looks after."""

    count: int = 1
    ids: Collection[int] = (0,)

    def of(self, guild_id: int) -> int:
        return (guild_id >> 22) % self.count

    def own(self, guild_id: ColumnElement[int]) -> ColumnElement[bool]:
        return true() if self.count == 1 else (guild_id // (1 << 22) % self.count).in_(self.ids)


class Database:
    def __init__(self, url: URL) -> None:
        self.url = url
        self.is_sqlite = url.get_backend_name() == "sqlite"
        if self.is_sqlite:
            self._writer = _sqlite_engine(url, connections=1, begin="BEGIN IMMEDIATE")
            self._reader = _sqlite_engine(url, connections=_READERS, begin="BEGIN")
        else:
            self._writer = _postgres_engine(url, isolation="READ COMMITTED")
            self._reader = _postgres_engine(url, isolation="REPEATABLE READ")
        self._long_reads = asyncio.Semaphore(_LONG_READERS)

    def __str__(self) -> str:
        url = self.url
        return str(url.database) if self.is_sqlite else f"{url.database} on {url.host}"

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        with sorted_faults():
            async with self._writer.begin() as connection:
                yield connection

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        """One consistent picture of the database."""
        with sorted_faults():
            async with self._reader.connect() as connection:
                yield connection

    @asynccontextmanager
    async def long_read(self) -> AsyncIterator[AsyncConnection]:
        """For standings: these queue up among themselves, and leave connections for the rest."""
        async with self._long_reads, self.read() as connection:
            yield connection

    async def close(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()


async def upsert(
    connection: AsyncConnection, table: Table, *rows: Mapping[str, object], keep_old: bool = False
) -> None:
    """Insert rows. Where the key is taken, overwrite the given columns, or keep the old row."""
    insert = (sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert)(table)
    if keep_old:
        statement = insert.on_conflict_do_nothing()
    else:
        given = {name: insert.excluded[name] for name in rows[0] if not table.c[name].primary_key}
        statement = insert.on_conflict_do_update(index_elements=table.primary_key, set_=given)
    await connection.execute(statement, rows)


def _sqlite_engine(url: URL, connections: int, begin: str) -> AsyncEngine:
    # Parameters are hidden from error messages because snapshots hold hidden cards.
    engine = create_async_engine(
        url,
        pool_size=connections,
        max_overflow=0,
        hide_parameters=True,
        connect_args={"timeout": _LOCK_WAIT_SECONDS, "isolation_level": None},
    )

    @event.listens_for(engine.sync_engine, "connect")
    def set_up(connection: Any, _: object) -> None:
        cursor = connection.cursor()
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    # A writer takes the lock at BEGIN: one that upgrades from reading fails without waiting.
    @event.listens_for(engine.sync_engine, "begin")
    def start(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine


def _postgres_engine(url: URL, isolation: str) -> AsyncEngine:
    return create_async_engine(
        url,
        pool_size=_READERS,
        max_overflow=0,
        pool_pre_ping=True,
        hide_parameters=True,
        isolation_level=isolation,
        connect_args={"timeout": 5, "command_timeout": 60},
    )
