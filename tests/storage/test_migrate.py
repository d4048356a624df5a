"""Which databases are opened, and how they are brought up to date."""

import asyncio
import shutil
import sqlite3
import sys
from asyncio.subprocess import PIPE
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import event, exc

from bot.storage import backup, migrate, runs
from bot.storage.database import Shards
from bot.storage.errors import Overtaken, Unusable
from bot.storage.schema import metadata
from tests.storage.saves import ALICE, BOB, change, everything, finished, store_of
from tests.support.databases import prepare

TRIAL = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "trial", "{head}"

def upgrade():
    op.add_column("notes", sa.Column("trial", sa.Text))
    op.create_table("trials", sa.Column("id", sa.Text, primary_key=True))
    {then}
"""


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Adds a revision to a copy of the migrations, and returns the one before it."""

    def release(then="pass"):
        head, scripts = migrate.revisions()[-1], tmp_path / "migrations"
        shutil.copytree(Path(migrate.__file__).with_name("migrations"), scripts)
        (scripts / "versions/trial.py").write_text(TRIAL.format(head=head, then=then))
        monkeypatch.setattr(migrate, "_SCRIPTS", str(scripts))
        monkeypatch.chdir(tmp_path)
        return head

    return release


async def execute(database, *statements):
    async with database.write() as connection:
        for statement in statements:
            await connection.exec_driver_sql(statement)


def described(connection):
    """Alembic's comparison leaves out keys and the conditions of indexes; this does not."""
    found = sqlalchemy.inspect(connection)
    return {
        table: (
            [(c["name"], str(c["type"]), c["nullable"]) for c in found.get_columns(table)],
            found.get_pk_constraint(table),
            found.get_foreign_keys(table),
            found.get_unique_constraints(table),
            [
                index | {"dialect_options": list(map(str, index["dialect_options"].values()))}
                for index in found.get_indexes(table)
            ],
        )
        for table in found.get_table_names()
    }


async def test_the_migrations_yield_exactly_the_schema(database):
    def compare(connection):
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        migrated = described(connection)
        metadata.drop_all(connection)
        metadata.create_all(connection)
        assert migrated == described(connection)

    async with database.write() as connection:
        await connection.run_sync(compare)


async def test_start_up_reads_neither_history_nor_the_matches_that_are_not_awake(sqlite):
    asked = []

    def note(connection, cursor, statement, parameters, *_):
        if "matches" in statement:
            asked.append((statement, parameters))

    for engine in (sqlite._reader, sqlite._writer):
        event.listen(engine.sync_engine, "before_cursor_execute", note)
    store = store_of(sqlite)
    await store.holds_newer()
    await runs.take_over(sqlite, "run", Shards(), 0)
    assert [saved async for saved in store.live(Shards(2, [0]))] == []
    await store.live_in(1)
    assert len(asked) == 5
    awake = "live_matches (rests_until=? AND channel_id>?)"
    indexes = ["INDEX live_matches", awake, awake, awake, "one_live_match_a_channel"]
    with closing(sqlite3.connect(str(sqlite))) as file:
        for (statement, parameters), index in zip(asked, indexes, strict=True):
            plan = file.execute(f"EXPLAIN QUERY PLAN {statement}", parameters).fetchall()
            assert index in str(plan), plan


async def test_the_first_start_makes_the_file_and_its_folders_and_no_backup(tmp_path, connect):
    file = tmp_path / "é #1?" / "100% war.db"
    database = connect(file)
    assert await migrate.inspect(database) is None
    assert not file.parent.exists()
    for _ in range(2):
        await prepare(database)
    await database.close()
    assert await migrate.inspect(database) == migrate.revisions()[-1]
    assert list(file.parent.iterdir()) == [file]


def with_sql(script):
    def spoil(file):
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript(script)

    return spoil


def overwrite_a_page(file):
    whole = file.read_bytes()
    file.write_bytes(whole[:-4096] + b"\xff" * 4096)


def another_programs(file):
    file.unlink()
    with_sql("CREATE TABLE recipes (name)")(file)


