"""No restore brings back someone who has been forgotten, or costs them what they played since."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.cli.test_cli import ROOT, Warbot, on, play
from tests.storage.saves import ALICE, BOB, CAROL, everything, finished, store_of


@pytest.fixture
def warbot(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DATABASE_URL", raising=False)
    monkeypatch.setattr("cogs.privacy.requests._WAITS", 1)
    monkeypatch.setattr("bot.storage.restore._RECONNECT_SECONDS", 0)
    return Warbot(monkeypatch, capsys)


@pytest.fixture
def address(either_database, warbot, monkeypatch):
    """Alice has been forgotten since `before.db` was taken."""
    monkeypatch.setenv("WARBOT_DATABASE", either_database)
    Path("backups").mkdir()
    play(either_database)
    warbot.says("backup", "before.db")
    warbot.says("forget", ALICE)
    return either_database


def held(address):
    rows = str(on(address, everything))
    return {user for user in (ALICE, BOB) if str(user) in rows}


def play_again(address):
    on(address, lambda database: store_of(database).save(finished(ALICE, BOB)))


def test_a_restore_forgets_them_again_from_files_that_name_nobody(warbot, address):
    files = list(Path().glob("**/*.forgotten"))
    assert sorted(str(file.parent) for file in files) == [".", "backups"]
    assert not any(str(ALICE) in file.read_text() for file in files)
    assert "forgotten again: 1" in warbot.says("restore", "before.db")
    assert held(address) == {BOB}


def test_the_database_that_is_replaced_is_enough_without_the_files(warbot, address):
    for file in list(Path().glob("**/*.forgotten")):
        file.unlink()
    warbot.says("restore", "before.db")
    assert held(address) == {BOB}


def test_the_backups_folder_is_enough_on_a_new_host(warbot, address, monkeypatch, tmp_path):
    shutil.move("before.db", "backups")
    (tmp_path / "new").mkdir()
    monkeypatch.chdir("new")
    monkeypatch.setenv("WARBOT_DATABASE", new := str(tmp_path / "new" / "other.db"))
    warbot.says("restore", "../backups/before.db")
    assert held(new) == {BOB}


def test_what_they_played_since_is_kept_until_they_are_forgotten_once_more(warbot, address):
    warbot.says("restore", "before.db")
    play_again(address)
    warbot.says("backup", "after.db")
    assert "forgotten" not in warbot.says("restore", "after.db")
    assert held(address) == {ALICE, BOB}
    warbot.says("forget", ALICE)
    warbot.says("restore", "after.db")
    assert held(address) == {BOB}


def test_a_backup_that_never_knew_them_does_not_cost_them_later_matches(warbot, address):
    warbot.says("backup", "without.db")
    warbot.says("forget", ALICE)
    warbot.says("restore", "without.db")
    play_again(address)
    warbot.says("forget", 5)
    assert held(address) == {ALICE, BOB}


def test_another_bot_in_the_same_folder_forgets_only_its_own(warbot, monkeypatch):
    for name, user in (("one.db", 5), ("two.db", 5), ("two.db", ALICE), ("one.db", 5)):
        if not Path(name).exists():
            play(name)
        monkeypatch.setenv("WARBOT_DATABASE", name)
        warbot.says("forget", user)
        if user == 5:  # As if both had only been started so far.
            Path(name).with_suffix(".forgotten").unlink()
    assert (held("one.db"), held("two.db")) == ({ALICE, BOB}, {BOB})


def test_a_torn_or_damaged_file_loses_no_other_receipt(warbot, monkeypatch):
    play("war.db")
    warbot.says("backup", "before.db")
    Path("war.forgotten").write_bytes(b"\xff\x00\nforgotten 12ab")
    warbot.says("forget", ALICE)
    Path("war.db").unlink()
    warbot.says("restore", "before.db")
    assert held("war.db") == {BOB}


def test_a_seat_in_a_restored_match_is_left_for_the_bot_to_take(warbot, address):
    warbot.says("forget", CAROL)
    warbot.says("restore", "before.db")
    assert any(f"forget {CAROL} " in key for key, _ in on(address, everything)["notes"])


@pytest.mark.parametrize("release", sorted(ROOT.glob("tests/fixtures/*.db")), ids=lambda f: f.stem)
def test_a_backup_of_any_release_forgets_them_too(warbot, address, release):
    shutil.copy(release, "old.db")
    with closing(sqlite3.connect("old.db")) as old:
        users = dict(old.execute("SELECT name, user_id FROM members"))
        crowned = any('"champions" VALUES' in row for row in old.iterdump())  # She is, if anyone.
    warbot.says("forget", users["Alice"])
    warbot.says("restore", "old.db")
    tables = on(address, everything)
    assert str(users["Bob"]) in str(tables["members"])
    left = {name for name, rows in tables.items() if str(users["Alice"]) in str(rows)}
    # Live matches and her role, which only the bot can take from her, and the requests that it do.
    assert left == {"matches", "notes"} | ({"champions"} if crowned else set())


def test_a_database_with_no_key_yet_takes_no_other_bot_s_file(warbot, monkeypatch):
    for name, user in (("one.db", ALICE), ("two.db", 5)):
        play(name)
        monkeypatch.setenv("WARBOT_DATABASE", name)
        warbot.says("forget", user)
    assert (held("one.db"), held("two.db")) == ({BOB}, {ALICE, BOB})
