"""Replacing a database with a backup. What it held is kept, and a failure changes nothing."""

import asyncio
import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import exc
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import backup, migrate, sqlite_file
from bot.storage.copy_tables import copy_tables
from bot.storage.database import Database
from bot.storage.errors import Foreign, Unusable
from bot.storage.schema import metadata

# Each connection to a SQLite file holds this byte of its `-shm` file, even if the rest is damaged.
_IN_USE_BYTE = 128
_ELSEWHERE = "You can restore into a new, empty database instead."
_RECONNECT_SECONDS = 3  # A running bot that had lost its connections has one again by then.
_LOOKS, _LOOK_EVERY = 10, 0.1
_OTHERS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND usename IS NOT NULL AND pid <> pg_backend_pid()
        AND coalesce(backend_type, 'client backend') = 'client backend'
"""


async def restore(path: Path, database: Database) -> Path | None:
    """Returns where the database that it replaced now is, if there was one."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path's own raises on a name that is too long)
        raise Unusable(f"There is no file {path} to restore.")
    async with backup.file_database(path) as source:
        try:
            revision = await migrate.inspect(source)
        except Unusable as error:
            raise Unusable(f"Nothing was restored: {_cause(error)}.") from None
        if revision is None:
            raise Unusable(f"Nothing was restored: {path} is empty.")
        if not database.is_sqlite:
            return await _refill(database, source, revision)
        try:
            return await _swap(database, source)
        except OSError as error:
            raise Unusable(f"Cannot replace {database}: {error.strerror}.") from None


async def _swap(database: Database, source: Database) -> Path | None:
    file = database.file.resolve()
    if file.exists() and file.samefile(source.file):
        raise Unusable(f"{source} is the database itself. Name a backup of it.")
    _refuse_if_open(file)
    try:
        await migrate.inspect(database)
    except Foreign:
        raise
    except Unusable:
        pass  # Damage, or an upgrade that is regretted, is what a backup is for.
    file.parent.mkdir(parents=True, exist_ok=True)
    with scratch_file(file) as ready:
        try:
            await backup.back_up(source, ready)
        except Unusable as error:  # It would name a file that nobody has heard of.
            cause = _cause(error).replace(f"the backup {ready}", f"beside {file}")
            raise Unusable(f"Nothing was restored: {cause}.") from None
        return replace_file(database, ready, "replaced")


@contextmanager
def scratch_file(beside: Path) -> Iterator[Path]:
    with TemporaryDirectory(prefix=beside.name[:100] + backup.PARTIAL, dir=beside.parent) as folder:
        yield Path(folder, "restored")


def replace_file(database: Database, ready: Path, why: str) -> Path | None:
    """Put `ready` in a SQLite file's place. Returns where the old one is kept, if there was one."""
    file, kept = database.file.resolve(), backup.spare_name(database, why)
    _refuse_if_open(file)
    if existed := file.exists():
        _hand_over(file, ready)
        _keep(file, kept)
    with suppress(FileNotFoundError):  # SQLite would apply an old log to the new file.
        sqlite_file.log_of(file).replace(sqlite_file.log_of(kept))
    Path(f"{file}-shm").unlink(missing_ok=True)
    backup.put_in_place(ready, file)
    return kept if existed else None


def _refuse_if_open(file: Path) -> None:
    shared = Path(f"{file}-shm")
    with suppress(FileNotFoundError):
        if sys.platform == "win32":
            try:
                shared.unlink()  # Refused while it is open. SQLite makes it again.
            except PermissionError:
                raise _in_use(file) from None
        else:
            import fcntl

            with shared.open("rb+") as opened:
                try:
                    fcntl.lockf(opened, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, _IN_USE_BYTE)
                except (BlockingIOError, PermissionError):
                    raise _in_use(file) from None


def _hand_over(old: Path, new: Path) -> None:
    """So that the bot can still write to it after a restore by root."""
    shutil.copymode(old, new)
    if sys.platform != "win32":
        with suppress(PermissionError):
            os.chown(new, old.stat().st_uid, old.stat().st_gid)


def _keep(file: Path, kept: Path) -> None:
    """Under both names for a moment, or a kill could leave the bot to start on nothing."""
    with suppress(Unusable, sqlite3.Error, UnicodeDecodeError):
        sqlite_file.refuse_stray_log(file)
        with closing(sqlite3.connect(file, timeout=0)) as old:
            old.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            old.execute("PRAGMA journal_mode=DELETE")  # As every backup is.
    try:
        kept.hardlink_to(file)
    except OSError:  # Not every file system has links.
        shutil.copy2(file, kept)


async def _refill(database: Database, source: Database, revision: str) -> Path | None:
    """PostgreSQL: one transaction. Our tables are dropped only if the backup's schema differs."""
    await asyncio.sleep(_RECONNECT_SECONDS)
    async with database.read() as connection:
        await _refuse_if_connected(connection, database)
    kept = None
    try:
        if present := await migrate.inspect(database):
            await backup.back_up(database, kept := backup.spare_name(database, "replaced"))
    except Unusable as error:
        raise Unusable(f"Nothing was restored: {_cause(error)}. {_ELSEWHERE}") from None
    await database.close()  # Our own idle connection would count. It opens a new one.
    try:
        async with source.read(None) as old, database.reshape() as new:
            await _refuse_if_connected(new, database)
            if present != revision:
                ours = ", ".join([*metadata.tables, migrate.VERSIONS_TABLE])
                await new.exec_driver_sql(f"DROP TABLE IF EXISTS {ours}")
                await new.run_sync(migrate.upgrade_in, revision)
            await copy_tables(old, new)
    except exc.DBAPIError as error:  # Such as for someone's own view of one of our tables.
        cause = str(error.orig).partition("\n")[0].rpartition(">: ")[2]
        raise Unusable(f"Nothing was restored: {cause}. {_ELSEWHERE}") from None
    return kept


def _cause(error: Unusable) -> str:
    """Without its advice, which is for starting the bot."""
    return str(error).rpartition(". ")[0] or str(error).rstrip(".")


async def _refuse_if_connected(connection: AsyncConnection, database: Database) -> None:
    """The server takes a moment to notice that a program has gone."""
    for _ in range(_LOOKS):
        await connection.exec_driver_sql("SELECT pg_stat_clear_snapshot()")
        if not (await connection.exec_driver_sql(_OTHERS)).scalar():
            return
        await asyncio.sleep(_LOOK_EVERY)
    raise _in_use(database)


def _in_use(database: object) -> Unusable:
    return Unusable(
        f"{database} is in use, so it was not replaced. "
        "Stop the bot, and any other program that has it open."
    )
