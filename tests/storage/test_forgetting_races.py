"""A write that races with an erasure on another process leaves no row with the user's id."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial

import pytest
from sqlalchemy import event
from sqlalchemy.util import await_only

from bot.client import USER_DATA
from bot.storage.errors import Overtaken
from cogs.daily import queries as daily
from cogs.daily.streaks import Visit
from cogs.privacy import requests as forget_requests
from cogs.privacy.queries import Erasure
from cogs.seasons import queries as seasons
from cogs.tournaments import queries as tournaments
from cogs.tournaments.queries import Entrant, Title
from tests.storage.interleaving import until_it_ends_or_waits
from tests.storage.saves import ALICE, BOB, GUILD, change, everything, seats, store_of

DAY, NOW = 1, 100_000


async def open_the_daily_deal(database):
    await daily.deal(database, DAY, "seed")

    async def begin(id):
        noted = partial(daily.begin, Visit(DAY, 0, 0), ALICE, "seed", id)
        opening = change(id, snapshot=f'"user_id":{ALICE},', writes=[noted])
        with suppress(Overtaken):
            await store_of(database).save(replace(opening, guild_id=None, channel_id=None))

    await begin("A")

    async def again():
        await begin("B")
        await daily.enter(database, GUILD, DAY, ALICE, "Alice")

    return again


async def end_a_match(database):
    store = store_of(database)
    await store.save(change("A", snapshot=f'"user_id":{ALICE},'))
    return partial(store.save, change("A", 1, live=False, results=seats("A", ALICE, BOB)))


async def win_a_title(database):
    await tournaments.create(database, "T", GUILD, 1, BOB, "plan")
    join = partial(tournaments.add_entrant, "T", 0, Entrant(ALICE, "Alice"))
    await tournaments.save(database, "T", 0, "plan", [join])
    title = partial(tournaments.add_title, Title("T", GUILD, ALICE, "wild", None, NOW), "Alice")
    return partial(tournaments.save, database, "T", 1, "won", [title])


async def traces(database):
    for request in await forget_requests.waiting(database):
        await Erasure(database, USER_DATA).finish(request, NOW)
    return [name for name, rows in (await everything(database)).items() if str(ALICE) in str(rows)]


WRITES = pytest.mark.parametrize("prepare", [open_the_daily_deal, end_a_match, win_a_title])


@WRITES
async def test_a_write_that_was_worked_out_before_the_erasure(database, prepare):
    write = await prepare(database)
    await Erasure(database, USER_DATA).erase(ALICE, NOW)
    with suppress(Overtaken):
        await write()
    assert await traces(database) == []


@WRITES
@pytest.mark.parametrize("either_database", ["postgresql"], indirect=True)
async def test_a_write_that_is_not_yet_committed(database, either_database, connect, prepare):
    write, other, erasing = await prepare(database), connect(either_database), []

    async def until_it_ends_or_waits_for_us():
        erasing.append(asyncio.create_task(Erasure(other, USER_DATA).erase(ALICE, NOW)))
        await until_it_ends_or_waits(erasing[0], other)

    @event.listens_for(database._writer.sync_engine, "after_cursor_execute")
    def erase_meanwhile(_connection, _cursor, statement, *_):
        if statement.startswith("INSERT INTO members"):
            await_only(until_it_ends_or_waits_for_us())

    await write()
    await erasing[0]
    assert await traces(database) == []


async def test_a_champion_who_is_forgotten_while_the_podium_is_read_gets_no_role(database):
    await store_of(database).save(change("A", live=False, results=seats("A", ALICE, BOB)))
    await Erasure(database, USER_DATA).erase(ALICE, NOW)
    alice, bob = (seasons.Holder(GUILD, user_id, 9) for user_id in (ALICE, BOB))
    assert await seasons.note_holders(database, [alice, bob]) == [bob]
    assert await seasons.holders(database, GUILD, None) == [bob]
