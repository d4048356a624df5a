"""What an admin is told, and what is left, when the database is lost, copied over or damaged."""

import shlex
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.storage import migrate
from tests.cli.test_cli import TOKEN, on, play, warbot  # noqa: F401
from tests.storage.saves import ALICE, BOB, everything, finished, spoil_an_index, store_of
from tests.support.released import FIXTURES

# ruff: noqa: F811
DATABASE, LOG = Path("war.db"), Path("war.db-wal")
OPENERS = ("check", "migrate", "run")


@pytest.fixture(autouse=True)
def _a_start_stops_before_discord(warbot, monkeypatch):
    async def login(*_):
        pytest.fail("It started.")

    monkeypatch.setattr("discord.Client.login", login)
    monkeypatch.setattr("bot.cli.run.start_logging", lambda _: None)
    monkeypatch.setattr("bot.storage.restore._RECONNECT_SECONDS", 0)
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)


def files():
    """The -shm file is only an index of the log, which any reader rebuilds."""
    found = (path for path in Path().rglob("*") if path.is_file() and path.name[-3:] != "shm")
    return {path: path.read_bytes() for path in found}


def rows(address="war.db"):
    return on(address, everything)


def sql(file, script):
    with closing(sqlite3.connect(file)) as opened:
        opened.executescript(script)


def kill():
    """One more match is finished, and is only in the log."""

    async def work(database):
        await store_of(database).save(finished(BOB, ALICE))
        return DATABASE.read_bytes(), LOG.read_bytes()

    for path, content in zip((DATABASE, LOG), on("war.db", work), strict=True):
        path.write_bytes(content)


def test_a_lost_database_is_refused_until_the_newest_backup_is_restored(
    warbot, either_database, monkeypatch
):
    played = play("old.db")
    stem = Path(either_database.partition("?")[0]).stem
    monkeypatch.setenv("WARBOT_DATABASE", "old.db")
    for day in (1, 2):
        warbot.says("backup", f"backups/{stem}-2027-01-0{day}.db")
    monkeypatch.setenv("WARBOT_DATABASE", either_database)
    before = files()
    (said,) = {warbot.refuses(command) for command in OPENERS}
    assert "2027-01-02.db" in said
    assert files() == before
    warbot.says(*shlex.split(said.split("`")[1])[1:])
    warbot.says("migrate")
    assert rows(either_database) == played


def test_a_file_of_forgotten_users_is_no_backup(warbot):
    Path("backups").mkdir()
    for name in ("war.db.forgotten", "backups/war.db.forgotten", "backups/war.forgotten"):
        Path(name).touch()
    assert "will be created" in warbot.says("check")


@pytest.mark.parametrize("left", [b"", b"S", None])
@pytest.mark.parametrize("cure", ["restore monday.db", "migrate --afresh"])
def test_a_log_that_has_lost_its_file_is_refused_and_never_deleted(warbot, left, cure):
    played = play("war.db")
    warbot.says("backup", "monday.db")
    kill()
    DATABASE.unlink()
    if left is not None:
        DATABASE.write_bytes(left)
    before = files()
    for command in (*OPENERS, "backup copy.db", "forget 1"):
        assert "its log war.db-wal" in warbot.refuses(*command.split())
        assert files() == before
    warbot.says(*cure.split())
    assert rows()["results"] == (played["results"] if "restore" in cure else set())
    assert [log.read_bytes() for log in Path().glob("*.bak-wal")] == [before[LOG]]


def test_starting_afresh_keeps_the_backups_and_never_empties_a_database(warbot):
    played = play("war.db")
    warbot.says("backup", "backups/war-2027-01-01.db")
    assert "not lost" in warbot.refuses("migrate", "--afresh")
    assert rows() == played
    DATABASE.unlink()
    warbot.says("migrate", "--afresh")
    assert "sound" in warbot.says("check")
    assert rows("backups/war-2027-01-01.db") == played


def test_check_changes_nothing_after_a_kill(warbot):
    play("war.db")
    kill()
    before = files()
    assert "sound" in warbot.says("check")
    assert files() == before


@pytest.mark.parametrize("copy", ["monday.db", "*.bak"])
def test_a_backup_copied_over_the_file_is_not_given_the_old_log(warbot, copy):
    played = play("war.db")
    warbot.says("backup", "monday.db")
    warbot.says("restore", "monday.db")
    kill()
    shutil.copy(backup := next(Path().glob(copy)), DATABASE)
    before = files()
    for command in (*OPENERS, "backup copy.db"):
        assert "`warbot restore FILE`" in warbot.refuses(*command.split())
        assert files() == before
    warbot.says("restore", backup)
    assert rows() == played


