"""A change is committed whole and once, or not at all."""

import asyncio
import sqlite3
import traceback
from dataclasses import replace

import aiosqlite
import pytest
from sqlalchemy import event, exc

from bot.storage.database import Shards
from bot.storage.errors import Overtaken
from bot.storage.matches import MatchStore, SavedMatch, Versions
from tests.storage.saves import (
    ALICE,
    BOB,
    GUILD,
    OTHER_GUILD,
    VERSIONS,
    change,
    everything,
    finished,
    recording,
    seats,
    store_of,
)


@pytest.fixture
def second_process(database, either_database, connect):
    return connect(either_database)


async def together(store, *changes):
    """What each save raised, or None."""
    return await asyncio.gather(*map(store.save, changes), return_exceptions=True)


async def test_a_save_returns_only_once_another_process_can_read_it(store, second_process):
    other = store_of(second_process)
    for seq in range(20):
        await store.save(change("A", seq))
        assert await other.find("A") == SavedMatch("A", GUILD, True, f"hidden cards {seq}", 0)
    assert await other.lines("A") == [f"move {seq}" for seq in range(20)]


async def test_the_log_keeps_every_line_of_a_step_and_none_for_an_empty_one(store):
    for seq, lines in enumerate([[], ["a", "b"], [], ["c"]]):
        await store.save(change("A", seq, lines=lines))
    assert await store.lines("A") == ["a", "b", "c"]


async def test_saves_that_are_waiting_share_one_commit(database, store):
    commits = []
    event.listen(database._writer.sync_engine, "commit", commits.append)
    ids = [f"M{number}" for number in range(30)]
    assert await together(store, *(change(name) for name in ids)) == [None] * 30
    await together(store, *(change(name, 1, snapshot=name) for name in ids))
    assert len(commits) == 2
    assert {saved.id: saved.snapshot async for saved in store.live(Shards())} == {
        name: name for name in ids
    }


async def test_a_save_that_arrives_during_a_commit_is_not_left_waiting(database, store):
    async with database.write():
        first = asyncio.create_task(store.save(change("A")))
        await asyncio.sleep(0.01)
        late = asyncio.create_task(store.save(change("B")))
        await asyncio.sleep(0)
    await asyncio.wait_for(asyncio.gather(first, late), 10)
    assert await store.lines("B") == ["move 0"]


async def test_one_bad_write_fails_only_its_own_save(store):
    await together(store, change("A"), change("B"), change("C"), change("D"))
    a, b, c, d = await together(
        store, change("A", 1), change("B", 0), change("C", 1, cause=object()), change("D", 1)
    )
    assert (a, type(b), d) == (None, Overtaken, None)
    assert isinstance(c, exc.StatementError)
    assert [len(await store.lines(name)) for name in "ABCD"] == [2, 1, 1, 2]


async def test_a_cancelled_save_spoils_no_other_and_drain_waits_for_it(store):
    cancelled, other = (asyncio.create_task(store.save(change(name))) for name in "AB")
    await asyncio.sleep(0)
    cancelled.cancel()
    await store.drain()
    assert [len(await store.lines(name)) for name in "AB"] == [1, 1]
    await asyncio.wait_for(other, 10)


async def test_a_cancelled_save_that_fails_spoils_no_other(store):
    await store.save(change("A"))
    cancelled, other = (asyncio.create_task(store.save(change(name))) for name in "AB")
    await asyncio.sleep(0)
    cancelled.cancel()
    await asyncio.wait_for(other, 10)
    assert [len(await store.lines(name)) for name in "AB"] == [1, 1]


async def test_the_logs_key_refuses_a_second_writer(store, second_process):
    await store.save(change("A"))
    writers = {"first": store, "second": store_of(second_process)}
    for seq in range(1, 11):
        saves = [w.save(change("A", seq, snapshot=n, lines=[n])) for n, w in writers.items()]
        raised = await asyncio.gather(*saves, return_exceptions=True)
        assert {type(error) for error in raised} == {type(None), Overtaken}
        winner = list(writers)[raised.index(None)]
        assert (await store.find("A")).snapshot == winner
        assert (await store.lines("A"))[seq:] == [winner]


