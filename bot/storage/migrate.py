"""Deciding whether a database may be opened, and bringing its schema up to date."""

import asyncio
import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from bot.storage.database import Database
from bot.storage.errors import Unusable, sorted_faults

_log = logging.getLogger(__name__)
_SCRIPTS = "bot.storage:migrations"
_POSTGRES_LOCK = int.from_bytes(b"warbot")


def _alembic() -> Config:
    config = Config()
    config.set_main_option("script_location", _SCRIPTS)
    return config


def revisions() -> list[str]:
    """Every schema that this release knows, oldest first."""
    scripts = ScriptDirectory.from_config(_alembic()).walk_revisions()
    return [script.revision for script in scripts][::-1]


async def inspect(database: Database) -> str | None:
    """The schema revision, or None for a new database. Refuses, untouched, one we cannot use."""
    if database.is_sqlite:
        revision = await asyncio.to_thread(_inspect_file, Path(str(database)))
    else:
        async with database.read() as connection:
            revision = await connection.run_sync(_revision)
    if revision is not None and revision not in revisions():
        raise Unusable(f"{database} is from a newer release of warbot. Upgrade warbot to use it.")
    return revision


def _inspect_file(path: Path) -> str | None:
    if not path.exists():
        return None
    damaged = Unusable(f"{path} is damaged, or is not a database. Restore it from a backup.")
    with sorted_faults(), closing(open_read_only(path)) as file:
        try:
            if file.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise damaged
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise damaged from None
            raise
        tables = {name for (name,) in file.execute("SELECT name FROM sqlite_master")}
        if "alembic_version" in tables:
            for (revision,) in file.execute("SELECT version_num FROM alembic_version"):
                return str(revision)
        if tables:
            raise Unusable(f"{path} belongs to another program. Set `database` to a new file.")
    return None


def open_read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)


async def upgrade(database: Database, revision: str = "head") -> None:
    """Migrate in one transaction. Of several processes, one does it and the rest find it done."""
    if database.is_sqlite:
        with sorted_faults():
            Path(str(database)).parent.mkdir(parents=True, exist_ok=True)
    async with database.write() as connection:
        if not database.is_sqlite:
            await connection.execute(select(func.pg_advisory_xact_lock(_POSTGRES_LOCK)))
        await connection.run_sync(_upgrade, revision)


def _upgrade(connection: Connection, revision: str) -> None:
    before = _revision(connection)
    config = _alembic()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)
    if (after := _revision(connection)) != before:
        _log.info("The database is now at schema %s", after)


def _revision(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()
