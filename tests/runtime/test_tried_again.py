"""Discord sends an event once, so whatever it calls for is tried until the database answers."""

from contextlib import contextmanager

import pytest

from bot.client import WarBot
from bot.storage import runs
from bot.storage.database import Database
from bot.storage.errors import Fault, Unavailable
from tests.cogs.seasons.test_seasons import announcements, arranged
from tests.support.knockout import Knockout

DAY = 86_400
pytestmark = pytest.mark.usefixtures("faulty")


def _unreachable(*_):
    raise Unavailable(Fault.UNREACHABLE, "connection lost")


@contextmanager
def outage():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Database, "_connected", _unreachable)
        yield


async def test_an_outage_as_the_bot_gets_ready_leaves_nothing_unscheduled(club):
    await arranged(club)
    cup = await Knockout(club, 4).sign_up(starts_in=60)
    ((old,),) = club.sql("SELECT id FROM matches")
    dispatch = WarBot.dispatch
    with pytest.MonkeyPatch.context() as patch:

        def fail_from_ready(bot, event, *args):
            if event == "ready":
                patch.setattr(Database, "_connected", _unreachable)
            dispatch(bot, event, *args)

        patch.setattr(WarBot, "dispatch", fail_from_ready)
        await club.restart(down_for=31 * DAY)
        await club.wait(25)
    assert not cup.tables()

    await club.wait(70)
    assert (len(cup.tables()), len(announcements(club))) == (2, 1)
    assert not club.sql("SELECT * FROM moves WHERE match_id = ?", old)


@pytest.mark.parametrize("gone", ["channel", "server"])
@pytest.mark.parametrize("playing", ["match", "tournament"])
async def test_what_vanishes_during_an_outage_is_closed_after_it(club, gone, playing):
    await (club.duel() if playing == "match" else Knockout(club, 4).sign_up())
    with outage():
        if gone == "channel":
            club.env.backend.delete_channel(club.channel.id)
        else:
            club.env.backend.remove_guild(club.guild.id)
        await club.wait(25)
    await club.wait(15)
    assert club.sql("SELECT id FROM matches WHERE live UNION SELECT id FROM tournaments") == []
    assert club.sql("SELECT left_at IS NOT NULL FROM servers") == [(gone == "server",)]


async def test_commands_are_synced_once_the_database_is_back(club, faulty, monkeypatch):
    club.sql("DELETE FROM notes WHERE key LIKE 'commands:%'")
    save_note = runs.save_note

    async def fail_once(*_):
        monkeypatch.setattr(runs, "save_note", save_note)
        raise Unavailable(Fault.LOCKED, "for a moment")

    monkeypatch.setattr(runs, "save_note", fail_once)
    await club.restart()
    await club.wait(11)
    assert club.sql("SELECT 1 FROM notes WHERE key LIKE 'commands:%'")
