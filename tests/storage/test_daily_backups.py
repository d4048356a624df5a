"""The folder of daily backups."""

import asyncio
import shutil
from datetime import date
from pathlib import Path

import pytest

from bot.storage import migrate
from bot.storage.daily_backups import DailyBackups
from tests.storage.saves import (
    ALICE,
    BOB,
    everything,
    files_up_to,
    finished,
    spoil_an_index,
    store_of,
)


def days(daily):
    return sorted(int(file.stem[-2:]) for file in daily.folder.glob("*-2027-01-??.db"))


async def take(daily, day):
    return await asyncio.to_thread(daily.take, date(2027, 1, day))


@pytest.fixture
def daily(database, tmp_path):
    return DailyBackups(database.url, tmp_path / "the [backups]", keep=2)


async def test_the_newest_are_kept_and_no_other_file_is_touched(daily, database, store, connect):
    assert daily.last_taken_at() is None
    assert await take(daily, 1) is None
    ours = daily.file_for(date(2020, 1, 1)).name
    others = [daily.folder / name for name in ("monday.db", f"my-{ours}", f"{ours}.gz")]
    for file in others:
        file.write_text("precious")
    left_by_a_kill = daily.folder / f"{ours}.partial-abc"
    left_by_a_kill.mkdir()
    await store.save(finished(ALICE, BOB))

    assert [await take(daily, day) for day in (2, 3)] == [None, None]

    assert days(daily) == [2, 3]
    assert len(list(daily.folder.iterdir())) == 2 + len(others)
    assert all(file.read_text() == "precious" for file in others)
    newest = daily.file_for(date(2027, 1, 3))
    assert daily.last_taken_at() == newest.stat().st_mtime
    assert await everything(connect(newest)) == await everything(database)


async def test_backups_named_by_a_wrong_clock_do_not_push_out_the_new_one(sqlite, tmp_path):
    daily = DailyBackups(sqlite.url, tmp_path / "backups", keep=2)
    for day in (30, 31, 5):
        await take(daily, day)
    assert days(daily) == [5, 31]


async def test_a_disk_that_is_nearly_full_is_left_for_the_moves(daily, monkeypatch):
    await take(daily, 1)
    await take(daily, 2)
    usage = shutil.disk_usage(daily.folder)._replace(free=10 * 2**20)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert "too full" in await take(daily, 3)
    assert days(daily) == [1, 2]


async def test_a_disk_that_fills_up_meanwhile_costs_no_backup_and_keeps_no_part(daily):
    await take(daily, 1)
    await take(daily, 2)
    with files_up_to(40_000):
        assert "Cannot write the backup" in await take(daily, 3)
    assert len(list(daily.folder.iterdir())) == 2
    assert await take(daily, 3) is None
    assert days(daily) == [2, 3]


@pytest.mark.parametrize("unique", ["", "UNIQUE"])
async def test_a_damaged_index_is_made_again_or_else_replaces_no_good_backup(
    sqlite, tmp_path, connect, unique
):
    daily = DailyBackups(sqlite.url, tmp_path / "backups", keep=1)
    await store_of(sqlite).save(finished(ALICE, BOB))
    await take(daily, 1)
    await sqlite.close()
    spoil_an_index(str(sqlite), unique)
    Path(str(sqlite)).chmod(0o440)
    fault = await take(daily, 2)
    if unique:
        assert ("is damaged" in fault, days(daily)) == (True, [1])
    else:
        (file,) = daily.folder.iterdir()
        assert (fault, days(daily), file.stat().st_mode & 0o777) == (None, [2], 0o640)
        assert await migrate.inspect(connect(file), thorough=True)


async def test_a_folder_that_cannot_be_made_is_named(sqlite, tmp_path):
    (tmp_path / "file").touch()
    daily = DailyBackups(sqlite.url, tmp_path / "file" / "backups", keep=1)
    assert f"Cannot use {daily.folder}" in await take(daily, 1)
    assert daily.last_taken_at() is None
