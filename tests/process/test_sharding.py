"""Several processes on one database."""

import asyncio
from itertools import pairwise

from tests.process.crowd import Crowd
from tests.process.duel import PATIENCE, Duel, is_over, private_answer, round_of
from tests.process.ledger import Ledger


async def turn_by_timer(tables):
    """Speed War turns its own cards, so these tables move only if their timers are running."""
    await asyncio.gather(
        *(
            table.until(lambda shown, was=was: round_of(shown) > was, PATIENCE)
            for table, was in [(table, round_of(table.now)) for table in tables]
        )
    )


def editors(rig, table):
    return {call.process for call in rig.requests if call.path.endswith(f"/messages/{table.id}")}


async def test_processes_keep_to_their_shards_and_matches_outlive_a_new_layout(rig, postgres):
    ledger, guilds = Ledger(postgres), [rig.guilds[0], rig.guild(), rig.guild(), rig.guild()]
    crowd = Crowd(rig, ledger, tables=4)
    even, odd = await asyncio.gather(
        *(rig.start(database=postgres, shard_count=2, shard_ids=[shard]) for shard in (0, 1))
    )
    assert (even.output + odd.output).count("now at schema") == 1
    assert rig.commands.puts == 1

    duels = [await Duel.deal(rig, ledger, guild, mode="speed") for guild in guilds]
    for duel in duels:
        await asyncio.gather(duel.click(duel.ann), duel.click(duel.bob))
    async with crowd.playing():
        await odd.kill()
    even_runs = {
        saved.run_id for saved in await ledger.matches() if (saved.guild_id >> 22) % 2 == 0
    }
    assert len(even_runs) == 1

    # Shards 1 and 3 of four are the servers of shard 1 of two.
    await odd.start(shard_count=4, shard_ids=[1, 3])
    await turn_by_timer([duel.table for duel in duels])
    await crowd.finish()

    for saved in await ledger.matches():
        assert (saved.run_id in even_runs) == ((saved.guild_id >> 22) % 2 == 0)
        if saved.id in crowd.seen:
            crowd.seen[saved.id].check(saved)
            assert not saved.live
    assert [editors(rig, duel.table) for duel in duels] == [{even.name}, {odd.name}] * 2
    logins = [login.at for login in rig.gateway.identifies]
    assert len(logins) == 4
    assert all(later - earlier >= 5 for earlier, later in pairwise(logins))
    assert rig.commands.puts == 1
    for bot in (even, odd):
        assert await bot.terminate() == 0
        assert "Traceback" not in bot.output
        assert "another process" not in bot.output


async def forget_me(rig, member, guild):
    asking = await private_answer(rig.slash(member, rig.channel(guild), "forget-me"))
    rig.click(member, asking, asking.now.labels[0])
    return (await asking.until(lambda shown: not shown.labels, PATIENCE)).text


async def test_forget_me_reaches_a_match_on_another_process_even_one_that_is_down(rig, postgres):
    ledger, (here, there) = Ledger(postgres), (rig.guilds[0], rig.guild())
    settings = {"database": postgres, "shard_count": 2, "pictures": False, "keep_backups": 1}
    even, odd = await asyncio.gather(*(rig.start(**settings, shard_ids=[n]) for n in (0, 1)))
    first, second = [await Duel.deal(rig, ledger, there) for _ in range(2)]
    await first.flip()
    await second.flip()

    async def requests_answered():
        async with asyncio.timeout(PATIENCE):
            while await ledger.rows("SELECT key FROM notes WHERE key LIKE 'forget%'"):
                await asyncio.sleep(0.05)

    assert "gone from every server" in await forget_me(rig, first.ann, here)
    assert is_over(first.table.now)
    assert "Ann" not in first.table.now.text
    for table in ("members", "results", "matches", "notes"):
        assert str(first.ann.id) not in repr(await ledger.rows(f"SELECT * FROM {table}"))
    assert await ledger.rows(f"SELECT 1 FROM results WHERE user_id = {first.bob.id}")
    assert (await second.saved()).live

    await odd.kill()
    assert "cannot reach a match" in await forget_me(rig, second.ann, here)
    again = await Duel.deal(rig, ledger, here, ann=second.ann)
    await again.finish()
    await odd.start()
    assert "Ann" not in (await second.table.until(is_over, PATIENCE)).text
    await requests_answered()
    theirs = await ledger.rows(f"SELECT guild_id FROM results WHERE user_id = {second.ann.id}")
    assert [guild_id for (guild_id,) in theirs] == [here.id]  # What they played since is kept.
    assert [(bot.folder / "backups").exists() for bot in (even, odd)] == [True, False]
    assert "Traceback" not in even.output + odd.output
    assert "another process" not in even.output + odd.output


async def test_two_processes_given_the_same_shard_cannot_double_a_move(rig, either_database):
    twins = await asyncio.gather(*(rig.start(database=either_database) for _ in range(2)))
    crowd = Crowd(rig, Ledger(either_database), tables=3, to=twins)

    async with crowd.playing():
        await crowd.plays_on()
    await crowd.finish()

    assert await crowd.audit()
    output = twins[0].output + twins[1].output
    assert "another process" in output, "they never raced"
    assert "Traceback" not in output


async def test_dropped_database_connections_recover_by_themselves(rig, postgres):
    crowd = Crowd(rig, Ledger(postgres), tables=6)
    bot = await rig.start(database=postgres)

    async with crowd.playing():
        for _ in range(5):
            dropped = await crowd.ledger.rows(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                " WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
            assert dropped
            await crowd.plays_on()
    await crowd.finish()

    assert not any(saved.live for saved in await crowd.audit())
    assert "Traceback" not in bot.output
