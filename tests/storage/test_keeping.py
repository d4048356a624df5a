"""What a process takes over at its start, and what is deleted when."""

import asyncio
from dataclasses import replace

import pytest

from bot.client import USER_DATA
from bot.matches.scorecard import Record
from bot.storage import matches, runs, servers
from bot.storage.database import Shards
from cogs.privacy.queries import Erasure
from cogs.standings.queries import reset, stats
from tests.storage.saves import (
    ALICE,
    BOB,
    CAROL,
    GUILD,
    OTHER_GUILD,
    change,
    everything,
    finished,
    store_of,
)

ALL = Shards()


def on_shard(shard):
    """A server's id, of four shards. One more would be on the next, so rounding would show."""
    return ((300_000_000_000 + shard + 1) << 22) - 1


async def downtimes(store, shards=ALL):
    return {saved.id: saved.downtime async for saved in store.live(shards)}


async def test_downtime_counts_from_the_last_save_or_heartbeat(database, store):
    await store.save(change("IDLE", at=100))
    await runs.beat(database, "run", 150)
    await store.save(change("BUSY", at=155))
    await store_of(database, "silent run").save(change("UNSEEN", at=120))
    await runs.take_over(database, "second", ALL, 1000)
    assert await downtimes(store) == {"IDLE": 850, "BUSY": 845, "UNSEEN": 880}


async def test_downtime_adds_up_over_restarts_until_the_next_save(database, store):
    await store.save(change("A", at=100))
    await runs.beat(database, "run", 100)
    await runs.take_over(database, "second", ALL, 200)
    await runs.beat(database, "second", 230)
    await runs.take_over(database, "third", ALL, 300)
    assert await downtimes(store) == {"A": 170}
    assert not (await everything(database))["runs"]
    await store.save(change("A", 1, at=301))
    assert await downtimes(store) == {"A": 0}


async def test_a_clock_that_went_back_takes_the_deadlines_with_it(database, store):
    await store.save(change("A", at=100))
    await runs.take_over(database, "second", ALL, 40)
    assert await downtimes(store) == {"A": -60}


async def test_a_process_takes_over_only_its_own_shards_live_matches(database, store):
    for shard in range(4):
        await store.save(change(f"S{shard}", guild_id=on_shard(shard)))
        assert Shards(4).of(on_shard(shard)) == shard
    await store.save(finished(ALICE, BOB, match_id="OVER", guild_id=on_shard(1)))
    await runs.beat(database, "run", 110)

    await runs.take_over(database, "odd", Shards(4, [1, 3]), 200)
    assert await downtimes(store, Shards(4, [1, 3])) == {"S1": 90, "S3": 90}
    assert await downtimes(store, Shards(2, [0])) == {"S0": 0, "S2": 0}
    assert (await store.find("OVER")).downtime == 0
    await runs.take_over(database, "even", Shards(2, [0]), 300)
    assert await downtimes(store) == {"S0": 190, "S1": 90, "S2": 190, "S3": 90}


async def test_processes_that_log_in_together_take_turns(database, either_database, connect):
    processes = [database, connect(either_database), connect(either_database)]
    waits = await asyncio.gather(*(runs.take_login_turn(each, 3_600) for each in processes))
    assert sorted(waits) == [0, pytest.approx(3_600, abs=60), pytest.approx(3_600, abs=60)]


@pytest.mark.parametrize("last_login", ["1e10", "0", "nan", "inf", "soon", ""])
async def test_a_login_noted_by_a_wrong_clock_or_damaged_holds_up_no_other(database, last_login):
    await runs.save_note(database, "last_login", last_login)
    assert await runs.take_login_turn(database, 3_600) == 0
    assert await runs.take_login_turn(database, 3_600) > 0


async def test_settings_and_notes_keep_their_last_value_whatever_else_is_saved(database, store):
    for text in ("old", "new"):
        await servers.save_settings(database, GUILD, text)
        await runs.save_note(database, "key", text)
    await store.save(change("A"))
    assert await servers.settings(database, GUILD) == await runs.note(database, "key") == "new"
    assert await servers.settings(database, OTHER_GUILD) is None


async def test_pruning_drops_old_logs_and_snapshots_and_results_stay(database, store, monkeypatch):
    monkeypatch.setattr(matches, "_PRUNED_AT_ONCE", 2)
    ours = {"guild_id": on_shard(0)}
    for name in "ABC":
        await store.save(finished(ALICE, BOB, match_id=name, at=10, **ours))
    await store.save(change("CLOSED", at=10, live=False, snapshot=None, **ours))
    await store.save(change("LIVE", at=10, **ours))
    await store.save(finished(ALICE, BOB, match_id="RECENT", at=50, **ours))
    await store.save(finished(ALICE, BOB, match_id="THEIRS", at=10, guild_id=on_shard(1)))
    before = await everything(database)

    await store.prune(50, Shards(4, [0]))
    after = await everything(database)
    assert {move[0] for move in after["moves"]} == {"LIVE", "RECENT", "THEIRS"}
    for name in ("A", "B", "C", "LIVE", "RECENT", "THEIRS"):
        assert ((await store.find(name)).snapshot is None) == (name in ("A", "B", "C"))
    assert (after["results"], after["members"]) == (before["results"], before["members"])


async def test_a_server_that_left_long_ago_is_purged_whole(database, store, monkeypatch):
    monkeypatch.setattr(servers, "_DELETED_AT_ONCE", 2)
    gone, just_left, came_back, theirs = on_shard(0), on_shard(1), on_shard(2), on_shard(3)
    ours = Shards(4, [0, 1, 2])
    for guild_id, at in ((just_left, 50), (came_back, 10), (theirs, 10)):
        await store.save(replace(finished(ALICE, BOB, guild_id=guild_id), at=5))
        await servers.mark_left(database, [guild_id], at)
    await servers.mark_left(database, [came_back], None)
    the_rest = await everything(database)
    for _ in range(5):
        await store.save(replace(finished(ALICE, BOB, guild_id=gone), at=5))
    await servers.mark_left(database, [gone], 10)
    assert await servers.presence(database, ours) == {
        gone: False,
        just_left: False,
        came_back: True,
    }

    await servers.purge(database, 50, ours)
    assert await everything(database) == the_rest


async def test_a_forgotten_user_is_nowhere_and_others_results_are_whole(database, store):
    for guild_id in (GUILD, OTHER_GUILD):
        await store.save(finished(BOB, ALICE, CAROL, guild_id=guild_id))
        await store.save(finished(ALICE, BOB, guild_id=guild_id))
        await store.save(finished(ALICE, None, guild_id=guild_id))
    before = await everything(database)

    await Erasure(database, USER_DATA).erase(ALICE, now=100)
    after = await everything(database)
    assert str(ALICE) not in repr(after)
    for table in ("results", "members"):
        assert {row for row in before[table] if ALICE not in row} <= after[table]
    bob = await stats.stats(database, GUILD, BOB)
    assert list(bob.by_mode.values()) == [Record(wins=1, losses=1)]
    assert [rival.user_id for rival in bob.rivals] == [CAROL]


async def test_resetting_a_leaderboard_spares_live_matches_and_other_servers(database, store):
    await store.save(change("LIVE"))
    for guild_id in (GUILD, OTHER_GUILD):
        await store.save(finished(ALICE, BOB, guild_id=guild_id))
    elsewhere = await stats.stats(database, OTHER_GUILD, ALICE)

    await reset.reset_leaderboard(database, GUILD)
    here = await stats.stats(database, GUILD, ALICE)
    assert (here.by_mode, here.rating, await stats.recent(database, GUILD, ALICE)) == ({}, None, [])
    assert await stats.stats(database, OTHER_GUILD, ALICE) == elsewhere
    assert await downtimes(store) == {"LIVE": 0}


async def test_a_reset_keeps_only_seats_and_only_until_their_match_is_pruned(database, store):
    async def kept():
        stored = await everything(database)
        return len(stored["results"]), {row[1] for row in stored["members"]}

    store.on_prune.append(reset.drop_void_results)
    await store.save(finished(CAROL, ALICE, at=5))
    await store.prune(10, ALL)
    await store.save(finished(ALICE, BOB, match_id="A", at=20))
    await reset.reset_leaderboard(database, GUILD)
    assert await kept() == (2, {ALICE, BOB})
    assert [person.user_id for person in await stats.finishers(database, "A")] == [ALICE, BOB]
    assert await stats.head_to_head(database, GUILD, ALICE, [BOB]) == []

    await store.save(finished(ALICE, None, at=30))
    await store.prune(40, ALL)
    assert await kept() == (2, {ALICE})


@pytest.mark.parametrize("match", [{"live": True, "at": 5}, {"live": False, "at": 60}])
async def test_a_server_that_plays_without_the_bot_user_is_never_purged(database, store, match):
    await store.save(replace(finished(ALICE, BOB), at=5))
    await servers.mark_left(database, [GUILD], 10)
    await store.save(change("A", **match))
    before = await everything(database)
    await servers.purge(database, 50, ALL)
    assert await everything(database) == before
