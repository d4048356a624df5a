"""Clearing what was deleted out of a SQLite file and its write-ahead log."""

import sqlite3
from contextlib import closing
from pathlib import Path

# Moves wait while a file is rewritten, so a larger one waits for a quiet moment. Until then it
# relies on `secure_delete`, which misses the copies that a page keeps of a row that moved.
_REWRITTEN_UP_TO = 16 * 2**20
REWRITTEN = "rewritten"  # A note that it has been, since the last erasure.
_READER_WAIT_SECONDS = 0.2


def erase(path: Path, compact: bool) -> bool:
    """False if a reader still needs the log. `compact` rewrites a file of any size."""
    with closing(sqlite3.connect(path, timeout=_READER_WAIT_SECONDS, isolation_level=None)) as file:
        file.execute("DELETE FROM notes WHERE key = ?", [REWRITTEN])
        # First, or each try beside a stuck reader would add a copy of the file to the log.
        if not _empty_log(file):
            return False
        if compact or not is_large(path):
            file.execute("VACUUM")
            file.execute("INSERT OR REPLACE INTO notes VALUES (?, '')", [REWRITTEN])
        return _empty_log(file)


def is_large(path: Path) -> bool:
    return path.stat().st_size > _REWRITTEN_UP_TO


def _empty_log(file: sqlite3.Connection) -> bool:
    busy, _, _ = file.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy
