"""What users stored with any release opens whole, and its buttons still work."""

import json
import shutil
import sqlite3
import tomllib
from contextlib import closing

import pytest

from bot.config import Config
from bot.storage import migrate
from bot.storage.database import Database
from tests.support import contests, phases
from tests.support.club import buttons_of, said, text_of
from tests.support.knockout import Knockout
from tests.support.released import FIXTURES, furnish, furnish_further

RELEASES = sorted(file.stem for file in FIXTURES.glob("*.db"))


async def play_out_by_old_buttons(club, buttons):
    """Each of the released ids that moves a match on is clicked, and works."""
    seq = club.match.seq
    for label in ("Accept", "Join", "Start", "Slap", "Flip", "Wild cards", "My hand"):
        if label in buttons and club.match:
            club.lay_buttons(club.table, buttons)
            await club.click(club.alice if label == "Start" else club.bob, label)
    if "Play to the end" in buttons:
        for player in (club.alice, club.bob):
            club.lay_buttons(club.table, buttons)
            await club.click(player, "Play to the end")
        assert club.over
    assert club.match is None or club.match.seq > seq
    assert "do not know" not in club.sent()
    await phases.play_out(club)


def manifest_of(release):
    return json.loads((FIXTURES / f"{release}.json").read_text(encoding="utf-8"))


def only(label, buttons):
    return {label: buttons[label]}


def rows(file, query):
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as database:
        return database.execute(query).fetchall()


async def opened(club, tmp_path, release):
    manifest = manifest_of(release)
    channels = furnish(club, manifest["buttons"])
    await start_on(club, tmp_path, release, down_for=400 * 86_400)
    return manifest, channels


async def start_on(club, tmp_path, release, down_for):
    assert club.guild.id == manifest_of(release)["guild"]
    database = shutil.copy(FIXTURES / f"{release}.db", tmp_path)
    club.config = Config(database=database, pictures=False, keep_moves_days=36_500)
    await club.restart(down_for=down_for)


def test_this_release_has_its_database():
    project = tomllib.loads((FIXTURES.parents[1] / "pyproject.toml").read_text("utf-8"))
    assert project["project"]["version"] in RELEASES


@pytest.mark.parametrize("release", RELEASES)
async def test_a_released_database_opens_and_every_match_plays_on(club, tmp_path, release):
    manifest, channels = await opened(club, tmp_path, release)
    boards = await club.board(), manifest["leaderboard"]
    assert len({board.partition("\nYour rank")[0] for board in boards}) == 1, boards
    assert "after 45 seconds" in said(await club.slash(club.admin, "war-admin settings"))
    assert "holds" in said(await club.slash(club.alice, "war verify"))
    rematch = manifest["buttons"].pop("summary")["Rematch"]
    for name, buttons in manifest["buttons"].items():
        club.channel = channels[name]
        await club.slash(club.alice, "war table")
        assert [button.label for button in buttons_of(club.table)] == list(buttons)
        await play_out_by_old_buttons(club, buttons)
        if name.startswith("mode-"):  # The others were stacked, not dealt from their seeds.
            assert "holds" in said(await club.slash(club.alice, "war verify"))
    club.lay_buttons(club.table, {"Rematch": rematch})
    await club.click(club.bob, "Rematch")
    assert any(match.rematch_of for match in club.env.bot.core.live.matches)


@pytest.mark.parametrize("release", RELEASES[1:])  # The first had no community.
async def test_a_released_community_goes_on(club, tmp_path, release):
    knockout = Knockout(club, 3)
    left = (await opened(club, tmp_path, release))[0]["community"]
    assert f"{left['champion']} · 1 tournament title" in await club.board(by="titles")
    assert "Alice" in await club.board(by="daily", period="all")
    assert club.channel.mention in said(await club.slash(club.admin, "war-admin seasons"))

    await club.slash(club.carol, "war tournament")  # Its old message is not in this Discord.
    club.lay_buttons(club.table, left["sign-up"])
    await club.click(club.admin, "Start")
    assert await knockout.play_out()

    await club.solo(variant="Friday")
    assert club.match.rules.rounds == 20
    club.lay_buttons(club.table, only("Play to the end", left["daily"]))
    await club.click(club.bob, "Play to the end")
    assert club.sql("SELECT count(score) FROM daily_attempts") == [(2,)]


@pytest.mark.parametrize("release", RELEASES)
async def test_the_migrations_of_a_release_still_make_the_schema_that_it_had(tmp_path, release):
    released, made = FIXTURES / f"{release}.db", tmp_path / "war.db"
    ((revision,),) = rows(released, "SELECT version_num FROM alembic_version")
    async with Database(Config(database=str(made)).database_url) as database:
        await migrate.upgrade(database, revision)
    schema = "SELECT name, sql FROM sqlite_master ORDER BY name"
    assert rows(made, schema) == rows(released, schema)


@pytest.mark.parametrize("release", RELEASES[2:])
def test_a_released_database_has_a_row_in_every_table(release):
    file = FIXTURES / f"{release}.db"
    tables = rows(file, "SELECT name FROM sqlite_master WHERE type = 'table'")
    assert [name for (name,) in tables if not rows(file, f"SELECT 1 FROM {name}")] == []


@pytest.mark.parametrize("release", RELEASES[2:])
async def test_what_a_release_left_waiting_goes_on(chats, tmp_path, release):
    club, manifest = chats.club, manifest_of(release)
    furnish(club, manifest["buttons"])
    more, left = furnish_further(chats), manifest["unhurried"]
    await start_on(club, tmp_path, release, down_for=manifest["seconds"] + 3_600)
    assert "Europe/Berlin" in said(await club.slash(club.admin, "war-admin settings"))
    assert more.excluded.mention in said(await club.slash(club.admin, "war-admin exclude"))
    assert "had today's attempt" in said(await club.slash(more.forgotten, "war daily"))
    assert "1 contest won" in "".join(
        [text_of((await club.slash(who, "stats")).response) for who in (club.alice, club.bob)]
    )

    club.channel = more.solo
    for where, name, players in ((club, "solo", [club.alice]), (more.chat, "chat", None)):
        await where.slash(where.alice, "war table")
        for player in players or where.people:
            where.lay_buttons(where.table, only("Play to the end", left[name]))
            await where.click(player, "Play to the end")
        assert where.over
        assert "holds" in said(await where.slash(where.alice, "war verify"))

    attempt = (await club.slash(club.bob, "war daily")).response  # Any private message will do.
    club.lay_buttons(attempt.message, only("To next war", left["contest"]))
    await contests.play_deal(club, club.bob, attempt, contests.never)
    assert club.sql("SELECT count(skill) FROM contest_attempts") == [(3,)]

    club.channel = more.cup
    cup = Knockout(club, 3)
    ((_, finalists),) = cup.tables()
    await club.slash(club.alice, "war table")
    for player in finalists:
        club.lay_buttons(club.table, only("Play to the end", left["final"]))
        await club.click(player, "Play to the end")
    assert cup.champion in finalists
    assert cup.said("Winter Cup")
