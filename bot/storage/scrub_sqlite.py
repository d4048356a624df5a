"""Clearing what was deleted out of a SQLite file and its write-ahead log."""

import sqlite3
from contextlib import closing
from pathlib import Path

# Moves wait while a file is rewritten, so a larger one is left to `secure_delete`. That misses
# what was deleted without it, and copies that a page keeps of a row that moved: see `unused_space`.
REWRITTEN_UP_TO = 16 * 2**20
UNUSED_SPACE = "unused space"  # A note of how far it is cleared. Without one, it is not.
READER_WAIT_SECONDS = 0.2


def erase(path: Path, compact: bool) -> bool:
    """False if a reader still needs the log. `compact` rewrites a file of any size."""
    with closing(sqlite3.connect(path, timeout=READER_WAIT_SECONDS, isolation_level=None)) as file:
        file.execute("DELETE FROM notes WHERE key = ?", [UNUSED_SPACE])
        # First, or each try beside a stuck reader would add a copy of the file to the log.
        if not empty_log(file):
            return False
        if compact or path.stat().st_size <= REWRITTEN_UP_TO:
            file.execute("VACUUM")
        return empty_log(file)


def empty_log(file: sqlite3.Connection) -> bool:
    busy, _, _ = file.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy
