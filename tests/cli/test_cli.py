"""The `warbot` command, as an admin types it. `simulate` has a file of its own."""

import asyncio
import json
import os
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
import sysconfig
import tomllib
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from bot import cli
from bot.analysis.record import write_record
from bot.engine import game
from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode
from bot.engine.rules import Rules
from bot.matches import seating, snapshot
from bot.matches.match import Person, Venue
from bot.matches.settings import TableSettings
from bot.storage.database import Database
from bot.storage.formats import SNAPSHOT
from bot.storage.matches import MatchStore
from tests.engine.table import play_out
from tests.storage.saves import ALICE, BOB, CAROL, GUILD, change, everything, finished, url
from tests.support.databases import prepare

ROOT = Path(__file__).parents[2]
TOKEN = "sample.secret.token"


class Warbot:
    def __init__(self, monkeypatch, capsys):
        self.monkeypatch, self.capsys = monkeypatch, capsys

    def _run(self, words):
        self.monkeypatch.setattr(sys, "argv", ["warbot", *map(str, words)])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        out, err = self.capsys.readouterr()
        assert TOKEN not in out + err
        return stopped.value.code or 0, out, err

    def says(self, *words):
        code, out, err = self._run(words)
        assert (code, err) == (0, "")
        return out

    def refuses(self, *words, code=1):
        exited, _, err = self._run(words)
        assert exited == code
        assert err.count("\n") == 1
        return err


@pytest.fixture
def warbot(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DATABASE_URL", raising=False)
    return Warbot(monkeypatch, capsys)


def on(address, work):
    async def opened():
        database = Database(url(address))
        try:
            return await work(database)
        finally:
            await database.close()

    return asyncio.run(opened())


def play(address, versions=SNAPSHOT):
    async def work(database):
        await prepare(database)
        store = MatchStore(database, "run", versions)
        venue, host = Venue(GUILD, int("LIVE", 36)), Person(CAROL, "Carol")
        lobby = seating.propose(venue, Mode.WILD, HouseRules(), TableSettings(), host, [])
        await store.save(change("LIVE", snapshot=snapshot.encode(replace(lobby, id="LIVE"))))
        await store.save(finished(ALICE, BOB))
        return await everything(database)

    return on(address, work)


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.fixture
def record(tmp_path):
    rules = Rules(rounds=20)
    end = game.deal(rules, 2, "abc")
    lines = play_out(end)
    places, counts = [seat.place for seat in end.seats], [seat.count() for seat in end.seats]
    file = tmp_path / "record.json"
    file.write_bytes(write_record(rules, 2, "abc", lines, places, counts))
    return file


def test_the_console_script_prints_the_version_and_fails_in_one_line(tmp_path):
    script = shutil.which("warbot", path=sysconfig.get_path("scripts"))
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert subprocess.check_output([script, "--version"], text=True) == f"warbot {version}\n"
    ran = subprocess.run([script, "run"], cwd=tmp_path, capture_output=True, text=True)
    assert (ran.returncode, ran.stderr.count("\n")) == (1, 1)


def test_help_lists_every_command(warbot):
    said = warbot.says("--help")
    for command in ("run", "demo", "check", "simulate", "verify", "backup", "migrate", "forget"):
        assert command in said


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("chek", "chek"),
        ("--verison", "--verison"),
        ("check --config", "--config"),
        ("check extra", "extra"),
        ("verify", "RECORD.json"),
        ("backup", "DEST"),
        ("demo --port 70000", "--port"),
        ("demo --port many", "--port"),
    ],
)
def test_a_usage_error_is_one_line_that_names_it(warbot, words, named):
    assert named in warbot.refuses(*words.split(), code=2)


def test_run_without_a_token_says_where_to_get_one_and_creates_nothing(warbot):
    said = warbot.refuses("run")
    assert "DISCORD_TOKEN" in said
    assert "discord.com/developers" in said
    assert files() == {}


def test_check_masks_the_token_connects_nowhere_and_creates_nothing(warbot, monkeypatch):
    attempts = []
    monkeypatch.setattr(socket.socket, "connect", lambda _, address: attempts.append(address))
    monkeypatch.setattr(socket, "getaddrinfo", lambda *address, **_: attempts.append(address))
    Path("my.toml").write_text(f'token = "{TOKEN}"\ndatabase = "new/war.db"\npictures = false')
    said = warbot.says("check", "--config", "my.toml")
    assert ["token", "********"] in map(str.split, said.splitlines())
    assert ["pictures", "false"] in map(str.split, said.splitlines())
    assert "will be created" in said
    assert (list(files()), attempts) == (["my.toml"], [])


def test_check_accepts_the_example_and_says_that_it_has_no_token(warbot):
    shutil.copy(ROOT / "config.example.toml", "config.toml")
    assert "No token is set" in warbot.says("check")


def test_check_leaves_a_sound_database_as_it_was(warbot, either_database, monkeypatch):
    monkeypatch.setenv("WARBOT_DATABASE", either_database)
    play(either_database)
    before = files()
    assert "sound and up to date" in warbot.says("check")
    assert files() == before


@pytest.mark.parametrize("newer", [{"format": 999}, {"rules": 999}])
def test_check_refuses_live_matches_of_a_newer_release(warbot, either_database, monkeypatch, newer):
    monkeypatch.setenv("WARBOT_DATABASE", either_database)
    play(either_database, SNAPSHOT._replace(**newer))
    before = files()
    assert "newer release" in warbot.refuses("check")
    assert files() == before


@pytest.mark.parametrize("words", ["check", "migrate", "backup copy.db"])
def test_a_newer_or_damaged_database_is_refused_untouched(warbot, words):
    play("war.db")
    with closing(sqlite3.connect("war.db")) as file:
        file.executescript("UPDATE alembic_version SET version_num = '9999'")
    whole = Path("war.db").read_bytes()
    for content, reason in ((whole, "newer release"), (whole[:5000], "damaged")):
        Path("war.db").write_bytes(content)
        assert reason in warbot.refuses(*words.split())
        assert files() == {"war.db": content}


@pytest.mark.parametrize("words", ["check", "migrate", "backup copy.db"])
def test_an_unreachable_server_is_one_line_without_the_password(warbot, monkeypatch, words):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    monkeypatch.setenv("WARBOT_DATABASE", f"postgresql://war:{TOKEN}@127.0.0.1:{port}/war")
    assert "cannot be reached" in warbot.refuses(*words.split())


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("picturs = true", 'Did you mean "pictures"'),
        ("pictures = 7", "true or false"),
        ("pictures = ", "line 2"),
        (r'database = "C:\Users\me\war.db"', "single quotes"),
        ('database = "config.toml/war.db"', "not a folder"),
        ('database = "mysql://localhost/war"', "postgresql://"),
        ("shard_ids = [0]", "shard_count"),
    ],
)
def test_a_mistake_in_the_settings_is_one_line_without_the_token(warbot, line, named):
    Path("config.toml").write_text(f'token = "{TOKEN}"\n{line}\n')
    for words in ("check", "migrate", "backup copy.db", ""):
        assert named in warbot.refuses(*words.split())
    assert list(files()) == ["config.toml"]


@pytest.mark.parametrize("command", ["check", "run", "migrate"])
def test_a_settings_file_that_is_named_must_exist(warbot, command):
    assert "missing.toml" in warbot.refuses(command, "--config", "missing.toml")


def test_verify_reports_a_record_that_holds(warbot, record):
    said = warbot.says("verify", record)
    assert "The record holds" in said
    assert "20 rounds" in said
    assert said.count("place") == 2


def test_one_of_anything_is_singular(warbot):
    rules = Rules(rounds=1)
    end = game.deal(rules, 2, "abc")
    lines = play_out(end)
    result = [seat.place for seat in end.seats], [seat.count() for seat in end.seats]
    Path("one.json").write_bytes(write_record(rules, 2, "abc", lines, *result))
    Path("cut.json").write_bytes(write_record(Rules(), 2, "abc", lines, *result))
    said = [
        warbot.says("verify", "one.json"),
        warbot.refuses("verify", "cut.json"),
        warbot.says("simulate", "--games", 1, "--rounds", 1, "--seed", "s"),
        warbot.says("check"),
    ]
    assert "1 move over 1 round." in said[0]
    assert "after 1 move," in said[1]
    assert not re.search(r"(?<!Seat )\b1 [a-z]+s\b", "\n".join(said))


def test_verify_refuses_an_altered_cut_off_or_missing_record(warbot, record):
    whole = record.read_text()
    for spoiled in (json.dumps(json.loads(whole) | {"seed": "abd"}), whole[:-40], ""):
        record.write_text(spoiled)
        assert "is refused" in warbot.refuses("verify", record)
    for unreadable in ("missing.json", "."):
        assert "Cannot read" in warbot.refuses("verify", unreadable)


