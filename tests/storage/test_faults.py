"""A database in trouble refuses the save, names the cause, and recovers by itself."""

import asyncio
import socket
import sqlite3
import traceback
from contextlib import closing
from pathlib import Path

import asyncpg
import pytest
from sqlalchemy import exc, insert

from bot.storage import runs
from bot.storage.errors import Fault, Unavailable
from bot.storage.schema import notes
from tests.storage.saves import change, everything, files_up_to, store_of, url
from tests.support.databases import prepare

LARGE = "hidden cards " * 50_000


async def refusal(work):
    with pytest.raises(Unavailable) as caught:
        await work
    told = "".join(traceback.format_exception(caught.value))
    assert "hidden cards" not in told
    assert "hunter2" not in told
    assert "\n" not in str(caught.value)
    return caught.value.fault


async def pragma(database, text):
    async with database.write() as connection:
        return (await connection.exec_driver_sql(f"PRAGMA {text}")).scalar()


async def with_one_match(database):
    await prepare(database)
    store = store_of(database)
    await store.save(change("A"))
    return store


async def plays_on(store):
    """The refused move left no trace, so the same one is accepted."""
    assert (await store.find("A")).snapshot == "hidden cards 0"
    await store.save(change("A", 1, snapshot=LARGE))
    assert await store.lines("A") == ["move 0", "move 1"]


@pytest.fixture
async def admin(postgres):
    connection = await asyncpg.connect(postgres)
    yield connection
    await connection.close()


async def drop_connections(admin):
    await admin.execute(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
        " WHERE datname = current_database() AND pid <> pg_backend_pid()"
    )


async def test_sqlite_runs_with_wal_full_sync_and_foreign_keys(sqlite):
    names = ("journal_mode", "synchronous", "foreign_keys")
    assert [await pragma(sqlite, name) for name in names] == ["wal", 2, 1]


async def test_a_sqlite_writer_holds_the_lock_from_begin_and_readers_go_on(sqlite):
    with closing(sqlite3.connect(str(sqlite), timeout=0)) as other:
        async with sqlite.write():
            with pytest.raises(sqlite3.OperationalError, match="locked"):
                other.execute("BEGIN IMMEDIATE")
            assert await runs.note(sqlite, "key") is None


async def test_a_read_sees_one_picture_and_holds_up_no_save(database, store):
    count = "SELECT count(*) FROM matches"
    async with database.long_read() as first, database.long_read():
        assert (await first.exec_driver_sql(count)).scalar() == 0
        await store.save(change("A"))
        assert await store.find("A")
        assert (await first.exec_driver_sql(count)).scalar() == 0


async def test_a_full_database_refuses_every_waiting_save(sqlite):
    store = await with_one_match(sqlite)
    await pragma(sqlite, "max_page_count = 1")  # It stops at the pages in use.
    saves = [store.save(change("A", 1, snapshot=LARGE)), store.save(change("B", snapshot=LARGE))]
    assert await asyncio.gather(*map(refusal, saves)) == [Fault.FULL] * 2
    await pragma(sqlite, "max_page_count = 100000")
    await plays_on(store)


async def test_a_disk_that_fails_at_the_commit_itself_refuses_the_save(sqlite):
    store = await with_one_match(sqlite)
    with files_up_to(Path(f"{sqlite}-wal").stat().st_size):
        # SQLite calls only ENOSPC a full disk; this is an I/O error.
        assert await refusal(store.save(change("A", 1))) is Fault.UNREACHABLE
    await plays_on(store)


@pytest.mark.slow
async def test_a_locked_sqlite_database_refuses_the_save(sqlite):
    store = await with_one_match(sqlite)
    with closing(sqlite3.connect(str(sqlite))) as other:
        other.execute("BEGIN IMMEDIATE")
        assert await refusal(store.save(change("A", 1))) is Fault.LOCKED
    await plays_on(store)


