"""With no setting changed, a forgotten name leaves every file, and the bot plays on."""

import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.client import USER_DATA
from bot.storage import backup
from bot.storage.old_copies import KEPT_DAYS
from cogs.privacy.queries import Erasure
from tests.support.club import open_club
from tests.support.databases import prepare
from tests.support.released import FIXTURES

DAY = 86_400
NAME = "Zebedee"


@pytest.fixture
async def club(tmp_path, monkeypatch):
    async with open_club(monkeypatch, database=str(tmp_path / "war.db"), pictures=False) as club:
        yield club


def holds_the_name(file):
    """Read by another process, because closing the file would drop the locks of this one."""
    script = f"import sys; print(b'{NAME}' in open(sys.argv[1], 'rb').read())"
    return subprocess.check_output([sys.executable, "-c", script, file], text=True) == "True\n"


def leave_the_name_in_unused_space(file):
    """In free pages, and between the rows of a table and of its index."""
    file.execute("PRAGMA secure_delete = OFF")
    sizes = random.Random(1).choices([1, 5, 40, 2_000], k=600)
    rows = [(f"{n} {word}", word * size) for n, size in enumerate(sizes) for word in (NAME, "x")]
    file.executemany("INSERT INTO notes VALUES (?, ?)", rows)
    file.commit()
    file.executescript(
        f"DELETE FROM notes WHERE key LIKE '% {NAME}'; PRAGMA secure_delete = ON;"
        "PRAGMA wal_checkpoint(TRUNCATE)"
    )


async def test_a_bak_file_expires_even_with_daily_backups_off(club):
    (spare := backup.spare_name(club.env.bot.database, "replaced")).touch()
    for days, stays in ((0, True), (KEPT_DAYS - 1, True), (1, False)):
        await club.restart(down_for=days * DAY)
        await club.wait(1)
        assert spare.exists() == stays


async def test_a_large_file_is_cleared_within_the_hour_of_each_forgetting(club):
    path, database = Path(club.config.database), club.env.bot.database
    with closing(sqlite3.connect(path)) as file:
        file.executescript("INSERT INTO notes VALUES ('large', hex(zeroblob(9000000)))")
        for _ in range(2):
            leave_the_name_in_unused_space(file)
            await database.erase_deleted()
            assert holds_the_name(path)
            await club.wait(3_601)
            assert not holds_the_name(path)
            file.executescript("DELETE FROM notes WHERE key LIKE '% x'")
        assert file.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@pytest.mark.slow
async def test_while_people_play_it_is_cleared_only_as_the_day_turns(club):
    await club.slash(club.admin, "war-admin settings", close_after=DAY)
    await club.wait(DAY / 2)
    await club.duel()
    path = Path(club.config.database)
    with closing(sqlite3.connect(path)) as file:
        file.executescript("INSERT INTO notes VALUES ('large', hex(zeroblob(9000000)))")
        leave_the_name_in_unused_space(file)
        await club.env.bot.database.erase_deleted()
        for seconds, holds in ((7_200, True), (DAY / 2, False)):
            await club.wait(seconds)
            assert holds_the_name(path) == holds
    await club.both("Play to the end")
    assert club.over


async def test_a_file_is_not_rewritten_until_there_is_room(club, monkeypatch, caplog):
    path = Path(club.config.database)
    with closing(sqlite3.connect(path)) as file:
        file.executescript("INSERT INTO notes VALUES ('large', hex(zeroblob(9000000)))")
        leave_the_name_in_unused_space(file)
    await club.env.bot.database.erase_deleted()
    usage = shutil.disk_usage(path)
    for free, holds in ((60 * 2**20, True), (90 * 2**20, False)):
        monkeypatch.setattr(shutil, "disk_usage", lambda _, free=free: usage._replace(free=free))
        await club.wait(3_601)
        assert holds_the_name(path) == holds
    assert "too full" in caplog.text


@pytest.mark.parametrize("erased", [False, True])
async def test_a_start_rewrites_the_file_only_if_a_kill_came_after_an_erasure(club, erased):
    if erased:
        await Erasure(club.env.bot.database, USER_DATA).erase(club.alice.id, now=0)
    path = Path(club.config.database)
    with closing(sqlite3.connect(path)) as file:
        file.executescript("INSERT INTO notes VALUES ('large', hex(zeroblob(9000000)))")
        leave_the_name_in_unused_space(file)
    await club.restart()
    await club.wait(1)
    assert holds_the_name(path) != erased


async def test_an_older_release_s_file_is_rewritten_as_it_is_migrated(tmp_path):
    path = shutil.copy(FIXTURES / "1.0.0.db", tmp_path / "war.db")
    with closing(sqlite3.connect(path)) as file:
        file.executescript("INSERT INTO notes VALUES ('large', hex(zeroblob(9000000)))")
        leave_the_name_in_unused_space(file)
    async with backup.file_database(path) as database:
        await prepare(database)
    assert not holds_the_name(path)
