"""Clearing what was deleted out of a SQLite file and its write-ahead log."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import sqlite_file

# Moves wait while a file is rewritten, so a larger one waits for a quiet moment. Until then it
# relies on `secure_delete`, which misses the copies that a page keeps of a row that moved.
_REWRITTEN_UP_TO = 16 * 2**20
DUE = "rewrite due"  # A note that someone has been erased since the file was last rewritten.
_NOTE_DUE = f"INSERT OR IGNORE INTO notes (key, value) VALUES ('{DUE}', '')"
_READER_WAIT_SECONDS = 0.2


async def note_due(connection: AsyncConnection) -> None:
    """In the transaction that erases, so that no kill can lose the rewrite."""
    if connection.dialect.name == "sqlite":
        await connection.exec_driver_sql(_NOTE_DUE)


def is_due(path: Path) -> bool:
    with closing(sqlite_file.open_to_read(path)) as file:
        return bool(file.execute("SELECT 1 FROM notes WHERE key = ?", [DUE]).fetchall())


def erase(path: Path, compact: bool) -> bool:
    """False if a reader still needs the log, or there is no room. `compact` rewrites any size."""
    with closing(sqlite3.connect(path, timeout=_READER_WAIT_SECONDS, isolation_level=None)) as file:
        file.execute(_NOTE_DUE)
        # First, or each try beside a stuck reader would add a copy of the file to the log.
        if not _empty_log(file):
            return False
        if (size := path.stat().st_size) > _REWRITTEN_UP_TO:
            if not compact:
                return True
            if not sqlite_file.has_room(path.resolve().parent, 2 * size):  # A copy, and the log.
                return False
        file.execute("VACUUM")
        file.execute("DELETE FROM notes WHERE key = ?", [DUE])
        return _empty_log(file)


def _empty_log(file: sqlite3.Connection) -> bool:
    busy, _, _ = file.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy
