"""`.env` is read as people save it, and what other programs keep there does no harm."""

import os
import subprocess
from pathlib import Path

import pytest

from bot.config import ConfigError, load_config

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DATABASE_URL", raising=False)


def load(saved, encoding="utf-8"):
    Path(".env").write_bytes(saved.encode(encoding))
    return load_config()


def token(config):
    return config.token.get_secret_value()


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")],
)
def test_it_reads_the_same_however_it_was_saved(encoding, mark, newline):
    config = load(f"{mark}DISCORD_TOKEN=x{newline}WARBOT_CONTACT=Zoé{newline}", encoding)
    assert (token(config), config.contact) == ("x", "Zoé")


@pytest.mark.parametrize(
    "line",
    [
        "export DISCORD_TOKEN=x",
        '  DISCORD_TOKEN = "x"  ',
        "DISCORD_TOKEN='x' # from the portal",
        "# DISCORD_TOKEN=old\n\ndiscord_token=Bot x",
        "DISCORD_TOKEN=old\nDISCORD_TOKEN=x",
        "WARBOT_TOKEN=x\nDISCORD_TOKEN=theirs",
        "SECRET=x\nDISCORD_TOKEN=${SECRET}",
        "SECRET=x\nDISCORD_TOKEN=$SECRET",
    ],
)
def test_a_line_is_read_as_people_type_it(line):
    assert token(load(line)) == "x"


def test_the_environment_wins_over_it_and_it_wins_over_the_settings_file(monkeypatch):
    Path("config.toml").write_text('token = "saved"\nmonitor_port = 1\nkeep_moves_days = 1')
    monkeypatch.setenv("DISCORD_TOKEN", "real")
    config = load("WARBOT_TOKEN=file\nWARBOT_MONITOR_PORT=2\nWARBOT_KEEP_MOVES_DAYS=")
    assert (token(config), config.monitor_port, config.keep_moves_days) == ("real", 2, 1)
    assert "WARBOT_MONITOR_PORT" not in os.environ


def test_it_is_looked_for_beside_the_settings_file_and_then_here():
    Path("etc").mkdir()
    Path("etc/war.toml").touch()
    load("DISCORD_TOKEN=here")
    assert token(load_config("etc/war.toml")) == "here"
    Path("etc/.env").write_text("DISCORD_TOKEN=beside")
    assert token(load_config("etc/war.toml")) == "beside"


def test_other_programs_variables_and_mistakes_are_passed_over():
    theirs = "TOKEN=a\nDATABASE=b\nWARBOT_PORT=80\nnot a line\nCAFÉ=é\nA=${A}${A}\nKEY="
    theirs += "k" * 50_000 + "\nB=b" + " " * 1000 + "b"
    defaults = dict(load_config())
    config = load(theirs, "cp1252")
    assert (dict(config), config.warnings) == (defaults, ())


def test_a_virtual_environment_of_that_name_is_passed_over():
    Path(".env").mkdir()
    assert load_config().warnings == ()


@pytest.mark.skipif(os.name == "nt", reason="needs a symbolic link")
def test_one_that_cannot_be_opened_is_mentioned_and_stops_nothing():
    Path(".env").symlink_to(".env")  # Root could read a file of any mode.
    (warning,) = load_config().warnings
    assert ".env: cannot be read" in warning


def test_a_near_miss_is_mentioned_and_stops_nothing():
    (warning,) = load("WARBOT_DATABSE=other.db").warnings
    assert "Did you mean WARBOT_DATABASE?" in warning


def test_it_never_replaces_a_database_or_a_token_silently(tmp_path):
    assert load("WARBOT_DATABASE=other.db").warnings == ()
    Path("war.db").touch()
    assert load("WARBOT_DATABASE=./war.db").warnings == ()
    (warning,) = load("WARBOT_DATABASE=other.db").warnings
    assert str(tmp_path / "war.db") in warning

    Path("config.toml").write_text('token = "s3cret"\ndatabase = "postgres://me:s3cret@db/war"')
    warnings = load("WARBOT_DATABASE=other.db\nDISCORD_TOKEN=s3cret2").warnings
    assert ["overrides" in each and "s3cret" not in each for each in warnings] == [True, True]


def test_a_database_url_in_it_is_mentioned_and_never_used(tmp_path):
    config = load("DATABASE_URL=postgres://me:s3cret@db/war")
    assert config.database == str(tmp_path / "war.db")
    assert "DATABASE_URL is set" in config.warnings[0]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ('\n\nDISCORD_TOKEN="s3cret', "line 3: write DISCORD_TOKEN=value"),
        ("DISCORD_TOKEN: s3cret", "line 1: write DISCORD_TOKEN=value"),
        ("set DISCORD_TOKEN=s3cret", "write DISCORD_TOKEN=value"),
        ('"DISCORD_TOKEN=s3cret"', "write DISCORD_TOKEN=value"),
        ('THEIRS="never closed\nDISCORD_TOKEN="s3cret"', "line 2: write DISCORD_TOKEN=value"),
        ('THEIRS="open\nWARBOT_DATABASE=s3cret\nB=b"', "line 2: write WARBOT_DATABASE=value"),
        ("A=1\n\xef\xbb\xbfDISCORD_TOKEN=s3cret", "line 2: write DISCORD_TOKEN=value"),  # Joined.
        ("A=1\n" + "DISCORD_TOKEN=s3cret".encode("utf-16-le").decode(), "save it as UTF-8"),  # >>
        ("DISCORD_TOKEN=s3cret".encode("utf-16-le").decode(), "save it as UTF-8"),
        ("DISCORD_TOKEN=s3cret".encode("utf-16-be").decode(), "save it as UTF-8"),
        ("DISCORD_TOKEN=s3cret".encode("utf-32").decode("cp1252"), "save it as UTF-8"),
        ("WARBOT_DATABASE=war.db\xef\xbb\xbf", "save it as UTF-8"),
        ("WARBOT_DATABASE=war.db\x1a", "WARBOT_DATABASE holds"),
        ("URL=${MISSING}/war.db\nWARBOT_DATABASE=${URL}", "not set"),
        ("WARBOT_DATABASE=${MISSING}", "not set"),
        ("WARBOT_DATABASE=données.db", "save it as UTF-8"),
        ("WARBOT_PICTURES=s3cret", ".env: WARBOT_PICTURES must be true or false"),
        ("WARBOT_SHARD_COUNT=" + "9" * 5000, "whole number"),
        ("WARBOT_SHARD_IDS=" + "[" * 2000, "list of shard numbers"),
        ("A=1\n" * 100_000, "256 KiB"),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_in_one_of_our_lines_gets_one_line(saved, cause):
    with pytest.raises(ConfigError) as caught:
        load(saved, "cp1252")
    (message,) = str(caught.value).splitlines()
    assert cause in message
    assert "s3cret" not in message


def test_git_and_docker_leave_it_out():
    subprocess.run(["git", "init", "--quiet"], check=True)
    Path(".gitignore").write_text((ROOT / ".gitignore").read_text())
    assert subprocess.run(["git", "check-ignore", "--quiet", ".env"]).returncode == 0
    assert (ROOT / ".dockerignore").read_text().splitlines()[-1] == "**/.env*"
