"""Deleting the copies that the bot made by itself, so that no name stays in one for ever."""

import glob
import logging
import shutil
from collections.abc import Iterator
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


def expire(database: Database, daily: DailyBackups, today: date) -> None:
    """While backups are on, the newest stays until there is a newer one, however old it is."""
    kept_for = timedelta(max(KEPT_DAYS, daily.keep))
    by_day = daily.by_day()
    backups = {file: day + kept_for for day, file in by_day.items() if day <= today}
    # A wrong clock named those that are not dated yet.
    undated = [*(file for day, file in by_day.items() if day > today), *spare_copies(database)]
    others = {file: _last_day(file, today + kept_for) for file in undated}
    if daily.keep and (newest_of := backups or others):
        del newest_of[max(newest_of, key=newest_of.__getitem__)]

    folders = {daily.folder, backup.spare_stem(database).parent}
    scraps = [*spare_copies(database, "-wal"), *spare_copies(database, "-shm")]
    scraps += [partial for folder in folders for partial in _partial_folders(folder)]
    others |= {scrap: _last_day(scrap, today + kept_for) for scrap in scraps}
    for copy, day in (backups | others).items():
        if day <= today:
            _delete(copy)
    for folder in folders:
        for marker in folder.glob(f"*{_EXPIRES}{ANY_DAY}"):
            if not marker.with_suffix("").exists() and not marker.stat().st_size:
                marker.unlink()


def _last_day(copy: Path, if_new: date) -> date:
    """Kept in the name of an empty file beside it.

    The copy's own time is by the host's clock, and a restore would undo a note in the database.
    """
    for marker in copy.parent.glob(f"{glob.escape(copy.name)}{_EXPIRES}{ANY_DAY}"):
        return date.fromisoformat(marker.suffix.removeprefix(_EXPIRES))
    Path(f"{copy}{_EXPIRES}{if_new}").touch()
    return if_new


def _partial_folders(folder: Path) -> Iterator[Path]:
    for partial in folder.glob(f"*{backup.PARTIAL}{'?' * 8}"):
        if partial.is_dir() and all(
            each.name.startswith(("backup", "restored")) for each in partial.iterdir()
        ):
            yield partial


def _delete(copy: Path) -> None:
    try:
        if copy.is_dir():
            shutil.rmtree(copy)
        else:
            copy.unlink()
    except OSError as error:
        _log.error("%s has expired, but cannot be deleted: %s", copy, error.strerror)
    else:
        _log.info("Deleted %s, which had expired", copy)