def test_migrate_creates_the_database_and_can_be_repeated(warbot, either_database, monkeypatch):
    monkeypatch.setenv("WARBOT_DATABASE", either_database)
    for command in ("migrate", "migrate", "check"):
        assert "up to date" in warbot.says(command)


def test_a_backup_is_restored_by_migrate_from(warbot, either_database, monkeypatch):
    monkeypatch.setenv("WARBOT_DATABASE", either_database)
    assert "nothing to back up" in warbot.refuses("backup", "copy.db")
    rows = play(either_database)
    assert warbot.says("backup", "copy.db") == "Backed up to copy.db.\n"
    assert "already exists" in warbot.refuses("backup", "copy.db")

    monkeypatch.setenv("WARBOT_DATABASE", "restored.db")
    warbot.says("migrate", "--from", "copy.db")
    assert on("restored.db", everything) == rows


def test_migrate_from_moves_sqlite_into_postgres_once(warbot, postgres):
    rows = play("war.db")
    Path("config.toml").write_text(f'database = "{postgres}"')
    assert "no file" in warbot.refuses("migrate", "--from", "missing.db")
    assert "not a database" in warbot.refuses("migrate", "--from", "config.toml")
    said = warbot.says("migrate", "--from", "war.db")
    assert f"Copied and checked {sum(map(len, rows.values()))} rows" in said
    assert "already holds" in warbot.refuses("migrate", "--from", "war.db")
    assert on(postgres, everything) == rows


def test_migrate_from_the_database_itself_is_refused(warbot):
    rows = play("war.db")
    assert "already holds" in warbot.refuses("migrate", "--from", "war.db")
    assert on("war.db", everything) == rows


def test_check_names_what_is_damaged_and_what_a_start_does_with_it(warbot):
    play("war.db")
    with closing(sqlite3.connect("war.db")) as file:
        file.executescript(
            "UPDATE matches SET snapshot = CAST(x'ff' AS TEXT) WHERE live;"
            """UPDATE servers SET settings = '{"mode": "poker"}'"""
        )
    before = files()
    said = warbot.says("check")
    assert "Match LIVE cannot be read" in said
    assert "closes it" in said
    assert f"server {GUILD}" in said
    assert "default for mode" in said
    assert "sound" not in said
    assert files() == before


def test_a_damaged_row_is_backed_up_but_not_moved_to_postgres(warbot, postgres, monkeypatch):
    play("war.db")
    with closing(sqlite3.connect("war.db")) as file:
        file.executescript("UPDATE results SET place = 'junk'")
    warbot.says("backup", "copy.db")
    monkeypatch.setenv("WARBOT_DATABASE", postgres)
    assert "`results`" in warbot.refuses("migrate", "--from", "copy.db")


def test_check_and_a_start_mention_a_database_url_that_is_not_used(warbot, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", f"postgres://war:{TOKEN}@db/war")
    for command in ("check", "run"):
        assert "DATABASE_URL is set" in warbot._run([command])[2]


def test_forget_deletes_one_user_and_says_if_they_are_still_seated(
    warbot, either_database, monkeypatch
):
    monkeypatch.setenv("WARBOT_DATABASE", either_database)
    monkeypatch.setattr("cogs.privacy.requests._WAITS", 1)
    assert "no database" in warbot.refuses("forget", ALICE)
    play(either_database)
    assert "Nothing is kept" in warbot.says("forget", 5)
    assert "is forgotten" in warbot.says("forget", ALICE)
    left = str(on(either_database, everything))
    assert (str(ALICE) in left, str(BOB) in left) == (False, True)
    assert "When the bot next runs" in warbot.says("forget", CAROL)
    for mistake in ("alice", "0", "9" * 20):
        assert "USER_ID" in warbot.refuses("forget", mistake, code=2)


def test_check_prints_letters_that_the_terminal_lacks(tmp_path):
    (tmp_path / ".env").write_text("WARBOT_CONTACT=Zoé", encoding="utf-8")
    command = [sys.executable, "-c", "from bot.cli import main; main()", "check"]
    variables = os.environ | {"PYTHONIOENCODING": "ascii", "PYTHONPATH": str(ROOT)}
    assert rb"Zo\xe9" in subprocess.check_output(command, cwd=tmp_path, env=variables)
