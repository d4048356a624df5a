"""Whole copies of a database: backups, the one before a migration, and the move to PostgreSQL."""

import asyncio
import logging
import os
import secrets
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, func, select

from bot.storage import migrate
from bot.storage.copy_tables import copy_tables
from bot.storage.database import Database
from bot.storage.errors import Unavailable, Unusable
from bot.storage.schema import servers

_log = logging.getLogger(__name__)

PARTIAL = ".partial-"  # In the name of the folder where a copy is being made.


@asynccontextmanager
async def file_database(path: Path) -> AsyncIterator[Database]:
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
        path = spare_name(database, f"schema-{revision}")
        await back_up(database, path)
        _log.info("Backed up to %s before migrating", path)
    await migrate.upgrade(database)


def spare_name(database: Database, why: str) -> Path:
    """For a copy that nobody asked for: beside a SQLite file, or else in the current folder."""
    name = str(database) if database.is_sqlite else "warbot-postgresql"
    return Path(f"{name}.{why}-{secrets.token_hex(3)}.bak")


async def back_up(database: Database, path: Path) -> None:
    """Write a consistent SQLite copy of a live database. It appears checked, or not at all."""
    if await migrate.inspect(database) is None:
        raise Unusable(f"There is nothing to back up yet in {database}.")
    try:
        if path.exists():
            raise Unusable(f"{path} already exists. Name a new file for the backup.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=path.name[:100] + PARTIAL, dir=path.parent) as folder:
            partial = Path(folder, "backup")
            if database.is_sqlite:
                await asyncio.to_thread(_copy_file, Path(str(database)), partial)
            else:
                async with file_database(partial) as target:
                    await _copy(database, target)
            with closing(sqlite3.connect(partial)) as file:
                file.execute("PRAGMA journal_mode=DELETE")  # So it opens from a read-only disk.
            await _check(partial, database)
            allowed = Path(str(database)).stat().st_mode if database.is_sqlite else 0
            partial.chmod(allowed & 0o666 | 0o600)  # No easier to read than the database.
            put_in_place(partial, path)
    except (OSError, sqlite3.DatabaseError, Unavailable) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise Unusable(f"Cannot write the backup {path}: {reason}.") from None


async def _check(copy: Path, database: Database) -> None:
    """An index that disagrees with its table is made again, for the rows themselves are sound."""
    async with file_database(copy) as written:
        with suppress(Unusable):
            await migrate.inspect(written, thorough=True)
            return
        try:
            with closing(sqlite3.connect(copy, isolation_level=None)) as file:
                file.execute("REINDEX")
            await migrate.inspect(written, thorough=True)
        except (Unusable, sqlite3.IntegrityError):
            raise Unusable(
                f"{database} is damaged, so no copy of it was kept. Restore an earlier backup."
            ) from None
    _log.warning("An index of %s is damaged. It has been made again in the copy.", database)


def put_in_place(file: Path, path: Path) -> None:
    """Rename it so that a power cut leaves the old file or the new one, whole."""
    with file.open("rb+") as written:
        os.fsync(written.fileno())
    file.replace(path)
    with suppress(OSError):  # Windows cannot open a folder, and has no need to.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _copy_file(source: Path, target: Path) -> None:
    with closing(migrate.open_to_read(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


async def copy_into_empty(path: Path, database: Database) -> dict[str, int]:
    """Fill an unused database from a SQLite file."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path's own raises on a name that is too long)
        raise Unusable(f"There is no file {path} to copy from.")
    async with file_database(path) as source:
        return await _copy(source, database)


async def _copy(source: Database, target: Database) -> dict[str, int]:
    """Copy every row into an unused database, check them all, and return each table's count."""
    revision = await migrate.inspect(source)
    if revision is None:
        raise Unusable(f"There is nothing to copy in {source}.")
    if await migrate.inspect(target) not in (None, revision):
        raise Unusable(f"{target} has another schema than {source}. Copy into an empty database.")
    await migrate.upgrade(target, revision)
    async with source.read(None) as old, target.write(None) as new:
        if await new.scalar(select(func.count()).select_from(servers)):
            raise Unusable(f"{target} already holds matches. Copy into an empty database.")
        return await copy_tables(old, new)
