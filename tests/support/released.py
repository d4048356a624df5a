"""Makes a release's database fixture: `python -m tests.support.released VERSION`.

A released fixture is never made again. Every later release must open it and play on.
"""

import asyncio
import json
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.engine.modes import Mode
from cogs.badges.badges import OWN_ROUNDS
from cogs.standings.queries.careers import SAVED_AFTER
from tests.support import contests, phases
from tests.support.chats import open_chats
from tests.support.club import buttons_of
from tests.support.knockout import Knockout

FIXTURES = Path(__file__).parents[1] / "fixtures"
CHANNELS = [phase.__name__ for phase in phases.ALL] + [f"mode-{mode}" for mode in Mode]


def furnish(club, names):
    """Before anything else happens, so that SimCord gives out the same ids every time."""
    return {name: club.guild.create_text_channel(name) for name in names}


def furnish_further(chats):
    """Straight after `furnish`, for the releases from 1.2.0 on."""
    club = chats.club
    role = club.guild.create_role("Champion")
    club.env.backend.edit_role(club.guild.id, role.id, {"position": 0})
    return SimpleNamespace(
        **furnish(club, ["solo", "contests", "cup"]),
        role=role,
        owner=club.member("Olga", manage_guild=True, manage_messages=True, manage_roles=True),
        excluded=club.member("Dave"),
        forgotten=club.member("Erin"),
        chat=chats.open(),
    )


def _ids(message):
    return {button.label: button.custom_id for button in buttons_of(message)}


async def _leave_a_community(club):
    """A variant, seasons, a title, a sign-up, and a daily deal both finished and under way."""
    await club.slash(club.admin, "war-admin save-variant", name="Friday")
    await club.slash(club.admin, "war-admin seasons", channel_=club.channel)
    champion = await (await Knockout(club, 3).start()).play_out()
    sign_up = await Knockout(club, 3).sign_up()
    finished = (await club.slash(club.alice, "war daily")).response
    await contests.play_deal(club, club.alice, finished, contests.eager)
    daily = (await club.slash(club.bob, "war daily")).response
    await club.click(club.bob, "Flip", daily)
    return {"champion": champion.name, "sign-up": _ids(sign_up.message), "daily": _ids(daily)}


async def _crown_a_champion(club, more):
    """It takes a month, so it comes before anything that is to be left under way."""
    await club.slash(club.admin, "war-admin settings", time_zone="Europe/Berlin")
    await club.slash(more.owner, "war-admin seasons", channel_=more.contests, role=more.role)
    await club.slash(club.admin, "war-admin daily", channel_=more.contests)
    club.channel = more.contests
    await club.duel(mode="classic", rounds=OWN_ROUNDS + 5)  # By hand, so that it earns badges.
    while not club.over:
        await club.both("Flip")
    for _ in range(SAVED_AFTER):  # A shorter career is not stored.
        await club.beat(club.alice, club.bob)
    club.unstack()
    await club.restart(down_for=31 * 86_400)


async def _leave_the_unhurried(club, more):
    """Contests ended and open, a tournament half played, and matches that wait for days."""
    card = (await club.slash(club.alice, "war contest", opponent=club.bob, deals=1)).response
    await contests.enter(club, club.alice, card, contests.eager)
    await contests.enter(club, club.bob, card)
    card = (await club.slash(club.admin, "war contest", deals=1, name="Open")).response
    attempt = contests.private(await club.click(club.bob, "Play", card))
    await club.click(club.bob, "Flip", attempt)
    left = {"contest": _ids(attempt)}

    await club.slash(more.forgotten, "war daily")
    await club.confirm(more.forgotten, "forget-me")
    await club.confirm(club.admin, "war-admin exclude", player=more.excluded)

    for name, where, deal in (("chat", more.chat, more.chat.duel), ("solo", club, club.solo)):
        club.channel = more.solo
        await deal()
        await where.click(where.alice, "Flip")
        left[name] = _ids(where.table)
    await club.wait(16 * 60)  # So that both are put to rest.

    club.channel = more.cup
    cup = Knockout(club, 3)
    cup.deny("create_public_threads")  # A later test's Discord would not have them.
    bracket = (await club.slash(club.admin, "war tournament", name="Winter Cup")).response
    for player in cup.players:
        await club.click(player, "Join", bracket)
    await club.click(club.admin, "Start", bracket)
    ((channel, players),) = cup.tables()
    for player in players:
        await cup.click(player, "Play to the end", channel)
    left["final"] = _ids(club.table)
    return left


async def make(release, scratch):
    monkeypatch = pytest.MonkeyPatch()
    async with open_chats(monkeypatch, database=f"{scratch}/war.db", pictures=False) as chats:
        club, began = chats.club, chats.club.env.now()
        first_channel, channels = club.channel, furnish(club, CHANNELS)
        more = furnish_further(chats)
        await _crown_a_champion(club, more)
        unhurried = await _leave_the_unhurried(club, more)
        club.channel = first_channel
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
            "unhurried": unhurried,
            "seconds": (club.env.now() - began).total_seconds(),
            "buttons": {name: _ids(club.table_in(channel)) for name, channel in channels.items()},
        }
        await club.board()  # These two fill the tables of running totals.
        await club.slash(club.alice, "stats")
        club.sql("VACUUM INTO ?", str(FIXTURES / f"{release}.db"))
        await club.restart(down_for=2 * 86_400)  # Or the board would show today's climbers.
        manifest["leaderboard"] = await club.board()
    text = json.dumps(manifest, indent=1, ensure_ascii=False)
    (FIXTURES / f"{release}.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(make(sys.argv[1], folder))
