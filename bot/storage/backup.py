"""Whole copies of a database: backups, the one before a migration, and the move to PostgreSQL."""

import asyncio
import hashlib
import logging
import os
import secrets
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, MetaData, Table, delete, exc, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import migrate
from bot.storage.database import Database
from bot.storage.errors import Unusable, sorted_faults

_log = logging.getLogger(__name__)
_ROWS_AT_ONCE = 2_000


@asynccontextmanager
async def _file_database(path: Path) -> AsyncIterator[Database]:
    database = Database(URL.create("sqlite+aiosqlite", database=str(path.absolute())))
    try:
        yield database
    finally:
        await database.close()


async def prepare(database: Database) -> None:
    """Make a database ready for this release, backing it up first if it must be migrated."""
    revision = await migrate.inspect(database)
    if revision == migrate.revisions()[-1]:
        return
    if revision is not None:
        name = str(database) if database.is_sqlite else "warbot-postgresql"
        path = Path(f"{name}.schema-{revision}-{secrets.token_hex(3)}.bak")
        await back_up(database, path)
        _log.info("Backed up to %s before migrating", path)
    await migrate.upgrade(database)


async def back_up(database: Database, path: Path) -> None:
    """Write a consistent SQLite copy of a live database. It appears whole or not at all."""
    if await migrate.inspect(database) is None:
        raise Unusable(f"There is nothing to back up yet in {database}.")
    try:
        if path.exists():
            raise Unusable(f"{path} already exists. Name a new file for the backup.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix="warbot-partial-", dir=path.parent) as folder:
            partial = Path(folder, "backup")
            if database.is_sqlite:
                await asyncio.to_thread(_copy_file, Path(str(database)), partial)
            else:
                async with _file_database(partial) as target:
                    await _copy(database, target)
            with closing(sqlite3.connect(partial)) as file:
                file.execute("PRAGMA journal_mode=DELETE")  # So it opens from a read-only disk.
            partial.rename(path)
    except (OSError, sqlite3.OperationalError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise Unusable(f"Cannot write the backup {path}: {reason}.") from None


def _copy_file(source: Path, target: Path) -> None:
    with closing(migrate.open_to_read(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


async def restore(path: Path, database: Database) -> dict[str, int]:
    """Fill an unused database from a SQLite file: a backup, or the one that it replaces."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path's own raises on a name that is too long)
        raise Unusable(f"There is no file {path} to copy from.")
    async with _file_database(path) as source:
        return await _copy(source, database)


async def _copy(source: Database, target: Database) -> dict[str, int]:
    """Copy every row into an unused database, check them all, and return each table's count."""
    revision = await migrate.inspect(source)
    if revision is None:
        raise Unusable(f"There is nothing to copy in {source}.")
    if await migrate.inspect(target) not in (None, revision):
        raise Unusable(f"{target} has another schema than {source}. Copy into an empty database.")
    await migrate.upgrade(target, revision)

    # Reflected, because the source may be older than `schema.py`.
    schema = MetaData()
    counts = {}
    async with source.read(None) as old, target.write(None) as new:
        await new.run_sync(schema.reflect, only=lambda name, _: name != "alembic_version")
        if await new.scalar(select(func.count()).select_from(schema.tables["servers"])):
            raise Unusable(f"{target} already holds matches. Copy into an empty database.")
        for table in schema.sorted_tables:
            await new.execute(delete(table))
            await _copy_rows(old, new, table)
            digest = await _digest(old, table)
            if digest != await _digest(new, table):
                raise Unusable(f"The copy of `{table.name}` differs, so nothing was kept.")
            counts[table.name] = digest[0]
        if not target.is_sqlite:
            # Rows came with their ids, so the sequence has not moved.
            sequence = func.pg_get_serial_sequence("results", "id")
            await new.execute(
                select(func.setval(sequence, func.max(schema.tables["results"].c.id)))
            )
    return counts


async def _copy_rows(old: AsyncConnection, new: AsyncConnection, table: Table) -> None:
    try:
        with sorted_faults():
            async for rows in (await old.stream(select(table))).partitions(_ROWS_AT_ONCE):
                await new.execute(insert(table), [row._asdict() for row in rows])
    except exc.StatementError:
        raise Unusable(
            f"A row of `{table.name}` is damaged, so nothing was copied. Mend or delete it first."
        ) from None


async def _digest(connection: AsyncConnection, table: Table) -> tuple[int, int]:
    """A count and a sum of hashes, which the databases' different sort orders cannot disturb."""
    count = total = 0
    async for rows in (await connection.stream(select(table))).partitions(_ROWS_AT_ONCE):
        count += len(rows)
        total += sum(int.from_bytes(hashlib.sha256(repr(row).encode()).digest()) for row in rows)
    return count, total
