"""Every copy that the bot makes by itself goes in the end, but never the only backup."""

import asyncio
import os
import shutil
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pytest

from bot.config import Config
from bot.storage import backup, old_copies, startup
from bot.storage.daily_backups import DailyBackups
from bot.storage.old_copies import KEPT_DAYS


def day(number):
    return date(2027, 1, 1) + timedelta(number)


@pytest.fixture
def daily(database, tmp_path):
    database.folder = tmp_path
    (tmp_path / "backups").mkdir()
    return DailyBackups(database.url, tmp_path / "backups", keep=2)


def made(*paths):
    for path in paths:
        path.parent.mkdir(exist_ok=True)
        path.write_text("a name")
        os.utime(path, (0, 0))  # The host's clock was wrong.
    return paths


async def taken(daily, *days):
    for each in days:
        assert await asyncio.to_thread(replace(daily, keep=99).take, day(each)) is None
    return [daily.file_for(day(each)) for each in days]


async def test_each_kind_of_copy_goes_on_its_day_and_nothing_else_does(database, daily, tmp_path):
    spares = [backup.spare_name(database, why) for why in ("schema-0001", "replaced", "damaged")]
    ours = made(
        *spares,
        Path(f"{spares[1]}-wal"),
        tmp_path / "war.db.partial-abcd_123" / "restored",
        daily.folder / "monday.db.partial-abcd_123" / "backup-journal",
    )
    *ours, newest = *ours, *await taken(daily, 0, 9_000, 1)
    theirs = made(
        Path(f"{backup.spare_stem(database)}.bak"),
        Path(f"{backup.spare_stem(database)}.forgotten"),
        daily.folder / "war.db.forgotten",
        daily.folder / "monday.db",
        tmp_path / "film.partial-abcd_123" / "reel",
        daily.file_for(day(-90)),
        daily.file_for(day(9_001)),
    )
    theirs += (newest,)
    for today in (0, KEPT_DAYS - 1):
        old_copies.expire(database, daily, day(today))
        assert all(path.exists() for path in ours)
    old_copies.expire(database, daily, day(KEPT_DAYS))
    assert [path for path in (*ours, *theirs) if path.exists()] == list(theirs)
    assert not [*tmp_path.rglob("*.db.partial-*")]
    assert all(marker.with_suffix("").exists() for marker in tmp_path.rglob("*.expires-*"))


@pytest.mark.parametrize(("keep", "left"), [(0, []), (2, [5]), (90, [0, 5])])
async def test_the_newest_backup_outlasts_failures_and_a_longer_setting_holds(
    database, daily, keep, left
):
    daily = DailyBackups(daily.url, daily.folder, keep)
    await taken(daily, 0, 5)
    old_copies.expire(database, daily, day(80))
    assert sorted(daily.by_day()) == [day(each) for each in left]


async def test_a_bak_file_stays_while_it_is_the_only_backup(database, daily):
    (spare,) = made(backup.spare_name(database, "schema-0001"))
    for today in (0, 80):
        old_copies.expire(database, daily, day(today))
    assert spare.exists()


async def test_rotation_keeps_the_last_backup_of_another_database_until_it_expires(
    database, daily, either_database
):
    config = Config(database=either_database)
    for today in range(6):
        if today == 2:  # All that tells a database that was started afresh from the old one.
            async with database.write() as connection:
                await connection.exec_driver_sql("DELETE FROM notes")
        await startup.prepare(database, config)
        assert await asyncio.to_thread(daily.take, day(today)) is None
    assert sorted(daily.by_day()) == [day(1), day(4), day(5)]
    old_copies.expire(database, daily, day(1 + KEPT_DAYS))
    assert sorted(daily.by_day()) == [day(4), day(5)]


@pytest.mark.parametrize(
    ("settings", "kept"),
    [
        ({}, 7),
        ({"keep_backups": 0}, 0),
        ({"database": "postgresql://db.example/war"}, 0),
        ({"database": "postgresql://db.example/war", "keep_backups": 3}, 3),
    ],
)
def test_sqlite_has_a_week_of_backups_unless_told_otherwise(settings, kept):
    assert Config(**settings).keep_backups == kept


async def test_the_bot_s_last_backup_goes_once_the_admin_s_own_are_newer(database, daily):
    await taken(daily, 0)
    await backup.back_up(database, daily.file_for(day(1)))
    old_copies.expire(database, daily, day(80))
    assert list(daily.by_day()) == [day(1)]


@pytest.mark.parametrize("call", ["iterdir", "is_dir", "touch", "rmtree", "glob"])
async def test_a_copy_that_is_out_of_reach_keeps_no_other(
    database, daily, monkeypatch, caplog, call
):
    old, _ = await taken(daily, 0, 1)
    locked, other = made(
        *(daily.folder / f"{name}.partial-abcd_123" / "backup" for name in ("locked", "other"))
    )
    owner = shutil if call == "rmtree" else Path
    allowed = getattr(owner, call)

    def refusing(path, *more, **options):  # Root, who may run the tests, is refused nothing.
        if "locked" in f"{path.name}{more}":
            raise PermissionError(13, "Permission denied")
        return allowed(path, *more, **options)

    with monkeypatch.context() as patch:
        patch.setattr(owner, call, refusing)
        for today in (1, 80):
            old_copies.expire(database, daily, day(today))
    assert [each.exists() for each in (locked, other, old)] == [True, False, False]
    assert f"Cannot expire {locked.parent}" in caplog.text
