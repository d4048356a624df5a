"""The daily backup, as the days go by."""

from pathlib import Path

import pytest

from tests.support.club import open_club

DAY = 86_400


@pytest.fixture
async def club(tmp_path, monkeypatch):
    settings = {"database": str(tmp_path / "war.db"), "pictures": False, "keep_backups": 2}
    async with open_club(monkeypatch, **settings) as club:
        yield club


def backups(club):
    return sorted(Path(club.config.database).parent.glob("backups/*"))


async def test_one_is_taken_each_day_and_a_failed_one_within_the_hour(club, caplog):
    await club.wait(1)
    (first,) = backups(club)
    await club.restart()
    await club.wait(1)
    assert backups(club) == [first]

    folder = first.parent
    away = folder.rename(folder.with_name("away"))
    folder.touch()
    await club.restart(down_for=DAY)
    await club.wait(1)
    assert "backup failed" in caplog.text
    caplog.clear()
    folder.unlink()
    away.rename(folder)
    await club.wait(3_601)
    assert len(backups(club)) == 2

    await club.wait(DAY)
    assert len(backups(club)) == 2
    assert not first.exists()


async def test_one_that_never_ends_is_given_up(club, caplog, monkeypatch, faulty):
    await club.wait(1)
    monkeypatch.setattr("bot.runtime.backups._MOST_SECONDS", 0)
    await club.restart(down_for=DAY)
    await club.wait(1)
    assert "no answer in 0 s" in caplog.text
    assert len(backups(club)) == 1
