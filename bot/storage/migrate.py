"""Deciding whether a database may be opened, and bringing its schema up to date."""

import asyncio
import logging
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import sqlalchemy
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from bot.storage.database import Database
from bot.storage.errors import Foreign, Unusable, sorted_faults

_log = logging.getLogger(__name__)
_SCRIPTS = "bot.storage:migrations"
VERSIONS_TABLE = "alembic_version"
_REVISION = f"SELECT version_num FROM {VERSIONS_TABLE}"
_IN_EVERY_SCHEMA = {"matches", "moves", "results"}
_IN_THE_FIRST = _IN_EVERY_SCHEMA | {"servers", "members", "runs", "notes"}
# SQLite gives the last for a header that it cannot make sense of.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
# A value of the wrong type spoils one row, which is dealt with where it is read.
_HARMLESS = re.compile(r"ok$|[\w-]+ value in ")


def _alembic() -> Config:
    config = Config()
    config.set_main_option("script_location", _SCRIPTS)
    return config


def revisions() -> list[str]:
    """Every schema that this release knows, oldest first."""
    scripts = ScriptDirectory.from_config(_alembic()).walk_revisions()
    return [script.revision for script in scripts][::-1]


async def inspect(database: Database, *, thorough: bool = False) -> str | None:
    """The schema revision, or None for a new database. Refuses, untouched, one we cannot use.

    `thorough` also holds a SQLite file's indexes against its tables.
    """
    if database.is_sqlite:
        tables, revision = await asyncio.to_thread(_inspect_file, Path(str(database)), thorough)
    else:
        async with database.read() as connection:
            tables, revision = await connection.run_sync(_inspect_server)
    # A revision alone proves nothing: other programs use Alembic too.
    if tables and not (revision and tables >= _IN_EVERY_SCHEMA):
        if revision in revisions() and len(tables & _IN_THE_FIRST) >= len(_IN_THE_FIRST) - 2:
            raise Unusable(f"{database} has lost a table. Restore it from a backup.")
        raise Foreign(f"{database} belongs to another program. Give warbot its own database.")
    if revision is not None and revision not in revisions():
        raise Unusable(f"{database} is from a newer release of warbot. Upgrade warbot to use it.")
    return revision


def _inspect_server(connection: Connection) -> tuple[set[str], str | None]:
    tables = set(sqlalchemy.inspect(connection).get_table_names())
    return tables, connection.exec_driver_sql(
        _REVISION
    ).scalar() if VERSIONS_TABLE in tables else None


def _inspect_file(path: Path, thorough: bool) -> tuple[set[str], str | None]:
    damaged = Unusable(f"{path} is damaged, or is not a database. Restore it from a backup.")
    check = "integrity_check" if thorough else "quick_check"
    with sorted_faults():
        if not path.exists():
            return set(), None
        try:
            with closing(open_to_read(path)) as file:
                findings = file.execute(f"PRAGMA {check}(1000)").fetchall()
                if not all(_HARMLESS.match(finding) for (finding,) in findings):
                    raise damaged
                tables = {name for (name,) in file.execute("SELECT name FROM sqlite_master")}
                row = file.execute(_REVISION).fetchone() if VERSIONS_TABLE in tables else None
        except UnicodeDecodeError:  # In SQLite's message, which quotes the damage.
            raise damaged from None
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF in _DAMAGE:
                raise damaged from None
            raise
    return tables, row[0] if row else None


def open_to_read(path: Path) -> sqlite3.Connection:
    """On closing, `rw` would fold a log into the file, and `ro` would leave a new one behind."""
    path = path.resolve()
    mode = "ro" if Path(f"{path}-wal").exists() else "rw"
    return sqlite3.connect(f"{path.as_uri()}?mode={mode}", uri=True)


async def upgrade(database: Database, revision: str = "head") -> None:
    """Migrate in one transaction. Of several processes, one does it and the rest find it done."""
    if database.is_sqlite:
        with sorted_faults():
            Path(str(database)).parent.mkdir(parents=True, exist_ok=True)
    async with database.reshape() as connection:
        await connection.run_sync(upgrade_in, revision)


def upgrade_in(connection: Connection, revision: str) -> None:
    """As part of the caller's transaction."""
    before = _revision(connection)
    config = _alembic()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)
    if (after := _revision(connection)) != before:
        _log.info("The database is now at schema %s", after)


def _revision(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()
