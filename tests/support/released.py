"""Makes a release's database fixture: `python -m tests.support.released 1.0.0`.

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

FIXTURES = Path(__file__).parents[1] / "fixtures"
CHANNELS = [phase.__name__ for phase in phases.ALL] + [f"mode-{mode}" for mode in Mode]


def furnish(club, names):
    """Before anything else happens, so that SimCord gives out the same ids every time."""
    return {name: club.guild.create_text_channel(name) for name in names}


async def make(release, scratch):
    monkeypatch = pytest.MonkeyPatch()
    async with open_club(monkeypatch, database=f"{scratch}/war.db", pictures=False) as club:
        channels = furnish(club, CHANNELS)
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
        await club.slash(club.admin, "war-admin settings", face_down="3", ping_after=45)
        manifest = {
            "guild": club.guild.id,
            "leaderboard": await club.board(),
            "buttons": {
                name: {b.label: b.custom_id for b in buttons_of(club.table_in(channel))}
                for name, channel in channels.items()
            },
        }
        club.sql("VACUUM INTO ?", str(FIXTURES / f"{release}.db"))
    text = json.dumps(manifest, indent=1, ensure_ascii=False)
    (FIXTURES / f"{release}.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(make(sys.argv[1], folder))
