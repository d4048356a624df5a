"""What users stored with any release opens whole, and its buttons still work."""

import json
import shutil

import pytest

from bot.config import Config
from tests.support import phases
from tests.support.club import buttons_of, said
from tests.support.released import FIXTURES, furnish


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
        assert [button.label for button in buttons_of(club.table)] == list(buttons)
        await play_out_by_old_buttons(club, buttons)
        if name.startswith("mode-"):  # The others were stacked, not dealt from their seeds.
            assert "holds" in said(await club.slash(club.alice, "war verify"))
    club.lay_buttons(club.table, {"Rematch": rematch})
    await club.click(club.bob, "Rematch")
    assert any(match.rematch_of for match in club.env.bot.live.matches)
