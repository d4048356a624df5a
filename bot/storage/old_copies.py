"""Deleting the copies that the bot made by itself, so that no name stays in one for ever."""

import glob
import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from bot.storage import backup
from bot.storage.daily_backups import ANY_DAY, DailyBackups
from bot.storage.database import Database

_log = logging.getLogger(__name__)
KEPT_DAYS = 30  # The privacy page gives this.
_WHY = ("schema-*", "replaced", "damaged")
_EXPIRES = ".expires-"


def spare_copies(database: Database, ending: str = "") -> list[Path]:
    """The `.bak` files of migrations, restores and repairs."""
    stem = backup.spare_stem(database)
    names = (f"{glob.escape(stem.name)}.{why}-{'[0-9a-f]' * 6}.bak{ending}" for why in _WHY)
    return [file for name in names for file in stem.parent.glob(name)]


def expire(database: Database, daily: DailyBackups, today: date, *earlier_folders: Path) -> None:
    """While backups are on, the newest stays until there is a newer one, however old it is."""
    kept_for, folders = timedelta(max(KEPT_DAYS, daily.keep)), {daily.folder, *earlier_folders}
    days = {
        file: day
        for folder in folders
        for day, file in replace(daily, folder=folder).by_day().items()
    }
    backups = {file: day + kept_for for file, day in days.items() if day <= today}
    # A wrong clock named those that are not dated yet.
    undated = [*filter(backup.is_daily, days.keys() - backups), *spare_copies(database)]
    others = _last_days(undated, today + kept_for)
    if daily.keep and (newest_of := backups or others):
        del newest_of[max(newest_of, key=newest_of.__getitem__)]

    folders.add(backup.spare_stem(database).parent)
    scraps = [*spare_copies(database, "-wal"), *spare_copies(database, "-shm")]
    scraps += [partial for folder in folders for partial in _partial_folders(folder)]
    others |= _last_days(scraps, today + kept_for)
    others |= {file: day for file, day in backups.items() if backup.is_daily(file)}
    for copy, day in others.items():
        if day <= today:
            with _skipping(copy):
                (shutil.rmtree if copy.is_dir() else Path.unlink)(copy)
                _log.info("Deleted %s, which had expired", copy)
    for folder in folders:
        for marker in _found(folder, f"*{_EXPIRES}{ANY_DAY}"):
            with _skipping(marker):
                if not marker.with_suffix("").exists() and not marker.stat().st_size:
                    marker.unlink()


def _last_days(copies: list[Path], if_new: date) -> dict[Path, date]:
    """Each is kept in the name of an empty file beside its copy.

    The copy's own time is by the host's clock, and a restore would undo a note in the database.
    """
    days = {}
    for copy in copies:
        with _skipping(copy):
            markers = copy.parent.glob(f"{glob.escape(copy.name)}{_EXPIRES}{ANY_DAY}")
            if (marker := next(markers, None)) is None:
                (marker := Path(f"{copy}{_EXPIRES}{if_new}")).touch()
            days[copy] = date.fromisoformat(marker.suffix.removeprefix(_EXPIRES))
    return days


def _partial_folders(folder: Path) -> Iterator[Path]:
    for partial in _found(folder, f"*{backup.PARTIAL}{'?' * 8}"):
        with _skipping(partial):
            if partial.is_dir() and all(
                each.name.startswith(("backup", "restored")) for each in partial.iterdir()
            ):
                yield partial


def _found(folder: Path, pattern: str) -> Iterator[Path]:
    with _skipping(folder):
        yield from folder.glob(pattern)


@contextmanager
def _skipping(path: Path) -> Iterator[None]:
    """One that is out of reach must not keep the rest."""
    try:
        yield
    except (OSError, ValueError) as error:
        _log.error("Cannot expire %s: %s", path, error)
