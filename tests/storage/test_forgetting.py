"""Once someone is forgotten, no file holds their name."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.client import USER_DATA
from cogs.privacy.queries import Erasure
from tests.storage.saves import ALICE, BOB, change, finished, store_of
from tests.support.loopback import until

NAME = f"name {ALICE}".encode()
SEATED = f'{{"players":[{{"user_id":{ALICE},"name":"name {ALICE}"}}]}}'


async def forget(database, user_id):
    await Erasure(database, USER_DATA).erase(user_id, now=100)
    return await database.erase_deleted()


def holders(database):
    path = Path(str(database))
    return [file.name for file in path.parent.glob(f"{path.name}*") if NAME in file.read_bytes()]


async def test_the_name_is_in_neither_the_log_nor_pages_that_were_freed_long_ago(sqlite):
    with closing(sqlite3.connect(str(sqlite))) as file:
        file.executescript(
            f"PRAGMA secure_delete = OFF; INSERT INTO notes VALUES ('old', '{SEATED * 5000}');"
            "DELETE FROM notes; PRAGMA wal_checkpoint"
        )
    await store_of(sqlite).save(finished(ALICE, BOB))
    await forget(sqlite, ALICE)
    assert holders(sqlite) == []


async def test_a_match_that_was_closed_as_damaged_gives_up_the_name(database, store):
    await store.save(finished(ALICE, BOB))
    await store.save(change("A", snapshot=SEATED))
    await store.set_aside("A")
    await forget(database, ALICE)
    assert (await store.find("A")).snapshot is None


async def test_a_busy_reader_fails_nothing_and_only_puts_the_erasing_off(sqlite):
    store = store_of(sqlite)
    await store.save(finished(ALICE, BOB))
    async with sqlite.long_read() as reader:
        await reader.exec_driver_sql("SELECT * FROM members")
        assert not await forget(sqlite, ALICE)
        await store.save(change("A"))
    with closing(sqlite3.connect(str(sqlite))) as other:
        other.execute("SELECT 1 FROM notes").fetchall()  # So that closing ours leaves the log.
        await sqlite.close()
        assert holders(sqlite) == []


async def test_erasing_that_was_put_off_is_tried_again(sqlite, monkeypatch):
    monkeypatch.setattr("bot.storage.database._ERASE_AGAIN_SECONDS", 0.05)
    await store_of(sqlite).save(finished(ALICE, BOB))
    async with sqlite.long_read() as reader:
        await reader.exec_driver_sql("SELECT * FROM members")
        assert not await forget(sqlite, ALICE)
    await until(lambda: not Path(f"{sqlite}-wal").stat().st_size, 20)
    assert holders(sqlite) == []
