"""Whole copies of a database: backups, the one before a migration, and the move to PostgreSQL."""

import asyncio
import logging
import os
import secrets
import sqlite3
import zlib
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, func, select

from bot.storage import migrate, sqlite_file
from bot.storage.copy_tables import copy_tables
from bot.storage.database import Database
from bot.storage.errors import Damaged, Unavailable, Unusable
from bot.storage.schema import servers

_log = logging.getLogger(__name__)

PARTIAL = ".partial-"  # In the name of the folder where a copy is being made.
_STAMP_AT = 68  # Where SQLite's header has the `application_id`.


def file_database(path: Path) -> Database:
    return Database(URL.create("sqlite+aiosqlite", database=str(path.absolute())))


async def bring_up_to_date(database: Database, revision: str | None) -> None:
    """Make a database ready for this release, backing it up first if it must be migrated."""
    if revision == migrate.revisions()[-1]:
        return
    if revision is not None:
        path = spare_name(database, f"schema-{revision}")
        await back_up(database, path)
        _log.info("Backed up to %s before migrating", path)
    await migrate.upgrade(database)
    if revision is not None:  # Older releases left names in unused space, and no sign of it.
        await database.erase_deleted(compact=True)


def spare_stem(database: Database) -> Path:
    """Copies that nobody asked for go beside a SQLite file, or else beside the settings."""
    if database.is_sqlite:
        return database.file.resolve()
    return database.folder / "warbot-postgresql"


def spare_name(database: Database, why: str) -> Path:
    return Path(f"{spare_stem(database)}.{why}-{secrets.token_hex(3)}.bak")


def is_daily(path: Path) -> bool:
    """Whether the bot took it by itself, under this name. Any other file is the admin's."""
    with suppress(OSError), path.open("rb") as file:
        file.seek(_STAMP_AT)
        return int.from_bytes(file.read(4)) == _stamp(path)
    return False


def _stamp(path: Path) -> int:
    return zlib.crc32(os.fsencode(path.name)) >> 1 | 1  # Positive, as a signed 32-bit number.


async def back_up(database: Database, path: Path, daily: bool = False) -> None:
    """Write a consistent SQLite copy of a live database. It appears checked, or not at all."""
    with suppress(Damaged):  # The copy is rebuilt, if it can be.
        if await migrate.inspect(database) is None:
            raise Unusable(f"There is nothing to back up yet in {database}.")
    try:
        if path.exists() and not is_daily(path):  # The admin's own schedule may use the same name.
            raise Unusable(f"{path} already exists. Name a new file for the backup.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=path.name[:100] + PARTIAL, dir=path.parent) as folder:
            partial = Path(folder, "backup")
            if database.is_sqlite:
                await _copy_or_rebuild(database.file, partial)
            else:
                async with file_database(partial) as target:
                    await _copy(database, target)
                await _finish(partial)
            with closing(sqlite3.connect(partial)) as file:
                file.execute(f"PRAGMA application_id = {_stamp(path) if daily else 0}")
            allowed = database.file.stat().st_mode if database.is_sqlite else 0
            partial.chmod(allowed & 0o666 | 0o600)  # No easier to read than the database.
            put_in_place(partial, path)
    except (OSError, sqlite3.DatabaseError, Unavailable) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise Unusable(f"Cannot write the backup {path}: {reason}.") from None


async def _copy_or_rebuild(file: Path, copy: Path) -> None:
    with suppress(Damaged), sqlite_file.noticing_damage(file):
        await asyncio.to_thread(_copy_file, file, copy)
        await _finish(copy)
        return
    copy.unlink(missing_ok=True)
    try:
        await asyncio.to_thread(sqlite_file.rebuild, file, copy)
        await _finish(copy)
    except Unusable:
        await asyncio.to_thread(sqlite_file.refuse_misfit_log, file)
        raise Damaged(
            f"{file} is damaged beyond repair, or is not a database. Restore it from a backup."
        ) from None
    _log.warning("%s is damaged, but every row could be read. Its copy has new indexes.", file)


async def _finish(copy: Path) -> None:
    with closing(sqlite3.connect(copy)) as file:
        file.execute("PRAGMA journal_mode=DELETE")  # So it opens from a read-only disk.
    async with file_database(copy) as written:
        if await migrate.inspect(written, thorough=True) is None:
            raise Damaged(f"{copy} is empty.")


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
    with closing(sqlite_file.open_to_read(source)) as old, closing(sqlite3.connect(target)) as new:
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