def newer_and_killed(file):
    """Its last commit is only in the write-ahead log."""
    log = Path(f"{file}-wal")
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript("UPDATE alembic_version SET version_num = '9999'")
        left = {path: path.read_bytes() for path in (file, log)}
    for path, content in left.items():
        path.write_bytes(content)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda file: file.write_text("token = 'not a database'\n" * 9), "damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:10_000]), "damaged"),
        (overwrite_a_page, "damaged"),
        (another_programs, "another program"),
        (with_sql("DROP TABLE moves; DROP TABLE results"), "lost a table"),
        (with_sql("DROP TABLE moves; DROP TABLE results; DROP TABLE runs"), "another program"),
        (with_sql("UPDATE alembic_version SET version_num = '9999'"), "newer release"),
        (newer_and_killed, "newer release"),
    ],
)
async def test_a_file_we_cannot_use_is_refused_and_left_untouched(sqlite, spoil, reason):
    await store_of(sqlite).save(finished(ALICE, BOB))
    await sqlite.close()
    file = Path(str(sqlite))
    spoil(file)

    def folder():  # The -shm file is only an index of the log, which any reader rebuilds.
        return {
            path: path.read_bytes() for path in file.parent.glob("*") if path.name[-3:] != "shm"
        }

    before = folder()
    with pytest.raises(Unusable, match=reason):
        await prepare(sqlite)
    await sqlite.close()
    assert folder() == before


@pytest.mark.parametrize("revision", [None, "0001", "3f2a"])
async def test_another_programs_database_is_refused_even_if_it_uses_alembic(
    either_database, connect, revision
):
    database = connect(either_database)
    await execute(database, "CREATE TABLE servers (name text)")
    if revision:
        await execute(database, f"CREATE TABLE alembic_version AS SELECT '{revision}' version_num")
    with pytest.raises(Unusable, match="another program"):
        await prepare(database)
    async with database.read() as connection:
        assert set(await connection.run_sync(described)) <= {"servers", "alembic_version"}


async def test_a_newer_schema_is_refused(database):
    await execute(database, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Unusable, match="newer release"):
        await prepare(database)


STARTER = """
import asyncio, sys
from bot.storage.database import Database
from tests.storage.saves import change, store_of, url
from tests.support.databases import prepare

async def start(address, name):
    database = Database(url(address))
    try:
        print("ready", flush=True)
        input()
        await prepare(database)
        await store_of(database).save(change(name))
    finally:
        await database.close()

asyncio.run(start(*sys.argv[1:]))
"""


@pytest.mark.slow
async def test_several_processes_can_migrate_at_once(either_database, connect, pytestconfig):
    processes = [
        await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", STARTER, either_database, name),
            cwd=pytestconfig.rootpath,
            stdin=PIPE,
            stdout=PIPE,
        )
        for name in "ABC"
    ]
    for process in processes:
        await process.stdout.readline()
    await asyncio.gather(*(process.communicate(b"go\n") for process in processes))
    assert [process.returncode for process in processes] == [0, 0, 0]
    assert len((await everything(connect(either_database)))["matches"]) == 3


async def test_a_new_file_is_switched_to_wal_once_another_process_lets_go(tmp_path, connect):
    database = connect(tmp_path / "war.db")
    with closing(sqlite3.connect(str(database))) as other:
        other.execute("BEGIN IMMEDIATE")
        asyncio.get_running_loop().call_later(0.3, other.rollback)
        await prepare(database)
    assert await migrate.inspect(database) == migrate.revisions()[-1]


async def test_a_backup_precedes_a_migration(database, store, next_release, connect, tmp_path):
    await store.save(change("A"))
    await store.save(finished(ALICE, BOB))
    before, old = await everything(database), next_release()
    for _ in range(2):
        await prepare(database)
    assert await migrate.inspect(database) == "trial"
    assert await everything(database) == before
    (kept,) = tmp_path.glob(f"*.schema-{old}-*.bak")
    assert await migrate.inspect(connect(kept)) == old
    assert await everything(connect(kept)) == before


async def test_a_migration_that_fails_changes_nothing(database, next_release):
    async with database.read() as connection:
        before = await connection.run_sync(described)
    old = next_release(then="op.execute('DROP TABLE nowhere')")
    with pytest.raises(exc.DBAPIError):
        await prepare(database)
    assert await migrate.inspect(database) == old
    async with database.read() as connection:
        assert await connection.run_sync(described) == before


async def test_a_migration_that_rebuilds_a_table_keeps_the_rows_that_refer_to_it(
    database, store, next_release
):
    await store.save(finished(ALICE, BOB))
    before = await everything(database)
    rebuild = "batch.alter_column('run_id', nullable=True)"
    next_release(then=f"with op.batch_alter_table('matches') as batch: {rebuild}")
    await prepare(database)
    assert await everything(database) == before
    with pytest.raises(Overtaken):  # Foreign keys are enforced again.
        await store.save(change("GONE", 1))


async def test_a_copy_takes_in_the_tables_of_later_releases(
    sqlite, next_release, connect, tmp_path
):
    next_release(then="op.execute(\"INSERT INTO trials VALUES ('kept')\")")
    await prepare(sqlite)
    counts = await backup.copy_into_empty(Path(str(sqlite)), connect(tmp_path / "copy.db"))
    assert counts["trials"] == 1
