"""What users stored with any release opens whole, and its buttons still work."""

import json
import shutil
import tomllib

import pytest

from bot.config import Config
from tests.support import phases
from tests.support.club import buttons_of, said
from tests.support.knockout import Knockout
from tests.support.released import FIXTURES, furnish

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


async def opened(club, tmp_path, release):
    manifest = json.loads((FIXTURES / f"{release}.json").read_text(encoding="utf-8"))
    channels = furnish(club, manifest["buttons"])
    assert club.guild.id == manifest["guild"]
    database = shutil.copy(FIXTURES / f"{release}.db", tmp_path)
    club.config = Config(database=database, pictures=False, keep_moves_days=36_500)
    await club.restart(down_for=400 * 86_400)
    return manifest, channels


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
    club.lay_buttons(club.table, {"Play to the end": left["daily"]["Play to the end"]})
    await club.click(club.bob, "Play to the end")
    assert club.sql("SELECT count(score) FROM daily_attempts") == [(2,)]
