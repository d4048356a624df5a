"""Putting a backup in a database's place."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from bot.storage import backup, migrate
from bot.storage.errors import Unusable
from bot.storage.restore import restore
from cogs.standings.queries import stats
from tests.storage.saves import (
    ALICE,
    BOB,
    GUILD,
    everything,
    files_up_to,
    finished,
    spoil_an_index,
    store_of,
)
from tests.support.databases import prepare
from tests.support.released import FIXTURES


@pytest.fixture(autouse=True)
def _no_bot_to_wait_for(monkeypatch):
    monkeypatch.setattr("bot.storage.restore._RECONNECT_SECONDS", 0)


@pytest.fixture
async def saved(database, store, tmp_path, monkeypatch):
    """A backup and its rows. The database has moved on since, and is closed."""
    monkeypatch.chdir(tmp_path)
    await store.save(finished(ALICE, BOB))
    await backup.back_up(database, file := tmp_path / "monday.db")
    rows = await everything(database)
    await store.save(finished(BOB, ALICE))
    await database.close()
    return file, rows


async def rows_of(database):
    rows = await everything(database)
    await database.close()
    return rows


async def test_the_backup_is_put_back_and_what_it_replaced_is_kept(saved, database, connect):
    (file, rows), later = saved, await rows_of(database)
    original = file.read_bytes()

    kept = await restore(file, database)

    assert await everything(database) == rows != later
    assert await everything(connect(kept)) == later
    assert file.read_bytes() == original
    await store_of(database).save(finished(ALICE, BOB))
    assert (await stats.stats(database, GUILD, ALICE)).streak == 2


@pytest.mark.parametrize("used", [False, True])
async def test_a_released_database_is_put_back_and_then_migrates(
    either_database, connect, tmp_path, monkeypatch, used
):
    monkeypatch.chdir(tmp_path)
    file, database = Path(shutil.copy(FIXTURES / "1.0.0.db", tmp_path)), connect(either_database)
    if used:
        await prepare(database)
        await database.close()

    assert (await restore(file, database) is not None) == used

    assert await migrate.inspect(database) == "0001"
    await prepare(database)
    await prepare(released := connect(file))
    assert await everything(database) == await everything(released)


@pytest.mark.parametrize("fault", ["missing", "empty", "text", "cut short", "foreign", "newer"])
async def test_a_bad_backup_changes_nothing(saved, database, tmp_path, fault):
    (file, _), before = saved, await rows_of(database)
    whole = file.read_bytes()
    if fault == "missing":
        file.unlink()
    elif fault in ("foreign", "newer"):
        change = (
            "DROP TABLE moves"
            if fault == "foreign"
            else "UPDATE alembic_version SET version_num = 'x'"
        )
        with closing(sqlite3.connect(file, isolation_level=None)) as opened:
            opened.execute(change)
    else:
        file.write_bytes({"empty": b"", "text": b"hello" * 99, "cut short": whole[:-9_000]}[fault])

    with pytest.raises(Unusable, match="monday"):
        await restore(file, database)

    assert await everything(database) == before
    assert not [*tmp_path.glob("*.bak"), *tmp_path.glob("*partial*")]


async def test_a_full_disk_changes_nothing(saved, database, tmp_path):
    before = await rows_of(database)
    with files_up_to(40_000), pytest.raises(Unusable, match="Cannot write") as refusal:
        await restore(saved[0], database)
    assert "partial" not in str(refusal.value)
    assert await everything(database) == before
    assert not [*tmp_path.glob("*.bak"), *tmp_path.glob("*partial*")]


async def test_a_row_that_postgres_refuses_half_way_changes_nothing(
    postgres, sqlite, connect, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    await prepare(database := connect(postgres))
    await store_of(database).save(finished(BOB, ALICE))
    await store_of(sqlite).save(finished(ALICE, BOB))
    async with sqlite.write() as connection:
        await connection.exec_driver_sql("UPDATE results SET place = 'first'")
    before = await rows_of(database)
    with pytest.raises(Unusable, match="`results` is damaged"):
        await restore(Path(str(sqlite)), database)
    assert await everything(database) == before


@pytest.mark.parametrize("damaged", [False, True])
async def test_the_log_that_a_kill_left_is_kept_and_not_applied_to_the_backup(
    sqlite, connect, tmp_path, damaged
):
    await backup.back_up(sqlite, file := tmp_path / "monday.db")
    rows = await everything(sqlite)
    await store_of(sqlite).save(finished(ALICE, BOB))
    killed = tmp_path / "killed.db"
    for ending in ("", "-wal", "-shm"):
        shutil.copy(f"{sqlite}{ending}", f"{killed}{ending}")
    if damaged:
        killed.write_bytes(b"?" * 9_000)
    killed.chmod(0o640)

    kept = await restore(file, connect(killed))

    assert killed.stat().st_mode & 0o777 == 0o640
    assert await everything(connect(killed)) == rows
    assert damaged or await everything(connect(kept)) == await everything(sqlite)


async def test_another_programs_file_and_the_backup_itself_are_not_replaced(
    sqlite, connect, tmp_path
):
    await backup.back_up(sqlite, file := tmp_path / "monday.db")
    with closing(sqlite3.connect(other := tmp_path / "shop.db")) as opened:
        opened.execute("CREATE TABLE orders (id)")
    original = other.read_bytes()
    with pytest.raises(Unusable, match="another program"):
        await restore(file, connect(other))
    assert other.read_bytes() == original
    with pytest.raises(Unusable, match="the database itself"):
        await restore(file, connect(file))


async def test_whatever_is_wrong_with_a_file_of_ours_it_is_replaced(sqlite, connect, tmp_path):
    await backup.back_up(sqlite, file := tmp_path / "monday.db")
    rows, whole, broken = await everything(sqlite), file.read_bytes(), tmp_path / "broken.db"
    in_the_schema = whole.index(b"CREATE TABLE results")
    for at in (*range(16, 60, 3), 47, *range(in_the_schema - 14, in_the_schema + 40, 4), None):
        broken.write_bytes(whole if at is None else whole[:at] + b"\xfe" + whole[at + 1 :])
        if at is None:
            with closing(sqlite3.connect(broken, isolation_level=None)) as opened:
                opened.execute("DROP TABLE moves")
        await restore(file, database := connect(broken))
        assert await rows_of(database) == rows


async def test_on_postgres_what_others_have_added_is_left_alone(
    postgres, connect, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    await prepare(database := connect(postgres))
    await backup.back_up(database, file := tmp_path / "monday.db")
    async with database.write() as connection:
        await connection.exec_driver_sql("CREATE TABLE prizes AS SELECT 1")
        await connection.exec_driver_sql("CREATE VIEW winners AS SELECT user_id FROM results")
    await database.close()

    await restore(file, database)
    await database.close()
    with pytest.raises(Unusable, match=r"depend.+new, empty database"):
        await restore(Path(shutil.copy(FIXTURES / "1.0.0.db", tmp_path)), database)

    async with database.read() as connection:
        both = "SELECT count(*) FROM prizes LEFT JOIN winners ON true"
        assert (await connection.exec_driver_sql(both)).scalar() == 1


async def test_a_backups_damaged_index_is_made_again(saved, database):
    file, rows = saved
    spoil_an_index(file)
    await restore(file, database)
    assert await migrate.inspect(database, thorough=True)
    assert await everything(database) == rows


async def test_a_program_that_opens_the_file_meanwhile_stops_it(sqlite, tmp_path, monkeypatch):
    await backup.back_up(sqlite, file := tmp_path / "monday.db")
    await store_of(sqlite).save(finished(ALICE, BOB))
    before, back_up = await rows_of(sqlite), backup.back_up
    holds = (
        "import sqlite3, sys; (db := sqlite3.connect(sys.argv[1])).execute('SELECT * FROM runs')"
    )
    command = [sys.executable, "-c", f"{holds}; print(flush=True); sys.stdin.read()", str(sqlite)]

    with ExitStack() as programs:

        async def back_up_slowly(*arguments):
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            programs.enter_context(subprocess.Popen(command, **pipes)).stdout.readline()
            await back_up(*arguments)

        monkeypatch.setattr(backup, "back_up", back_up_slowly)
        with pytest.raises(Unusable, match="in use"):
            await restore(file, sqlite)
    assert await everything(sqlite) == before
