"""Deciding whether a database may be opened, and bringing its schema up to date."""

import asyncio
import logging
from contextlib import closing
from pathlib import Path

import sqlalchemy
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from bot.storage import sqlite_file
from bot.storage.database import Database
from bot.storage.errors import Foreign, Unusable, sorted_faults
from bot.storage.schema import metadata

_log = logging.getLogger(__name__)
_SCRIPTS = "bot.storage:migrations"
VERSIONS_TABLE = "alembic_version"
_REVISION = f"SELECT version_num FROM {VERSIONS_TABLE}"
_IN_EVERY_SCHEMA = {"matches", "moves", "results"}
_IN_THE_FIRST = _IN_EVERY_SCHEMA | {"servers", "members", "runs", "notes"}
_COLUMNS = """
    SELECT each.name, columns.name FROM sqlite_master AS each, pragma_table_info(each.name) columns
    WHERE each.type = 'table'
"""
_Columns = set[tuple[str, str]]  # Each with its table's name first.


def _alembic() -> Config:
    config = Config()
    config.set_main_option("script_location", _SCRIPTS)
    return config


def revisions() -> list[str]:
    """Every schema that this release knows, oldest first."""
    scripts = ScriptDirectory.from_config(_alembic()).walk_revisions()
    return [script.revision for script in scripts][::-1]


async def inspect(
    database: Database, *, thorough: bool = False, schema_only: bool = False
) -> str | None:
    """The schema revision, or None for a new database. Refuses, untouched, one we cannot use.

    `thorough` also holds a SQLite file's indexes against its tables. `schema_only` looks for no
    damage, and so takes no longer for a large file.
    """
    if database.is_sqlite:
        if not database.is_open:
            sqlite_file.refuse_stray_log(database.file)
        columns, revision = await asyncio.to_thread(
            _inspect_file, database.file, thorough, schema_only
        )
    else:
        async with database.read() as connection:
            columns, revision = await connection.run_sync(_described)
    tables = {table for table, _ in columns}
    # A revision alone proves nothing: other programs use Alembic too.
    if tables and not (revision and tables >= _IN_EVERY_SCHEMA):
        if revision in revisions() and len(tables & _IN_THE_FIRST) >= len(_IN_THE_FIRST) - 2:
            raise Unusable(f"{database} has lost a table. Restore it from a backup.")
        raise Foreign(f"{database} belongs to another program. Give warbot its own database.")
    if revision is not None and revision not in revisions():
        raise Unusable(f"{database} is from a newer release of warbot. Upgrade warbot to use it.")
    if revision is not None and (lost := _columns_of(revision) - columns):
        table, column = min(lost)
        what = f"a column, `{table}.{column}`" if table in tables else f"a table, `{table}`"
        raise Unusable(f"{database} has lost {what}. Restore it from a backup.")
    return revision


def _columns_of(revision: str) -> _Columns:
    if revision == revisions()[-1]:
        return {(table.name, each.name) for table in metadata.tables.values() for each in table.c}
    with sqlalchemy.create_engine("sqlite://", poolclass=sqlalchemy.NullPool).begin() as in_memory:
        _run_migrations(in_memory, revision)
        return _described(in_memory)[0]


def _described(connection: Connection) -> tuple[_Columns, str | None]:
    tables = sqlalchemy.inspect(connection).get_multi_columns()
    columns = {(table, each["name"]) for (_, table), its in tables.items() for each in its}
    has_revision = (None, VERSIONS_TABLE) in tables
    return columns, connection.exec_driver_sql(_REVISION).scalar() if has_revision else None


def _inspect_file(path: Path, thorough: bool, schema_only: bool) -> tuple[_Columns, str | None]:
    with sorted_faults():
        if not path.exists():
            return set(), None
        with sqlite_file.noticing_damage(path), closing(sqlite_file.open_to_read(path)) as file:
            if not schema_only:
                sqlite_file.check(file, thorough)
            columns = set(file.execute(_COLUMNS))
            has_revision = any(table == VERSIONS_TABLE for table, _ in columns)
            row = file.execute(_REVISION).fetchone() if has_revision else None
    return columns, row[0] if row else None


async def upgrade(database: Database, revision: str = "head") -> None:
    """Migrate in one transaction. Of several processes, one does it and the rest find it done."""
    if database.is_sqlite:
        with sorted_faults():
            database.file.parent.mkdir(parents=True, exist_ok=True)
    async with database.reshape() as connection:
        await connection.run_sync(upgrade_in, revision)


def upgrade_in(connection: Connection, revision: str) -> None:
    """As part of the caller's transaction."""
    before = _revision(connection)
    _run_migrations(connection, revision)
    if (after := _revision(connection)) != before:
        _log.info("The database is now at schema %s", after)


def _run_migrations(connection: Connection, revision: str) -> None:
    config = _alembic()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)


def _revision(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()
