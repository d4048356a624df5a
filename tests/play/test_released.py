"""What users stored with any release opens whole, and its buttons still work."""

import json
import shutil

import pytest

from bot.config import Config
from tests.play import phases
from tests.play.club import buttons_of, said
from tests.play.released import FIXTURES, furnish


@pytest.mark.parametrize("release", ["1.0.0"])
async def test_a_released_database_opens_and_every_match_plays_on(club, tmp_path, release):
    manifest = json.loads((FIXTURES / f"{release}.json").read_text(encoding="utf-8"))
    channels = furnish(club, manifest["buttons"])
    assert club.guild.id == manifest["guild"]
    club.config = Config(database=shutil.copy(FIXTURES / f"{release}.db", tmp_path), pictures=False)
    await club.restart(down_for=3_600)

    assert await club.board() == manifest["leaderboard"]
    assert "after 45 seconds" in said(await club.slash(club.admin, "war-admin settings"))
    assert "holds" in said(await club.slash(club.alice, "war verify"))
    rematch = manifest["buttons"].pop("summary")["Rematch"]
    for name, buttons in manifest["buttons"].items():
        club.channel = channels[name]
        await club.slash(club.alice, "war table")
        assert {button.label: button.custom_id for button in buttons_of(club.table)} == buttons
        await phases.play_out(club)
        if name.startswith("mode-"):  # The others were stacked, not dealt from their seeds.
            assert "holds" in said(await club.slash(club.alice, "war verify"))
    await club.click_id(club.bob, club.table, rematch)
    assert any(match.rematch_of for match in club.env.bot.hall.matches)
