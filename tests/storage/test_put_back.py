"""Putting a backup in a database's place."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.storage import backup, migrate, stats
from bot.storage.errors import Unusable
from bot.storage.put_back import put_back
from tests.storage.saves import ALICE, BOB, GUILD, everything, files_up_to, finished, store_of
from tests.support.released import FIXTURES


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

    kept = await put_back(file, database)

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
        await backup.prepare(database)
        await database.close()

    assert (await put_back(file, database) is not None) == used

    assert await migrate.inspect(database) == "0001"
    await backup.prepare(database)
    await backup.prepare(released := connect(file))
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
        await put_back(file, database)

    assert await everything(database) == before
    assert not [*tmp_path.glob("*.bak"), *tmp_path.glob("*partial*")]


async def test_a_full_disk_changes_nothing(saved, database, tmp_path):
    before = await rows_of(database)
    with files_up_to(40_000), pytest.raises(Unusable, match="Cannot write"):
        await put_back(saved[0], database)
    assert await everything(database) == before
    assert not [*tmp_path.glob("*.bak"), *tmp_path.glob("*partial*")]


async def test_a_row_that_postgres_refuses_half_way_changes_nothing(
    postgres, sqlite, connect, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    await backup.prepare(database := connect(postgres))
    await store_of(database).save(finished(BOB, ALICE))
    await store_of(sqlite).save(finished(ALICE, BOB))
    async with sqlite.write() as connection:
        await connection.exec_driver_sql("UPDATE results SET place = 'first'")
    before = await rows_of(database)
    with pytest.raises(Unusable, match="`results` is damaged"):
        await put_back(Path(str(sqlite)), database)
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

    kept = await put_back(file, connect(killed))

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
        await put_back(file, connect(other))
    assert other.read_bytes() == original
    with pytest.raises(Unusable, match="the database itself"):
        await put_back(file, connect(file))
