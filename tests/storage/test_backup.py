"""Backups, restoring one, and the move from SQLite to PostgreSQL."""

import asyncio
from pathlib import Path

import pytest

from bot.storage import backup, copy_tables, migrate, runs, servers
from bot.storage.errors import Unusable
from bot.storage.schema import metadata
from cogs.standings.queries import stats
from tests.storage.saves import ALICE, BOB, GUILD, change, everything, finished, store_of
from tests.support.databases import prepare


def sample(column):
    values = {bool: True, int: 7, float: 0.25, str: "Ω"}
    known = {"guild_id": GUILD, "user_id": ALICE}
    return known.get(column.name, values[column.type.python_type])


async def fill(database):
    """Something in every table."""
    store = store_of(database)
    await store.save(change("LIVE", snapshot="K♠ 🂡 'quoted'", at=1_700_000_000.123456))
    await store.save(finished(ALICE, None))
    for _ in range(3):
        await store.save(finished(ALICE, BOB))
    await servers.save_settings(database, GUILD, "{}")
    await runs.beat(database, "run", 0.1)
    await runs.save_note(database, "commands", "abc")
    async with database.write() as connection:
        for table in metadata.sorted_tables:
            if not (await connection.execute(table.select())).first():
                await connection.execute(table.insert(), {c.name: sample(c) for c in table.c})
    rows = await everything(database)
    assert all(rows.values())
    return rows


async def test_a_backup_is_one_file_that_holds_everything(database, connect, tmp_path):
    rows, file = await fill(database), tmp_path / "new folder" / "copy.db"
    await backup.back_up(database, file)
    assert file.read_bytes()[18:20] == b"\1\1"  # Not in WAL mode, which needs a writable folder.
    copy = connect(file)
    assert await everything(copy) == rows
    assert list(file.parent.iterdir()) == [file]

    await prepare(copy)
    await store_of(copy).save(change("LIVE", 1))
    assert await store_of(copy).lines("LIVE") == ["move 0", "move 1"]


async def test_a_backup_taken_during_play_is_of_one_moment(database, store, connect, tmp_path):
    await store.save(finished(ALICE, BOB))
    copying = asyncio.create_task(backup.back_up(database, tmp_path / "copy.db"))
    while not copying.done():
        await store.save(finished(ALICE, BOB))
    await copying
    rows = await everything(connect(tmp_path / "copy.db"))
    assert len(rows["results"]) == 2 * len(rows["moves"]) == 2 * len(rows["matches"]) > 0


async def test_a_backup_overwrites_nothing_and_names_a_bad_destination(database, tmp_path):
    taken = tmp_path / "taken"
    taken.write_text("precious")
    with pytest.raises(Unusable, match="already exists"):
        await backup.back_up(database, taken)
    for impossible in (taken / "copy.db", tmp_path / ("x" * 300)):
        with pytest.raises(Unusable, match="Cannot write the backup"):
            await backup.back_up(database, impossible)
    assert taken.read_text() == "precious"
    assert not list(tmp_path.glob("*partial*"))


async def test_a_database_that_was_never_started_has_nothing_to_back_up(
    either_database, connect, tmp_path
):
    with pytest.raises(Unusable, match="nothing to back up"):
        await backup.back_up(connect(either_database), tmp_path / "copy.db")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("started_once", [False, True])
async def test_a_moved_database_is_whole_and_its_results_go_on(
    sqlite, either_database, connect, monkeypatch, started_once
):
    monkeypatch.setattr(copy_tables, "_ROWS_AT_ONCE", 3)
    rows, file, target = await fill(sqlite), Path(str(sqlite)), connect(either_database)
    await sqlite.close()
    original = file.read_bytes()
    if started_once:
        await prepare(target)
        await runs.save_note(target, "commands", "other")

    assert await backup.copy_into_empty(file, target) == {name: len(rows[name]) for name in rows}
    assert await everything(target) == rows
    assert file.read_bytes() == original

    await store_of(target).save(finished(BOB, ALICE, match_id="NEXT"))
    after = await stats.stats(target, GUILD, ALICE)
    assert (
        (await stats.recent(target, GUILD, ALICE))[0].outcome,
        after.streak,
        after.best_streak,
    ) == ("loss", 0, 3)


async def test_a_used_database_is_not_copied_into(sqlite, database, store):
    await fill(sqlite)
    await store.save(change("MINE"))
    before = await everything(database)
    with pytest.raises(Unusable, match="already holds"):
        await backup.copy_into_empty(Path(str(sqlite)), database)
    assert await everything(database) == before


async def test_a_copy_that_differs_is_not_kept(sqlite, postgres, connect):
    await fill(sqlite)
    target = connect(postgres)
    await prepare(target)
    async with target.write() as connection:
        await connection.exec_driver_sql("ALTER TABLE members ALTER mu TYPE real")
    with pytest.raises(Unusable, match="`members` differs"):
        await backup.copy_into_empty(Path(str(sqlite)), target)
    assert not any((await everything(target)).values())


@pytest.mark.parametrize("at", [0, 2_000, 4_000])
async def test_a_copy_that_differs_anywhere_in_a_long_text_is_not_kept(
    sqlite, postgres, connect, at
):
    async with sqlite.write() as connection:
        text = "a" * at + "!" + "a" * (4_000 - at)
        await connection.exec_driver_sql("INSERT INTO notes VALUES ('long', ?)", (text,))
    target = connect(postgres)
    await prepare(target)
    async with target.write() as connection:
        await connection.exec_driver_sql(
            "CREATE FUNCTION spoil() RETURNS trigger LANGUAGE plpgsql AS "
            "'BEGIN NEW.value := replace(NEW.value, ''!'', ''a''); RETURN NEW; END'"
        )
        await connection.exec_driver_sql(
            "CREATE TRIGGER spoil BEFORE INSERT ON notes FOR EACH ROW EXECUTE FUNCTION spoil()"
        )
    with pytest.raises(Unusable, match="`notes` differs"):
        await backup.copy_into_empty(Path(str(sqlite)), target)


async def test_a_missing_source_leaves_the_target_alone(either_database, connect, tmp_path):
    target = connect(either_database)
    with pytest.raises(Unusable, match="no file"):
        await backup.copy_into_empty(tmp_path / "missing.db", target)
    assert await migrate.inspect(target) is None
