"""After a clean stop, a large file is checked in use. Damage is dealt with as at any start."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.storage import backup, scrub_sqlite, seal, sqlite_file
from tests.process.duel import PATIENCE, Duel
from tests.storage.saves import spoil_an_index
from tests.support.databases import prepare
from tests.support.loopback import until


def sql(file, script):
    with closing(sqlite3.connect(file)) as opened:
        opened.executescript(script)


@pytest.fixture
async def database(tmp_path):
    """Large, closed, and where the rig's bots look for it."""
    async with backup.file_database(tmp_path / "warbot.db") as database:
        await prepare(database)
    sql(database.file, "CREATE TABLE padding AS SELECT zeroblob(17e6); DROP TABLE padding")
    return database


async def test_a_sealed_file_is_not_searched_for_damage_and_its_seal_serves_once(
    database, monkeypatch
):
    monkeypatch.setattr(sqlite_file, "check", lambda *_: pytest.fail("It was checked."))
    seal.put_on(database)
    assert [await seal.take_off(database) for _ in range(2)] == [True, False]


@pytest.mark.parametrize(
    "change",
    [
        lambda file: sql(file, "INSERT INTO notes (key, value) VALUES ('by', 'hand')"),
        lambda file: shutil.copy2(file, file.with_name("copy")).replace(file),
        lambda file: sqlite_file.log_of(file).write_bytes(b"left by a kill"),
        lambda file: file.with_name("warbot.db-seal").write_bytes(b"\xff"),
        lambda file: file.unlink(),
    ],
)
async def test_any_change_breaks_the_seal(database, change):
    seal.put_on(database)
    change(database.file)
    assert not await seal.take_off(database)


@pytest.mark.parametrize(
    "script",
    [
        "VACUUM",  # It is then small.
        "UPDATE alembic_version SET version_num = '0003'",
        "UPDATE alembic_version SET version_num = '9999'",
        "DROP TABLE totals",
        f"INSERT INTO notes (key, value) VALUES ('{scrub_sqlite.DUE}', '')",
    ],
)
async def test_a_file_that_is_small_or_needs_any_work_is_checked_first(database, script):
    sql(database.file, script)
    seal.put_on(database)
    assert not await seal.take_off(database)


async def test_a_stop_does_not_wait_for_the_check(database, monkeypatch):
    for_ever = "WITH n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n"
    monkeypatch.setattr(sqlite_file, "check", lambda file, **_: file.execute(for_ever))
    check = asyncio.create_task(seal.check_in_use(database.file))
    await asyncio.sleep(0)
    check.cancel()
    await asyncio.wait([check], timeout=PATIENCE)
    assert check.cancelled()


async def test_a_clean_stop_seals_it_and_a_kill_does_not(rig, ledger, database):
    bot = await rig.start()
    duel = await Duel.deal(rig, ledger)
    assert await bot.terminate() == 0
    assert "found no damage" not in bot.output

    await bot.start()
    await until(lambda: "found no damage" in bot.output, PATIENCE, "the check")
    await duel.flip()
    await bot.kill()
    assert not await seal.take_off(database)
    assert "Traceback" not in bot.output


async def test_an_index_that_decayed_under_its_seal_is_rebuilt_and_play_goes_on(
    rig, ledger, database
):
    bot = await rig.start()
    await (await Duel.deal(rig, ledger)).finish()
    duel = await Duel.deal(rig, ledger)
    await bot.terminate()
    spoil_an_index(database.file)
    seal.put_on(database)

    bot.spawn()
    await until(lambda: bot.output.count("Logged in as") == 3, 2 * PATIENCE, "a second start")
    await bot.ready()
    await duel.flip()
    assert "rebuilt from its rows" in bot.output
    assert "Traceback" not in bot.output
    assert len(list(database.file.parent.glob("warbot.db.damaged-*.bak"))) == 1


@pytest.mark.parametrize("table", ["matches", "members"])  # A start reads only the first.
async def test_a_table_that_decayed_under_its_seal_stops_the_bot(rig, ledger, database, table):
    bot = await rig.start()
    await (await Duel.deal(rig, ledger)).finish()
    await Duel.deal(rig, ledger)
    await bot.terminate()
    with closing(sqlite3.connect(database.file)) as file:
        [(page,)] = file.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table])
    with database.file.open("rb+") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(512))
    seal.put_on(database)

    assert await bot.spawn().exited(2 * PATIENCE) == 1
    assert "checks it first" in bot.output
    assert "beyond repair" in bot.output.splitlines()[-1]
    assert not await seal.take_off(database)
