"""Zeroing the bytes that no row uses in a large SQLite file, a little at a time, during play.

SQLite can only do that by VACUUM, which stops every move until the whole file is rewritten.
The layout of a page is described at https://www.sqlite.org/fileformat2.html.
"""

import os
import sqlite3
import struct
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import BinaryIO

from bot.storage import runs, sqlite_file
from bot.storage.database import Database
from bot.storage.errors import Unavailable
from bot.storage.scrub_sqlite import READER_WAIT_SECONDS, REWRITTEN_UP_TO, UNUSED_SPACE, empty_log

_BEGUN, _CLEAR = "begun", "clear"
_PAGES_AT_ONCE = 1_024
_PAUSE_SECONDS = 0.15  # A move that is waiting for the lock tries it every 0.1 s at least.
_TRIES = 400
_HEADER_SIZES = {2: 12, 5: 12, 10: 8, 13: 8}  # Of a page of a table or index, by its first byte.
# Every other page starts with a page's number, whose first byte is 0 or 1 below this.
_MOST_PAGES = 2**25
_LOCKS_AT = 2**30  # The page there holds nothing, and Windows refuses to read it.
_FIRST_TRUNK_AT = 32


async def is_due(database: Database) -> bool:
    large = database.is_sqlite and sqlite_file.size_of(Path(str(database))) > REWRITTEN_UP_TO
    with suppress(Unavailable):
        return large and await runs.note(database, UNUSED_SPACE) != _CLEAR
    return False


def clear(path: Path) -> str | None:
    """Returns why it failed, if it did.

    Only for a process of its own, because closing the file drops the whole process's locks on it.
    """
    try:
        with (
            path.open("rb+", buffering=0) as raw,
            closing(sqlite3.connect(path, timeout=READER_WAIT_SECONDS)) as file,
        ):
            sqlite_file.check(file)  # A damaged page could be wrong about what it uses.
            _lock(file, path)
            file.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", [UNUSED_SPACE, _BEGUN])
            file.commit()
            first = 2  # The first page holds only the schema.
            while first <= _pragma(file, "page_count"):
                _lock(file, path)
                _clear_pages(file, raw, first)
                file.rollback()
                os.fsync(raw.fileno())
                first += _PAGES_AT_ONCE
            _lock(file, path)
            # If someone has been forgotten meanwhile, the note is gone, and it is all due again.
            file.execute("UPDATE notes SET value = ? WHERE key = ?", [_CLEAR, UNUSED_SPACE])
            file.commit()
    except (OSError, sqlite3.Error) as error:
        return str(error)
    return None


def _lock(file: sqlite3.Connection, path: Path) -> None:
    """With the write lock held and the log empty, the file is current and nothing writes to it.

    Emptying the log also has other connections drop the pages that they remember.
    """
    for _ in range(_TRIES):
        time.sleep(_PAUSE_SECONDS)
        try:
            if empty_log(file):
                file.execute("BEGIN IMMEDIATE")
                if not sqlite_file.log_of(path).stat().st_size:
                    return
                file.rollback()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                raise
    raise sqlite3.OperationalError("the database stayed busy")


def _clear_pages(file: sqlite3.Connection, raw: BinaryIO, first: int) -> None:
    size, count = _pragma(file, "page_size"), _pragma(file, "page_count")
    if count >= _MOST_PAGES or _pragma(file, "auto_vacuum"):
        raise sqlite3.NotSupportedError("this file needs `warbot forget USER_ID --compact`")
    free = _free_pages(raw, size)
    for number in range(first, min(first + _PAGES_AT_ONCE, count + 1)):
        if (at := (number - 1) * size) == _LOCKS_AT:
            continue
        page = _read(raw, at, size)
        for start, end in [(free[number], size)] if number in free else _gaps(page):
            if page.count(0, start, end) < end - start:
                raw.seek(at + start)
                raw.write(bytes(end - start))


def _free_pages(raw: BinaryIO, size: int) -> dict[int, int]:
    """Each one's number, and how many of its bytes are used to list the others."""
    free: dict[int, int] = {}
    trunk = int.from_bytes(_read(raw, _FIRST_TRUNK_AT, 4))
    while trunk:
        page = _read(raw, (trunk - 1) * size, size)
        following, leaves = struct.unpack_from(">II", page)
        free |= dict.fromkeys(struct.unpack_from(f">{leaves}I", page, 8), 0)
        free[trunk], trunk = 8 + 4 * leaves, following
    return free


def _gaps(page: bytes) -> Iterator[tuple[int, int]]:
    """Between a page's list of cells and the cells, and then each block that is free among them."""
    if page[0] in _HEADER_SIZES:
        block, cells, first_cell = struct.unpack_from(">HHH", page, 1)
        yield _HEADER_SIZES[page[0]] + 2 * cells, first_cell or len(page)
        while block:
            following, length = struct.unpack_from(">HH", page, block)
            yield block + 4, block + length
            block = following


def _read(raw: BinaryIO, at: int, size: int) -> bytes:
    raw.seek(at)
    return raw.read(size)


def _pragma(file: sqlite3.Connection, name: str) -> int:
    return int(file.execute(f"PRAGMA {name}").fetchall()[0][0])
