"""Makes a release's database fixture: `python -m tests.support.released VERSION`.

A released fixture is never made again. Every later release must open it and play on.
"""

import asyncio
import json
import sys
import tempfile
from pathlib import Path

import pytest

from bot.engine.modes import Mode
from tests.support import phases
from tests.support.club import buttons_of, open_club
from tests.support.knockout import Knockout

FIXTURES = Path(__file__).parents[1] / "fixtures"
CHANNELS = [phase.__name__ for phase in phases.ALL] + [f"mode-{mode}" for mode in Mode]


def furnish(club, names):
    """Before anything else happens, so that SimCord gives out the same ids every time."""
    return {name: club.guild.create_text_channel(name) for name in names}


def _ids(message):
    return {button.label: button.custom_id for button in buttons_of(message)}


async def _leave_a_community(club):
    """A variant, seasons, a title, a sign-up, and a daily deal both finished and under way."""
    await club.slash(club.admin, "war-admin save-variant", name="Friday")
    await club.slash(club.admin, "war-admin seasons", channel_=club.channel)
    champion = await (await Knockout(club, 3).start()).play_out()
    sign_up = await Knockout(club, 3).sign_up()
    for who, label in ((club.alice, "Play to the end"), (club.bob, "Flip")):
        daily = (await club.slash(who, "war daily")).response
        await club.click(who, label, daily)
    return {"champion": champion.name, "sign-up": _ids(sign_up.message), "daily": _ids(daily)}


async def make(release, scratch):
    monkeypatch = pytest.MonkeyPatch()
    async with open_club(monkeypatch, database=f"{scratch}/war.db", pictures=False) as club:
        first_channel, channels = club.channel, furnish(club, CHANNELS)
        for mode in ("wild", "hand", "classic"):
            await club.duel(mode=mode, rounds=20)
            await club.both("Play to the end")
        for mode in Mode:
            club.channel = channels[f"mode-{mode}"]
            await club.lobby([club.alice, club.bob], computers=1, mode=mode.value, minutes=30)
            if mode is not Mode.HAND:
                await club.both("Flip" if mode is Mode.SPEED else "To next war")
        for phase in phases.ALL:
            club.channel = channels[phase.__name__]
            await phase(club)
            monkeypatch.undo()
        club.channel = first_channel
        await club.slash(club.admin, "war-admin settings", face_down="3", ping_after=45)
        community = await _leave_a_community(club)
        manifest = {
            "community": community,
            "guild": club.guild.id,
            "leaderboard": await club.board(),
            "buttons": {name: _ids(club.table_in(channel)) for name, channel in channels.items()},
        }
        club.sql("VACUUM INTO ?", str(FIXTURES / f"{release}.db"))
    text = json.dumps(manifest, indent=1, ensure_ascii=False)
    (FIXTURES / f"{release}.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(make(sys.argv[1], folder))