async def test_a_channel_holds_one_live_match(store, second_process):
    await store.save(change("A", channel_id=7))
    with pytest.raises(Overtaken):
        await store_of(second_process).save(change("B", channel_id=7))
    assert await store.find("B") is None
    assert (await store.live_in(7)).id == "A"


async def test_a_channel_is_free_in_the_very_commit_that_ends_its_match(store):
    await store.save(change("A", channel_id=7))
    ending, opening = change("A", 1, live=False), change("B", channel_id=7)
    assert await together(store, ending, opening) == [None, None]
    assert (await store.live_in(7)).id == "B"


async def test_a_match_set_aside_frees_its_channel_and_keeps_its_snapshot(store):
    await store.save(change("A", channel_id=7))
    await store.set_aside("A")
    assert await store.live_in(7) is None
    assert (await store.find("A")).snapshot == "hidden cards 0"


async def test_a_result_never_counts_twice_nor_moves_a_rating_again(database, store):
    await store.save(finished(ALICE, BOB, match_id="A"))
    before = await everything(database)
    with pytest.raises(exc.IntegrityError):
        await store.save(change("A", 1, live=False, results=seats("A", ALICE, BOB)))
    assert await everything(database) == before


async def test_snapshot_log_and_results_commit_together_or_not_at_all(database, store):
    await store.save(change("A"))
    before = await everything(database)
    won, lost = seats("A", ALICE, BOB)
    last = change("A", 1, live=False, results=[won, lost])
    with pytest.raises(exc.StatementError):
        await store.save(replace(last, writes=recording([won, replace(lost, wars_won=[1])])))
    assert await everything(database) == before

    await store.save(last)
    after = await everything(database)
    assert [len(after[table]) for table in ("moves", "results", "members")] == [2, 2, 2]
    assert await store.find("A") == SavedMatch("A", GUILD, False, "hidden cards 1", 0)


async def test_a_move_for_a_match_that_is_gone_is_refused(store):
    with pytest.raises(Overtaken):
        await store.save(change("A", 1))
    assert await store.lines("A") == []


@pytest.mark.parametrize("bad", [{"at": None}, {"at": object()}, {"channel_id": 1 << 70}])
async def test_no_error_message_holds_a_snapshot(store, bad):
    (error,) = await together(store, change("A", **bad))
    assert isinstance(error, Exception)
    assert "hidden cards" not in "".join(traceback.format_exception(error)) + repr(error)


async def test_the_last_finished_match_is_that_channels_latest_with_a_result(store):
    await store.save(finished(ALICE, BOB, match_id="NEW", at=20))
    await store.save(finished(ALICE, BOB, match_id="OLD", at=10))
    await store.save(finished(ALICE, BOB, channel_id=2, at=30))
    await store.save(change("CLOSED", channel_id=1, at=40, live=False, snapshot=None))
    await store.save(change("LIVE", channel_id=1, at=50))
    assert (await store.last_finished_in(GUILD, 1, ALICE)).id == "NEW"
    assert await store.last_finished_in(OTHER_GUILD, 1, ALICE) is None


@pytest.mark.parametrize("versions", [Versions(2, 1), Versions(1, 2)])
async def test_a_match_saved_by_a_newer_release_is_noticed(database, store, versions):
    newer = MatchStore(database, "newer", versions)
    await store.save(change("A"))
    assert not await store.holds_newer()
    await newer.save(change("A", 1))
    assert await store.holds_newer()
    await newer.save(change("A", 2, live=False, results=seats("A", ALICE, BOB)))
    assert await store.holds_newer()
    await newer.save(change("A", 3, live=False, snapshot=None))
    assert not await store.holds_newer()


async def test_no_open_cursor_leaves_the_databases_thread(sqlite, monkeypatch):
    """Dropped on another thread, it could fail a later save."""
    store = MatchStore(sqlite, "run", VERSIONS)
    await store.save(change("A", 0))
    opened, made = [], aiosqlite.Cursor.__init__
    monkeypatch.setattr(
        aiosqlite.Cursor,
        "__init__",
        lambda self, on, raw: opened.append(raw) or made(self, on, raw),
    )
    await store.save(change("A", 1))
    assert opened
    for cursor in opened:
        with pytest.raises(sqlite3.ProgrammingError, match="closed cursor"):
            cursor.fetchall()
