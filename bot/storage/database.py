"""Connections and transactions. Reads have their own, so a long query never holds up a move."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar, cast

import aiosqlite
from sqlalchemy import (
    URL,
    ColumnElement,
    Connection,
    Executable,
    QueuePool,
    Table,
    case,
    event,
    func,
    literal_column,
    select,
    true,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.storage import scrub_sqlite
from bot.storage.errors import Deadlocked, Fault, Unavailable, sorted_faults
from bot.storage.postgres import Breaker, Pool
from bot.storage.repeated import ClosingCursors

_LOCK_WAIT_SECONDS = 2
_DEADLOCK_TRIES = 5
_WAL_TRIES, _WAL_PAUSE_SECONDS = 4, 0.2
_MIGRATION_LOCK = int.from_bytes(b"warbot")
_READERS = 4
_LONG_READERS = 2
# How long PostgreSQL may take over one statement. A SQLite file cannot go silent.
_USUAL_SECONDS, _LONG_READ_SECONDS, _LONG_WRITE_SECONDS = 4, 60, 600
_ERASE_AGAIN_SECONDS = 60
_Result = TypeVar("_Result")


@dataclass(frozen=True, slots=True)
class Shards:
    """The servers that one process looks after."""

    count: int = 1
    ids: Collection[int] = (0,)

    def of(self, guild_id: int | None) -> int:
        """What is stored of every chat is looked after with shard 0."""
        return (max(guild_id or 0, 0) >> 22) % self.count

    def running(self, guild_id: int | None) -> int:
        """Ours for a match in hand. A chat's is in the hands of whoever hears its clicks."""
        return min(self.ids) if guild_id and guild_id < 0 else self.of(guild_id)

    def has(self, guild_id: int) -> bool:
        return self.of(guild_id) in self.ids

    def own(self, guild_id: ColumnElement[int]) -> ColumnElement[bool]:
        shard = case((guild_id < 0, 0), else_=guild_id // (1 << 22) % self.count)
        return true() if self.count == 1 else shard.in_(self.ids)


class Database:
    def __init__(self, url: URL, folder: Path = Path()) -> None:
        self.url = url
        self.folder = folder  # For the `.bak` files of PostgreSQL, which has no file to be beside.
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self._pools: dict[AsyncEngine, Pool] = {}
        self._breaker = Breaker()
        if self.is_sqlite:
            self._writer = _sqlite_engine(url, writes=True)
            self._reader = _sqlite_engine(url, writes=False)
        else:
            writers = Pool(url, _READERS, _LOCK_WAIT_SECONDS, writes=True)
            readers = Pool(url, _READERS, _LOCK_WAIT_SECONDS, writes=False)
            self._writer, self._reader = writers.engine, readers.engine
            self._pools = {pool.engine: pool for pool in (writers, readers)}
        self._long_reads = asyncio.Semaphore(_LONG_READERS)
        self._erasing_later: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def __str__(self) -> str:
        url = self.url
        return str(url.database) if self.is_sqlite else f"{url.database} on {url.host}"

    @property
    def file(self) -> Path:
        """Only SQLite has one."""
        return Path(str(self))

    @property
    def is_open(self) -> bool:
        """Whether we hold any connection to it."""
        pools = (cast(QueuePool, engine.pool) for engine in (self._reader, self._writer))
        return any(pool.checkedin() or pool.checkedout() for pool in pools)

    @property
    def is_connected(self) -> bool:
        """Whether PostgreSQL has left any of our connections open. It is not asked."""
        return any(pool.is_connected for pool in self._pools.values())

    @asynccontextmanager
    async def write(self, seconds: float | None = _USUAL_SECONDS) -> AsyncIterator[AsyncConnection]:
        """For work that cannot be repeated. Anything else goes through `commit`."""
        async with self._connected(self._writer, seconds) as connection, connection.begin():
            if seconds is None and not self.is_sqlite:  # A copy pauses while it reads its source.
                await connection.exec_driver_sql(
                    "SET LOCAL idle_in_transaction_session_timeout = 0"
                )
            yield connection

    async def commit(
        self, work: Callable[[AsyncConnection], Awaitable[_Result]], long: bool = False
    ) -> _Result:
        """One transaction, which is `long` if a statement may change very many rows.

        After a deadlock it is run again, so `work` must change nothing but the database.
        """
        seconds, tries_left = _LONG_WRITE_SECONDS if long else _USUAL_SECONDS, _DEADLOCK_TRIES
        while True:
            try:
                async with self.write(seconds) as connection:
                    return await work(connection)
            except Deadlocked:
                if not (tries_left := tries_left - 1):
                    raise

    async def change(self, statement: Executable, long: bool = False) -> int:
        """Commit one statement. Returns how many rows it changed."""
        return (await self.commit(lambda connection: connection.execute(statement), long)).rowcount

    def read(
        self, seconds: float | None = _USUAL_SECONDS
    ) -> AbstractAsyncContextManager[AsyncConnection]:
        """One consistent picture of the database."""
        return self._connected(self._reader, seconds)

    @asynccontextmanager
    async def long_read(self) -> AsyncIterator[AsyncConnection]:
        """For standings: these queue up among themselves, and leave connections for the rest."""
        async with self._long_reads, self.read(_LONG_READ_SECONDS) as connection:
            yield connection

    @asynccontextmanager
    async def reshape(self) -> AsyncIterator[AsyncConnection]:
        """A transaction for migrations, which only one process holds at a time."""
        if not self.is_sqlite:
            async with self.write(None) as connection:
                await connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
                await connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
                yield connection
            return
        # SQLite alters a table by copying and dropping it, and the drop would cascade.
        engine = _sqlite_engine(self.url, writes=True, foreign_keys=False)
        try:
            async with self._connected(engine, None) as connection, connection.begin():
                yield connection
        finally:
            await engine.dispose()

    async def probe(self) -> None:
        """Raises Unavailable if the database cannot be read."""
        async with self.read() as connection:
            await connection.exec_driver_sql("SELECT 1 FROM notes LIMIT 1")

    async def erase_deleted(self, compact: bool = False) -> bool:
        """Clear deleted rows out of SQLite's files. False if that is put off, and tried again."""
        if not self.is_sqlite or await self._erase(compact):
            return True
        if self._erasing_later is None or self._erasing_later.done():
            self._erasing_later = asyncio.create_task(self._erase_later())
        return False

    async def close(self) -> None:
        if self._erasing_later and self._erasing_later.cancel():
            self._erasing_later = None
            await self._erase()
        for pool in self._pools.values():
            pool.cut()
        await self._reader.dispose()
        await self._writer.dispose()

    async def _erase(self, compact: bool = False) -> bool:
        with suppress(Unavailable):
            # Holding the one writer makes moves queue, instead of finding the file locked.
            async with self._connected(self._writer, None):
                return await asyncio.to_thread(scrub_sqlite.erase, self.file, compact)
        return False

    async def _erase_later(self) -> None:
        while True:
            await asyncio.sleep(_ERASE_AGAIN_SECONDS)
            if await self._erase():
                return

    @asynccontextmanager
    async def _connected(
        self, engine: AsyncEngine, seconds: float | None
    ) -> AsyncIterator[AsyncConnection]:
        pool = self._pools.get(engine)
        with self._breaker.guarding() if pool else nullcontext():
            with sorted_faults(otherwise=Fault.UNREACHABLE):
                connection = await engine.connect()
            try:
                with sorted_faults(), pool.allowing(connection, seconds) if pool else nullcontext():
                    yield connection
            except Unavailable as error:
                if error.fault is Fault.READ_ONLY:  # Only a new connection would see it put right.
                    await connection.invalidate()
                raise
            finally:
                with sorted_faults():
                    await asyncio.shield(connection.close())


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


def unindexed(column: ColumnElement[int]) -> ColumnElement[int]:
    """The same number, for which SQLite takes no index. It may prefer one of a whole server."""
    return column + literal_column("0", column.type)


def _sqlite_engine(url: URL, writes: bool, foreign_keys: bool = True) -> AsyncEngine:
    # Parameters are hidden from error messages because snapshots hold hidden cards.
    engine = create_async_engine(
        url,
        pool_size=1 if writes else _READERS,
        max_overflow=0,
        hide_parameters=True,
        connect_args={
            "timeout": _LOCK_WAIT_SECONDS,
            "isolation_level": None,
            "factory": ClosingCursors,
        },
    )

    @event.listens_for(engine.sync_engine, "connect")
    def set_up(connection: Any, _: object) -> None:
        cursor = connection.cursor()
        for pragma in (
            "synchronous=FULL",
            "temp_store=MEMORY",  # Or a big server's streaks are sorted through temporary files.
            "secure_delete=ON",  # Or a forgotten name would stay in a free page.
            f"foreign_keys={foreign_keys}",
            f"query_only={not writes}",
        ):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()
        # By default, one damaged value would fail every query that meets it.
        connection.driver_connection.text_factory = lambda text: text.decode(errors="replace")
        if writes:
            connection.run_async(_switch_to_wal)

    # A writer takes the lock at BEGIN: one that upgrades from reading fails without waiting.
    @event.listens_for(engine.sync_engine, "begin")
    def start(connection: Connection) -> None:
        adapted: Any = connection.connection.dbapi_connection
        begin = "BEGIN IMMEDIATE" if writes else "BEGIN"
        adapted.run_async(lambda driver: driver.execute_fetchall(begin))  # One trip to its thread.

    return engine


async def _switch_to_wal(connection: aiosqlite.Connection) -> None:
    # Of two processes that switch a new file to WAL together, SQLite fails one without waiting.
    for tries_left in reversed(range(_WAL_TRIES)):
        try:
            await connection.executescript("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or not tries_left:
                raise
        await asyncio.sleep(_WAL_PAUSE_SECONDS)
