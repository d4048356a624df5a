"""The bot deletes the backups that it took, wherever it left them, and none of the admin's."""

import asyncio
import shutil
from datetime import date

import pytest

from bot.config import Config
from bot.storage import backup
from bot.storage.daily_backups import DailyBackups
from tests.support.club import open_club

DAY = 86_400


@pytest.mark.parametrize(("settings", "left"), [({}, 10), ({"keep_backups": 7}, 6)])
async def test_the_admin_s_own_rotate_only_if_they_set_how_many_to_keep(
    tmp_path, monkeypatch, settings, left
):
    config = Config(database=str(tmp_path / "war.db"), pictures=False, **settings)
    monkeypatch.setattr("tests.support.club.Config", lambda **_: config)
    own = [config.backups / f"war-2001-01-{day}.db" for day in range(10, 20)]
    async with open_club(monkeypatch, database=config.database) as club:
        await club.wait(1)
        (daily,) = config.backups.glob("*.db")
        await backup.back_up(club.env.bot.database, own[0])
        for file in own[1:]:
            shutil.copy(daily, file)
        daily.unlink()
        await club.wait(3_601)
        assert daily.exists()
        assert [file for file in own if file.exists()] == own[-left:]


async def test_a_backup_by_hand_takes_over_the_name_of_the_day_for_good(tmp_path, monkeypatch):
    async with open_club(monkeypatch, database=str(tmp_path / "war.db"), pictures=False) as club:
        daily = DailyBackups(club.config.database_url, club.config.backups, keep=1)
        first, second = date(2001, 1, 1), date(2001, 1, 2)
        await asyncio.to_thread(daily.take, first)
        await backup.back_up(club.env.bot.database, daily.file_for(first))
        await asyncio.to_thread(daily.take, second)
        await club.restart()
        await club.wait(1)
        assert list(daily.by_day()) == [first]


async def test_those_in_the_default_folder_expire_after_another_is_chosen(tmp_path, monkeypatch):
    settings = {"keep_backups": 2, "backup_folder": str(tmp_path / "disk"), "pictures": False}
    async with open_club(monkeypatch, database=str(tmp_path / "war.db"), **settings) as club:
        await club.wait(1)
        (taken,) = club.config.backups.glob("*.db")
        (tmp_path / "backups").mkdir()
        stranded = taken.rename(tmp_path / "backups" / taken.name)
        for days, stays in ((29, True), (1, False)):
            await club.restart(down_for=days * DAY)
            await club.wait(1)
            assert stranded.exists() == stays
