"""Sparing a start the wait for a check of a large SQLite file, which is then checked in use.

A clean stop seals the file with a note of its size and times. A kill leaves no seal, and a copy,
a restore or another program's write breaks it, so after those the check comes first.
"""

import asyncio
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from bot.storage import migrate, scrub_sqlite, sqlite_file
from bot.storage.database import Database
from bot.storage.errors import Unusable, sorted_faults

_CHECKED_FIRST_UP_TO = 16 * 2**20  # That takes some hundredths of a second.
_INTERRUPT_EVERY = 0.05


def put_on(database: Database) -> None:
    """Once it is closed."""
    with suppress(OSError):
        if state := _state_of(database):
            _seal_of(database).write_bytes(state)


async def take_off(database: Database) -> bool:
    """Whether it is as it was sealed, and need not be migrated or rewritten. Before it is open."""
    if not database.is_sqlite:
        return False
    with suppress(OSError, Unusable, sqlite3.Error):  # The check says what is wrong.
        sealed = _seal_of(database).read_bytes()
        _seal_of(database).unlink()
        if sealed == _state_of(database):
            revision = await migrate.inspect(database, schema_only=True)
            return revision == migrate.revisions()[-1] and not scrub_sqlite.is_due(database.file)
    return False


async def check_in_use(path: Path) -> None:
    """Raises Damaged or Unavailable. Moves go on meanwhile, and a stop does not wait for it."""
    with (
        sorted_faults(),
        sqlite_file.noticing_damage(path),
        closing(sqlite_file.open_to_read(path)) as file,
    ):
        check = asyncio.create_task(asyncio.to_thread(sqlite_file.check, file, thorough=True))
        try:
            await asyncio.shield(check)
        finally:
            while not check.done():  # An interrupt that comes before it has begun is lost.
                file.interrupt()
                await asyncio.wait([check], timeout=_INTERRUPT_EVERY)
            check.exception()  # Or asyncio would log that it was interrupted.


def _seal_of(database: Database) -> Path:
    return Path(f"{database.file.resolve()}-seal")


def _state_of(database: Database) -> bytes | None:
    """None for what is not sealed. A log is left by a kill, or by a program that has it open."""
    if not database.is_sqlite or sqlite_file.log_of(database.file).exists():
        return None
    file = database.file.stat()
    if file.st_size <= _CHECKED_FIRST_UP_TO:
        return None
    return f"{file.st_size} {file.st_ino} {file.st_mtime_ns} {file.st_ctime_ns}\n".encode()