@pytest.mark.slow
async def test_a_locked_postgres_table_refuses_the_save(postgres, connect, admin):
    store = await with_one_match(connect(postgres))
    async with admin.transaction():
        await admin.execute("LOCK TABLE matches IN EXCLUSIVE MODE")
        assert await refusal(store.save(change("A", 1))) is Fault.LOCKED
    await plays_on(store)


async def test_a_read_only_sqlite_file_refuses_the_save(sqlite):
    store = await with_one_match(sqlite)
    await sqlite.close()

    def set_write_version(version):  # Above 2 SQLite only reads; root would ignore a chmod.
        with Path(str(sqlite)).open("r+b") as file:
            file.seek(18)
            file.write(bytes([version]))

    set_write_version(3)
    assert await refusal(store.save(change("A", 1))) is Fault.READ_ONLY
    set_write_version(2)
    await plays_on(store)


async def test_a_read_only_postgres_refuses_the_save(postgres, connect, admin):
    store = await with_one_match(connect(postgres))
    setting = f"ALTER DATABASE {url(postgres).database} SET default_transaction_read_only"
    await admin.execute(f"{setting} = on")
    await drop_connections(admin)
    assert await refusal(store.save(change("A", 1))) is Fault.READ_ONLY
    await admin.execute(f"{setting} = off")
    await plays_on(store)


async def test_a_connection_dropped_while_idle_costs_no_save(postgres, connect, admin):
    store = await with_one_match(connect(postgres))
    await drop_connections(admin)
    await plays_on(store)


@pytest.mark.parametrize("writes_again", [True, False])
async def test_a_connection_dropped_in_a_transaction_keeps_none_of_it(
    postgres, connect, admin, writes_again
):
    database = connect(postgres)
    store = await with_one_match(database)
    before = await everything(database)

    async def interrupted():
        async with database.write() as connection:
            await connection.execute(insert(notes), {"key": "a", "value": ""})
            await drop_connections(admin)
            if writes_again:
                await connection.execute(insert(notes), {"key": "b", "value": ""})

    assert await refusal(interrupted()) is Fault.UNREACHABLE
    assert await everything(database) == before
    await plays_on(store)


async def test_a_connection_dropped_under_a_save_refuses_it(postgres, connect, admin):
    store = await with_one_match(connect(postgres))
    async with admin.transaction():
        await admin.execute("LOCK TABLE matches IN EXCLUSIVE MODE")
        saving = asyncio.create_task(refusal(store.save(change("A", 1))))
        waiting = "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = any(pg_blocking_pids(pid))"
        while not (saving.done() or await admin.fetchval(waiting)):
            await asyncio.sleep(0.01)
        await drop_connections(admin)
        assert await saving is Fault.UNREACHABLE
    await plays_on(store)


async def test_an_unreachable_server_is_used_again_when_it_returns(postgres, connect):
    await with_one_match(connect(postgres))
    real = url(postgres)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    moved = real.set(host="127.0.0.1", port=port, password=real.password or "hunter2")
    database = connect(moved.render_as_string(hide_password=False))
    store = store_of(database)
    assert await refusal(store.save(change("A", 1))) is Fault.UNREACHABLE
    assert await refusal(prepare(database)) is Fault.UNREACHABLE
    assert moved.password not in str(database)

    async def pour(reader, writer):
        with closing(writer):
            while sent := await reader.read(65_536):
                writer.write(sent)

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection(real.host, real.port)
        await asyncio.gather(pour(reader, far_writer), pour(far_reader, writer))

    async with await asyncio.start_server(relay, "127.0.0.1", port):
        await plays_on(store)
        await database.close()


@pytest.mark.parametrize("mistake", ["_missing", "?target_session_attrs=standby"])
async def test_a_server_that_will_not_have_us_is_unreachable(postgres, connect, mistake):
    assert await refusal(prepare(connect(postgres + mistake))) is Fault.UNREACHABLE


async def test_our_own_mistake_is_not_blamed_on_the_database(database):
    with pytest.raises(exc.DBAPIError):
        async with database.read() as connection:
            await connection.exec_driver_sql("SELECT nothing FROM nowhere")