def zero_a_sector(name, sector):
    with closing(sqlite3.connect(DATABASE)) as file:
        [(page,)] = file.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name])
    with DATABASE.open("rb+") as file:
        file.seek((page - 1) * 4096 + sector * 512)
        file.write(bytes(512))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda: zero_a_sector("results_by_member", 0),
        lambda: zero_a_sector("results_by_member", 7),
        lambda: zero_a_sector("one_live_match_a_channel", 0),
        lambda: zero_a_sector("sqlite_autoindex_matches_1", 7),
        lambda: spoil_an_index(DATABASE),
    ],
)
def test_a_damaged_index_is_rebuilt_after_a_copy_is_kept(warbot, spoil):
    played = play("war.db")
    spoil()
    before = files()
    assert "rebuilds its indexes" in warbot.says("check")
    assert files() == before
    warbot.says("backup", "copy.db")
    warbot.says("migrate")
    assert "sound" in warbot.says("check")
    assert rows() == rows("copy.db") == played
    (kept,) = Path().glob("war.db.damaged-*.bak")
    assert kept.read_bytes()[100:] == before[DATABASE][100:]


def lose_a_row_quietly():
    with closing(sqlite3.connect(DATABASE)) as file:
        [(page,)] = file.execute("SELECT rootpage FROM sqlite_master WHERE name = 'results'")
    with DATABASE.open("rb+") as file:
        file.seek((page - 1) * 4096 + 3)
        file.write((1).to_bytes(2))


@pytest.mark.parametrize("table", ["results", "moves", "members", "servers", None])
@pytest.mark.parametrize("sector", [0, 7])
def test_a_damaged_table_is_not_passed_off_as_rebuilt(warbot, table, sector):
    play("war.db")
    if table:
        zero_a_sector(table, sector)
    else:
        lose_a_row_quietly()
    before = files()
    for command in (*OPENERS, "backup copy.db"):
        assert "beyond repair" in warbot.refuses(*command.split())
        assert files() == before


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_a_backup_that_lacks_any_table_is_not_restored(warbot, release):
    with closing(sqlite3.connect(shutil.copy(FIXTURES / f"{release}.db", "whole.db"))) as file:
        tables = file.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    for table in {name for (name,) in tables} - {migrate.VERSIONS_TABLE}:
        sql(shutil.copy("whole.db", "monday.db"), f"DROP TABLE {table}")
        assert "has lost a table" in warbot.refuses("restore", "monday.db")
    assert not DATABASE.exists()


@pytest.mark.parametrize(
    ("loss", "named"),
    [("DROP TABLE totals", "`totals`"), ("ALTER TABLE members DROP mu", "`members.mu`")],
)
def test_a_database_that_lacks_a_table_or_column_is_refused(
    warbot, either_database, monkeypatch, loss, named
):
    async def lose(database):
        async with database.write() as connection:
            await connection.exec_driver_sql(loss)

    monkeypatch.setenv("WARBOT_DATABASE", either_database)
    play(either_database)
    on(either_database, lose)
    for command in (*OPENERS, "backup copy.db"):
        assert named in warbot.refuses(*command.split())


@pytest.mark.parametrize("sector", [0, 7])
def test_forgetting_mends_an_index_as_a_start_would(warbot, sector):
    play("war.db")
    zero_a_sector("members_by_user", sector)
    assert "Nothing is kept" in warbot.says("forget", 5)
    assert "sound" in warbot.says("check")


def test_a_plain_copy_beside_a_newer_log_is_told_its_cure(warbot):
    played = play("war.db")
    shutil.copy(DATABASE, "mine.db")

    async def work(database):
        for _ in range(40):
            await store_of(database).save(finished(BOB, ALICE))

    on("war.db", work)
    kill()
    shutil.copy("mine.db", DATABASE)
    before = files()
    for command in (*OPENERS, "backup copy.db", "forget 1"):
        assert "`warbot restore FILE`" in warbot.refuses(*command.split())
        assert files() == before
    warbot.says("restore", "mine.db")
    assert rows() == played


def test_moving_to_another_database_names_the_copies_that_are_left(warbot, postgres, monkeypatch):
    play("war.db")
    left = ["backups/war-2027-01-01.db", "disk/war-2027-01-02.db", "war.db.replaced-abcdef.bak"]
    for name in left:
        warbot.says("backup", name)
    monkeypatch.setenv("WARBOT_DATABASE", postgres)
    monkeypatch.setenv("WARBOT_BACKUP_FOLDER", "disk")
    said = warbot.says("migrate", "--from", "war.db").splitlines()
    named = [Path(line.strip()).resolve() for line in said if line.startswith("  ")]
    assert named == [Path(name).resolve() for name in ("war.db", *left)]
