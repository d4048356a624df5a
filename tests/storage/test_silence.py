"""A PostgreSQL that stops answering holds nothing up, and slow work still gets its time."""

import asyncio

import pytest

from bot.storage.errors import Fault, Unavailable
from tests.storage.relay import Relay
from tests.storage.saves import change, store_of
from tests.support.databases import prepare

pytestmark = pytest.mark.slow

HUNG = 25  # Seconds, which only a wait with no deadline would reach.


@pytest.fixture
async def relay(postgres):
    async with Relay(postgres) as relay:
        yield relay


@pytest.fixture
async def database(relay, connect):
    database = connect(relay.address)
    await prepare(database)
    await store_of(database).save(change("A"))
    return database


async def refusal(work):
    with pytest.raises(Unavailable) as caught:
        await asyncio.wait_for(work, HUNG)
    return caught.value.fault


@pytest.mark.parametrize("at", [None, b"move 1", b"COMMIT"])
async def test_a_save_is_refused_wherever_the_silence_begins_and_later_taken(
    relay, database, store, at
):
    relay.silence_at = at
    if at is None:
        relay.silence()
    assert await refusal(store.save(change("A", 1))) is Fault.UNREACHABLE

    relay.take_new_connections()  # The server must also drop the abandoned locks.
    async with asyncio.timeout(HUNG):
        while await asyncio.gather(store.save(change("A", 1)), return_exceptions=True) != [None]:
            await asyncio.sleep(0.2)
    assert await store.lines("A") == ["move 0", "move 1"]


async def test_a_queue_of_clicks_does_not_wait_out_the_deadline_one_by_one(relay, store):
    relay.silence()
    async with asyncio.timeout(HUNG):
        for _ in range(20):
            assert await refusal(store.find("A")) is Fault.UNREACHABLE


async def test_connections_that_a_router_forgot_cost_no_save(relay, store):
    await asyncio.gather(*(store.find("A") for _ in range(4)))
    relay.silence()
    relay.take_new_connections()
    await asyncio.wait_for(store.save(change("A", 1)), HUNG)
    assert await asyncio.wait_for(store.lines("A"), HUNG) == ["move 0", "move 1"]


async def test_work_with_no_deadline_can_be_cancelled_and_the_database_closed(relay, database):
    silent = asyncio.Event()

    async def migrate():
        async with database.reshape() as connection:
            relay.silence()
            silent.set()
            await connection.exec_driver_sql("SELECT 1")

    task = asyncio.create_task(migrate())
    await asyncio.wait_for(silent.wait(), HUNG)
    task.cancel()
    await asyncio.wait([task, closing := asyncio.create_task(database.close())], timeout=HUNG)
    assert task.cancelled()
    assert closing.result() is None


async def test_long_work_outlasts_the_deadline_of_a_move(database):
    async def sleep(connection):
        return (await connection.exec_driver_sql("SELECT 1 FROM pg_sleep(6)")).scalar()

    async def slow(transaction):
        async with transaction as connection:
            return await sleep(connection)

    kinds = (database.long_read(), database.reshape(), database.read(None))
    assert await asyncio.gather(database.commit(sleep, long=True), *map(slow, kinds)) == [1] * 4


async def test_a_urls_own_options_reach_the_server(postgres, connect):
    database = connect(f"{postgres}?application_name=war&options=-c%20work_mem%3D5MB")
    async with database.read() as connection:
        query = "SELECT current_setting('application_name'), current_setting('work_mem')"
        assert (await connection.exec_driver_sql(query)).one() == ("war", "5MB")


@pytest.mark.parametrize("option", ["sslrootcert=system", "sslmode=verify-ca&sslrootcert=missing"])
async def test_a_server_that_cannot_be_verified_is_not_used(postgres, connect, option):
    assert await refusal(prepare(connect(f"{postgres}?{option}"))) is Fault.UNREACHABLE
