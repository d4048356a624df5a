"""A folder with a backup for each day, of which the newest few are kept."""

import asyncio
import glob
import shutil
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from sqlalchemy import URL, func, select

from bot.storage import backup, sqlite_file
from bot.storage.database import Database
from bot.storage.errors import Unavailable, Unusable

IDENTITY = "database id"  # A note that tells its backups from those of one that came before it.
ANY_DAY = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"


@dataclass(frozen=True, slots=True)
class DailyBackups:
    """It touches only files that are named as it names them."""

    url: URL
    folder: Path
    keep: int
    rotates_any: bool = False  # Even files that it did not take, as an admin who sets `keep` asks.

    def file_for(self, day: date) -> Path:
        return self.folder / f"{self._stem}-{day.isoformat()}.db"

    def by_day(self) -> dict[date, Path]:
        found = {}
        with suppress(OSError):
            for file in self._named():
                with suppress(ValueError):
                    found[date.fromisoformat(file.stem[-len("2000-01-01") :])] = file
        return found

    def last_taken_at(self) -> float | None:
        with suppress(OSError):
            return max((file.stat().st_mtime for file in self._named()), default=None)
        return None

    def take(self, day: date) -> str | None:
        """Returns why it failed, if it did. It takes long, and is for a process of its own."""
        try:
            asyncio.run(self._take(self.file_for(day)))
        except OSError as error:
            return f"Cannot use {self.folder}: {error.strerror}."
        except (Unusable, Unavailable) as error:
            return str(error)
        return None

    async def _take(self, file: Path) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for left_by_a_kill in self._named(f"{backup.PARTIAL}*"):
            shutil.rmtree(left_by_a_kill, ignore_errors=True)  # `old_copies` logs what stays.
        async with Database(self.url) as database:
            if not sqlite_file.has_room(self.folder, needed := await _size(database)):
                raise Unusable(f"The disk of {self.folder} is too full for {needed:,} more bytes.")
            await backup.back_up(database, file, daily=True)
        self._rotate(file)

    def _rotate(self, new: Path) -> None:
        """The last backup of each database stays, until `old_copies` finds it too old."""
        files = {file for file in self._named() if self.rotates_any or backup.is_daily(file)}
        backed_up = set()
        # The new one is first, though a wrong clock may have named others after it.
        for place, file in enumerate([new, *sorted(files - {new}, reverse=True)]):
            identity = _identity(file)
            if place >= self.keep and (identity in backed_up or not backup.is_daily(file)):
                with suppress(OSError):
                    file.unlink()
            else:
                backed_up.add(identity)

    def _named(self, ending: str = "") -> list[Path]:
        return list(self.folder.glob(f"{glob.escape(self._stem)}-{ANY_DAY}.db{ending}"))

    @property
    def _stem(self) -> str:
        return Path(self.url.database or "warbot").stem[:80]


def _identity(file: Path) -> str | None:
    try:
        with closing(sqlite_file.open_to_read(file)) as opened:
            row = opened.execute("SELECT value FROM notes WHERE key = ?", [IDENTITY]).fetchone()
    except (sqlite3.Error, UnicodeDecodeError):
        return file.name  # It must not pass for a newer backup of any database.
    return row[0] if row else None


async def _size(database: Database) -> int:
    if database.is_sqlite:
        files = (Path(f"{database}{ending}") for ending in ("", "-wal"))
        return sum(map(sqlite_file.size_of, files))
    async with database.long_read() as connection:
        return int(await connection.scalar(select(func.pg_database_size(func.current_database()))))
