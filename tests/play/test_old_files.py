"""With no setting changed, a forgotten name leaves every file, and the bot plays on."""

import random
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

from bot.storage import backup, unused_space
from bot.storage.old_copies import KEPT_DAYS
from tests.support.club import open_club

DAY = 86_400
NAME = "Zebedee"
CLEAR = """
import pathlib, sys
from bot.storage import unused_space
unused_space._PAGES_AT_ONCE, unused_space._PAUSE_SECONDS = 16, 0.005
sys.exit(unused_space.clear(pathlib.Path(sys.argv[1])))
"""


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
            assert not await unused_space.is_due(database)
            file.executescript("DELETE FROM notes WHERE key LIKE '% x'")
        assert file.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


async def test_clearing_changes_no_row_while_another_process_writes(club):
    with closing(sqlite3.connect(path := club.config.database, timeout=60)) as file:
        leave_the_name_in_unused_space(file)
        query = "SELECT * FROM notes WHERE key LIKE '% x'"
        expected, chance = dict(file.execute(query)), random.Random(2)
        with subprocess.Popen([sys.executable, "-c", CLEAR, path]) as clearing:
            while clearing.poll() is None:
                key = f"{chance.randrange(700)} x"
                expected[key] = "y" * chance.choice([1, 300, 9_000])
                file.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", [key, expected[key]])
                file.commit()
                with suppress(subprocess.TimeoutExpired):
                    clearing.wait(0.002)
        assert clearing.returncode == 0
        assert dict(file.execute(query)) == expected
        assert file.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        file.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    assert not holds_the_name(path)
