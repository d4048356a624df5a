"""A start reads nothing of contests and chats that need nothing."""

import pytest

from bot.runtime.calendar import DAY
from bot.storage import servers
from bot.storage.database import Shards
from cogs.contests import queries
from tests.support.contests import enter


async def test_an_open_contest_is_not_read_at_a_start_and_still_ends_on_time(club, monkeypatch):
    card = (await club.slash(club.alice, "war contest", hours=1)).response
    await enter(club, club.alice, card)
    await club.wait(60)
    read, find = [], queries.find
    monkeypatch.setattr(queries, "find", lambda *given: read.append(given) or find(*given))

    await club.restart()
    await club.wait(3_500)
    assert read == []
    await club.wait(60)
    assert club.sql("SELECT stage FROM contests") == [("ended",)]


async def test_a_start_does_not_list_every_chat(chats):
    await chats.open().duel()
    assert chats.club.sql("SELECT count(*) FROM servers WHERE guild_id < 0") == [(1,)]
    assert await servers.presence(chats.club.env.bot.database, Shards()) == {}


@pytest.mark.parametrize("wrong_by", [-DAY, DAY])
async def test_an_idle_contest_ends_on_time_whatever_the_hosts_date(club, wrong_by):
    await club.slash(club.alice, "war contest", hours=1)
    await club.wait(60)
    club.set_host_clock(wrong_by)
    await club.restart(dated=False)
    await club.wait(60)
    await club.board()
    await club.wait(3_400)
    assert club.sql("SELECT stage FROM contests") == [("open",)]
    await club.wait(120)
    assert club.sql("SELECT stage FROM contests") == [("ended",)]
