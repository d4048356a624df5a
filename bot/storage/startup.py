"""What a start checks and mends before the database is used."""

import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, closing
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.config import Config
from bot.storage import backup, migrate, restore, sqlite_file
from bot.storage.daily_backups import IDENTITY, DailyBackups
from bot.storage.database import Database, upsert
from bot.storage.errors import Damaged, Unusable, sorted_faults
from bot.storage.old_copies import spare_copies
from bot.storage.schema import notes

_log = logging.getLogger(__name__)


async def prepare(database: Database, config: Config, sealed: bool = False) -> None:
    if not sealed:
        await mend_and_migrate(database, config)
    identity = {"key": IDENTITY, "value": secrets.token_hex(8)}
    await database.commit(lambda connection: upsert(connection, notes, identity, keep_old=True))


async def mend_and_migrate(database: Database, config: Config) -> None:
    try:
        revision = await inspect(database, config)
    except Damaged:
        await _rebuild(database)
        revision = await inspect(database, config)
    await backup.bring_up_to_date(database, revision)


async def inspect(database: Database, config: Config) -> str | None:
    """As `migrate.inspect`, but a database that has been backed up cannot be new."""
    revision = await migrate.inspect(database, thorough=True)
    if revision is None and (newest := _newest_backup(database, config)):
        raise Unusable(
            f"The database {database} is missing or empty, but it has backups. To put the newest "
            f'back, run `warbot restore "{newest}"`. To start with no data, run '
            "`warbot migrate --afresh`."
        )
    return revision


async def start_afresh(database: Database) -> None:
    """Make an empty database where one was lost. Its backups and its log stay until they expire."""
    if database.is_sqlite and sqlite_file.has_lost_its_file(database.file):
        with sorted_faults(), restore.scratch_file(database.file.resolve()) as empty:
            empty.touch()
            restore.replace_file(database, empty, "replaced")
    if await migrate.inspect(database) is not None:
        raise Unusable(f"{database} is not lost, so it was left as it is. Leave out --afresh.")
    await migrate.upgrade(database)


async def try_rebuilding(database: Database) -> None:
    """Raises Damaged if a start could not mend it. Nothing is kept."""
    with TemporaryDirectory() as folder:
        await backup.back_up(database, Path(folder, "rebuilt"))


@asynccontextmanager
async def left_unchanged(database: Database) -> AsyncIterator[None]:
    """The last connection to close folds a log into its file, unless it is a read-only one."""
    with ExitStack() as last:
        if database.is_sqlite and sqlite_file.log_of(database.file).exists():
            reader = last.enter_context(closing(sqlite_file.open_to_read(database.file)))
            reader.execute("PRAGMA schema_version").fetchall()
        async with database:
            yield


async def _rebuild(database: Database) -> None:
    with sorted_faults(), restore.scratch_file(database.file.resolve()) as rebuilt:
        await backup.back_up(database, rebuilt)
        kept = restore.replace_file(database, rebuilt, "damaged")
    _log.warning("%s has been rebuilt from its rows. The damaged file is %s.", database, kept)


async def left_behind(source: Path, config: Config) -> list[Path]:
    """A SQLite file that has been moved from, and the copies of it that no bot expires any more."""
    async with backup.file_database(source) as old:
        folders = {source.resolve().with_name("backups"), config.backups.resolve()}
        daily = (DailyBackups(old.url, folder, 0).by_day().values() for folder in folders)
        return [source, *sorted(chain(*daily, spare_copies(old, "*")))]


def _newest_backup(database: Database, config: Config) -> Path | None:
    if daily := DailyBackups(database.url, config.backups, config.keep_backups).by_day():
        return daily[max(daily)]
    # PostgreSQL's do not say which database they are of.
    spares = filter(sqlite_file.size_of, spare_copies(database) if database.is_sqlite else [])
    return max(spares, key=lambda file: file.stat().st_mtime, default=None)
