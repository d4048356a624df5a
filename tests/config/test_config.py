"""Settings load as people save them, and each mistake gets one clear line."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path
from threading import Thread

import pytest
from pydantic import ValidationError
from sqlalchemy import text
from sqlalchemy.ext.asyncio import create_async_engine

from bot.config import Config, ConfigError, load_config

ROOT = Path(__file__).parents[2]
TOKEN = "NotARealTokenButAsLongAsOne.s3cret.s3cret-s3cret_s3cret"


@pytest.fixture(autouse=True)
def _empty_folder_and_environment(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith("WARBOT_") or name in ("DISCORD_TOKEN", "DATABASE_URL"):
            monkeypatch.delenv(name)


def load(saved, encoding="utf-8"):
    Path("config.toml").write_bytes(saved.encode(encoding))
    return load_config()


def refusal(saved, encoding="utf-8"):
    with pytest.raises(ConfigError) as caught:
        load(saved, encoding)
    message = str(caught.value)
    assert len(message.splitlines()) == 1
    assert "s3cret" not in message
    assert "NotARealToken" not in message
    assert caught.value.__context__ is None or caught.value.__suppress_context__
    return message


def test_no_file_means_the_defaults(tmp_path):
    assert dict(load_config()) == dict(Config(database=tmp_path / "war.db"))


def test_a_named_file_must_exist():
    with pytest.raises(ConfigError, match=r"other\.toml: there is no such"):
        load_config("other.toml")


def test_a_folder_is_not_a_settings_file():
    Path("config.toml").mkdir()
    with pytest.raises(ConfigError, match="cannot be read"):
        load_config()


def test_loading_creates_nothing():
    load('database = "not/yet/war.db"')
    assert list(Path().iterdir()) == [Path("config.toml")]


def test_settings_cannot_change_once_loaded():
    with pytest.raises(ValidationError, match="frozen"):
        load_config().pictures = False


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")],
)
def test_the_file_reads_the_same_however_it_was_saved(encoding, mark, newline, tmp_path):
    config = load(f'{mark}pictures = false{newline}database = "mes données.db"{newline}', encoding)
    assert (config.pictures, config.database) == (False, str(tmp_path / "mes données.db"))


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32", "utf-32-be"])
def test_utf_32_and_unmarked_utf_16_are_refused(encoding):
    assert "save it as UTF-8" in refusal(f'token = "{TOKEN}"', encoding)


@pytest.mark.parametrize("first", ["# mine", "pictures = false"])
def test_lines_that_end_in_a_bare_carriage_return_are_refused(first):
    assert "line endings" in refusal(f'{first}\rtoken = "{TOKEN}"\r')


def test_a_windows_code_page_is_read_in_comments_but_never_guessed_in_a_path():
    assert load("# réglages\npictures = false", "cp1252").pictures is False
    assert "save it as UTF-8" in refusal('database = "données.db"', "cp1252")


@pytest.mark.parametrize("pasted", ["x", "  x ", "Bot x", " bot  x\n", '"x"', "\xa0x"])
def test_a_token_is_cleaned_as_pasted(pasted, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", pasted)
    assert load_config().token.get_secret_value() == "x"


@pytest.mark.parametrize("blank", ["", "  ", "Bot "])
def test_a_blank_token_is_no_token(blank):
    assert load(f'token = "{blank}"').token is None


def test_variables_override_the_file(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "theirs")
    monkeypatch.setenv("WARBOT_PICTURES", "False")
    monkeypatch.setenv("WARBOT_SHARD_IDS", "0,1")
    config = load('token = "saved"\npictures = true\nshard_count = 4\nshard_ids = [3]')
    assert config.token.get_secret_value() == "theirs"
    assert (config.pictures, config.shard_count, config.shard_ids) == (False, 4, (0, 1))
    monkeypatch.setenv("WARBOT_TOKEN", "ours")
    assert load_config().token.get_secret_value() == "ours"


@pytest.mark.parametrize("empty", ["", " "])
def test_an_empty_variable_counts_as_unset(empty, monkeypatch):
    for name in ("DISCORD_TOKEN", "WARBOT_TOKEN", "WARBOT_MONITOR_PORT"):
        monkeypatch.setenv(name, empty)
    config = load('token = "saved"\nmonitor_port = 9000')
    assert (config.token.get_secret_value(), config.monitor_port) == ("saved", 9000)


def test_a_bad_variable_is_named_in_place_of_the_file(monkeypatch):
    monkeypatch.setenv("WARBOT_MONITOR_PORT", "http")
    assert refusal("monitor_port = 9000").startswith("WARBOT_MONITOR_PORT must be a port")


def test_a_misspelt_variable_is_refused_and_an_unrelated_one_ignored(monkeypatch):
    monkeypatch.setenv("WARBOT_PORT", "80")
    load_config()
    monkeypatch.setenv("WARBOT_DATABSE", "other.db")
    assert "Did you mean WARBOT_DATABASE?" in refusal("")


def test_a_config_built_directly_ignores_the_environment(monkeypatch):
    monkeypatch.setenv("WARBOT_SHARD_COUNT", "4")
    assert Config(database="demo.db").shard_count is None


@pytest.mark.parametrize("ids", ["[0, 2]", '["0", "2"]', '"0, 2"', '"[0,2]"'])
def test_shard_ids_may_be_numbers_or_strings(ids):
    assert load(f'shard_count = "3"\nshard_ids = {ids}').shard_ids == (0, 2)


def test_choices_take_any_letter_case():
    assert load('log_level = "WARNING"').log_level == "warning"


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (f'tokn = "{TOKEN}"', 'Did you mean "token"?'),
        (f'DISCORD_TOKEN = "{TOKEN}"', 'Did you mean "token"?'),
        ("zzz = 1", "The settings are token, database"),
        (f'[bot]\ntoken = "{TOKEN}"', "no [section]"),
        (f"{TOKEN} = 1", "is not a setting"),
        (f"\n\ntoken = {TOKEN}", "line 3: the value is missing, or is text that needs quotes"),
        (f'pictures = true\ntoken = "{TOKEN}', "line 2"),
        (f"token = \u201c{TOKEN}\u201d", "straight quotes"),
        (f'token = ""\ntoken = "{TOKEN}"\n', "line 2: this setting is given twice"),
        (f'token = "{TOKEN} x"', "copy it again"),
        (f'token = "{TOKEN}\u200b"', "copy it again"),
        (f'token = ["{TOKEN}"]', "token must be text"),
        ("```toml\npictures = true\n```", "remove the ``` lines"),
        ("pictures\xa0= true", "no-break space"),
        ("pictures = True", "lower case"),
        (f'pictures = "{TOKEN}"', "config.toml: pictures must be true or false"),
        ('log_level = "loud"', '"debug", "info"'),
        ("monitor_port = true", "must be a number"),
        ("monitor_port = 70000", "1 to 65535"),
        ('monitor_host = "localhost:9090"', "without a port"),
        ("keep_moves_days = -1", "whole number of days"),
        ("shard_count = 0", "1 or more"),
        ("shard_ids = [0]", "needs shard_count"),
        ("shard_count = 2\nshard_ids = []", "a list of shard numbers"),
        ("shard_count = 2\nshard_ids = [2]", "from 0 to 1"),
        ("shard_count = 2\nshard_ids = [1, 1]", "twice"),
        (r'database = "C:\Users\me\war.db"', "line 1: a backslash"),
        (r'database = "C:\new\temp"', "single quotes"),
        (r'database = "data\bot.db"', "single quotes"),
        ('database = "my\xa0war.db"', "no-break space"),
        ('database = ""', "a file's path"),
        ('database = "data/"', "add a file name"),
        ('database = "."', "is a folder"),
        ('database = "config.toml/war.db"', "is not a folder"),
        ('database = "mysql://me:s3cret@db/war"', "postgresql:// URL"),
        ('database = "host=db password=s3cret"', "postgresql:// URL"),
        ('database = "postgresql://me:s3cret/war"', "must look like"),
        ('database = "postgresql://me:p@s3cret@db/war"', "%40"),
        ('database = "postgresql://me:s3cret@db/war?sslmode=yes"', "verify-full"),
        ('database = "postgresql://me:s3cret@db/war?keepalives=1"', "keepalives"),
    ],
)
def test_a_mistake_gets_one_line_that_names_its_cause(saved, cause):
    assert cause in refusal(saved)


@pytest.mark.skipif(os.name == "nt", reason="Windows paths are right on Windows")
def test_a_windows_path_is_not_taken_for_a_file_name_elsewhere():
    assert "not Windows" in refusal(r"database = 'C:\warbot\war.db'")


def test_an_unwritable_folder_is_refused(tmp_path, monkeypatch):
    # Root may write anywhere, so a real read-only folder would prove nothing in CI.
    monkeypatch.setattr(os, "access", lambda path, mode: path != tmp_path)
    assert f"cannot be written to ({tmp_path})" in refusal('database = "new/war.db"')


@pytest.mark.skipif(sys.platform != "linux", reason="other systems name files in Unicode")
def test_a_path_that_the_locale_cannot_spell_is_refused():
    load('database = "données.db"')
    ran = subprocess.run(
        [sys.executable, "-c", "from bot.config import load_config; load_config()"],
        env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    assert re.search(r"ConfigError: .* set PYTHONUTF8=1", ran.stderr)


def test_a_relative_database_lies_beside_the_settings_file(tmp_path):
    Path("etc").mkdir()
    Path("etc/war.toml").write_text('database = "data/war.db"')
    assert load_config("etc/war.toml").database == str(tmp_path / "etc/data/war.db")


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    assert load('database = "~/war.db"').database == str(tmp_path / "home/war.db")


@pytest.mark.parametrize("name", ["a?mode=ro.db", "a#b.db", "100%20.db", "é ü.db"])
async def test_sqlite_opens_exactly_the_file_named(name):
    engine = create_async_engine(Config(database=name).database_url)
    async with engine.begin() as connection:
        await connection.execute(text("CREATE TABLE pile (card)"))
    await engine.dispose()
    assert list(Path().iterdir()) == [Path(name)]


@pytest.mark.parametrize("scheme", ["postgres", "postgresql"])
def test_a_postgres_url_is_translated_for_asyncpg(scheme):
    url = load(f'database = "{scheme}://me:p%40ss@db:5433/war?sslmode=require"').database_url
    assert (url.drivername, url.password, url.port) == ("postgresql+asyncpg", "p@ss", 5433)
    assert url.query == {"ssl": "require"}


def test_postgres_without_its_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    assert '"postgres" extra' in refusal('database = "postgresql://me:s3cret@db/war"')


@pytest.mark.parametrize("address", ["me:s3cret@db/war", "me:s3cret/#?@db", "db?password=s3cret"])
def test_nothing_printable_holds_a_secret(address):
    config = load(f'token = "{TOKEN}"\ndatabase = "postgresql://{address}"')
    assert "s3cret" not in f"{config} {config!r} {config.describe()}"
    assert [name for name, _ in config.describe()] == list(Config.model_fields)


def test_the_example_copied_unchanged_gives_the_defaults():
    defaults = load_config()
    assert dict(load((ROOT / "config.example.toml").read_text("utf-8"))) == dict(defaults)


def test_the_example_shows_every_setting_with_its_default():
    example = (ROOT / "config.example.toml").read_text("utf-8")
    uncommented = re.sub(r"(?m)^# (?=\w+ = )", "", example)
    load(uncommented)
    shown = tomllib.loads(uncommented)
    assert shown.keys() == Config.model_fields.keys()
    assert all(default in (None, shown[name]) for name, default in Config())


def test_the_docs_list_every_setting_with_its_variable_and_default():
    page = (ROOT / "docs/settings.md").read_text("utf-8").replace("`", "")
    rows = re.findall(r"(?m)^\| (\w+) \| (WARBOT_\w+).*? \| (.*?) \|", page)
    defaults = dict(Config().describe()) | {"backup_folder": "not set"}  # It is shown as a path.
    assert rows == [(name, f"WARBOT_{name.upper()}", value) for name, value in defaults.items()]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("shard_ids = " + "[" * 2000 + "]" * 2000, "too many brackets"),
        ("shard_ids = " + "[\n" * 2000, "too many brackets"),
        ("a = " + "{a = " * 2000, "too many brackets"),
        (".".join("a" * 3000) + " = 1", "is not a setting"),
        ("[" + " . ".join(['"a"'] * 3000) + "]", "is not a setting"),
        ("shard_count = " + "9" * 5000, "or digits"),
        ("shard_count = 0x" + "f" * 5000, "up to 100000"),
        ("shard_count = " + "9" * 900, "up to 100000"),
        ("#\n" * 200_000, "256 KiB"),
    ],
    ids=lambda value: value[:16],
)
def test_a_file_beyond_the_limits_gets_one_line(saved, cause):
    assert cause in refusal(saved)


def test_comments_and_a_long_list_of_shards_are_within_the_limits():
    saved = "# [a.b]\n" * 500 + f"shard_count = 5000\nshard_ids = {list(range(5000))}"
    assert len(load(saved).shard_ids) == 5000


@pytest.mark.skipif(os.name == "nt", reason="Windows has neither")
@pytest.mark.parametrize("name", ["config.toml", ".env"])
def test_a_file_that_never_ends_gets_one_line(name):
    Path(name).symlink_to("/dev/zero")
    with pytest.raises(ConfigError, match=f"{name}: .* 256 KiB"):
        load_config()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no named pipes in folders")
@pytest.mark.parametrize(("name", "key"), [("config.toml", "token"), (".env", "WARBOT_TOKEN")])
def test_a_pipe_is_read_to_its_end(name, key):
    os.mkfifo(name)
    Thread(target=Path(name).write_text, args=[f'{key} = "x"'], daemon=True).start()
    assert load_config().token.get_secret_value() == "x"


@pytest.mark.parametrize(
    ("address", "query"),
    [
        ("postgres://u:p@ec2-1.compute-1.example:5432/d", {}),
        ("postgresql://u:p@dpg-a.oregon-postgres.example/d?ssl=true", {"ssl": "require"}),
        ("postgresql://u.ref:p@pooler.example/d?sslmode=require&supa=base.x", {"ssl": "require"}),
        ("postgresql://u:p@db/d?schema=public&connect_timeout=15&channel_binding=prefer", {}),
        ("postgresql://u:p@db/d?options=endpoint%3Dep-1", {"options": "endpoint=ep-1"}),
    ],
)
def test_a_hosted_url_is_taken_as_it_is_handed_out(address, query):
    config = load(f'database = "{address}"')
    assert (config.database_url.query, config.warnings) == (query, ())


@pytest.mark.parametrize("mode", ["", "sslmode=require&", "sslmode=prefer&"])
def test_channel_binding_keeps_encryption_and_says_what_is_lost(mode):
    config = load(f'database = "postgresql://u:s3cret@db/d?{mode}channel_binding=require"')
    assert config.database_url.query == {"ssl": "require"}
    (warning,) = config.warnings
    assert "channel_binding" in warning
    assert "verify-full" in warning
    assert "s3cret" not in warning


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("u:s3cret@db/d?sslmode=require&keepalives=1", 'remove "keepalives"'),
        ("u:s3cret@db:6543/d?pgbouncer=true", "session"),
        ("u:s3cret@db/d?schema=other", 'remove "schema"'),
        ("u:s3cret@db/d?sslmode=require&sslmode=disable", "twice"),
        ("u:s3cret@db/d?sslmode=verify-full&ssl=disable", "twice"),
        ("u:[YOUR-PASSWORD]@db/d", "real password"),
    ],
)
def test_an_option_that_cannot_be_honoured_is_named(address, cause):
    assert cause in refusal(f'database = "postgresql://{address}"')


def test_a_hosts_database_url_is_mentioned_and_never_used(tmp_path, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://me:s3cret@db/war")
    config = load("")
    assert config.database == str(tmp_path / "war.db")
    (warning,) = config.warnings
    assert "DATABASE_URL is set" in warning
    assert "s3cret" not in warning
    assert load('database = "war.db"').warnings == ()


@pytest.mark.parametrize("contact", ["a\\nb", "a`b", "x" * 201])
def test_a_contact_is_one_short_line(contact):
    assert "contact must be one line" in refusal(f'contact = "{contact}"')


@pytest.mark.parametrize(
    ("saved", "folder"),
    [
        ('database = "data/war.db"', "etc/data/backups"),
        ('database = "postgresql://db.example/war"', "etc/backups"),
        ('backup_folder = " "', "etc/backups"),
        ('backup_folder = "safe"\ndatabase = "data/war.db"', "etc/safe"),
        ('backup_folder = "~/safe"', "home/safe"),
    ],
)
def test_where_backups_go(saved, folder, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    Path("etc").mkdir()
    Path("etc/war.toml").write_text(f"keep_backups = 1\n{saved}")
    config = load_config("etc/war.toml")
    assert (config.backups, config.warnings) == (tmp_path / folder, ())


def test_a_backup_folder_that_cannot_be_made_is_warned_of():
    (warning,) = load('keep_backups = 1\nbackup_folder = "config.toml/backups"').warnings
    assert "Change backup_folder" in warning
