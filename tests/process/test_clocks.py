"""A host's wall clock may be wrong, and may be stepped."""

import asyncio

import pytest

from tests.process.duel import PATIENCE, Duel, round_of

DAY = 86_400


async def test_timers_neither_stop_nor_fire_early_when_the_clock_is_stepped(rig, ledger):
    bot = await rig.start(pictures=False, clock=0)
    waiting, speed = await Duel.deal(rig, ledger), await Duel.deal(rig, ledger, mode="speed")
    await waiting.click(waiting.ann, "Play to the end")
    await speed.start_speed()

    for seconds in (-600, 7_200):
        await bot.step_clock(seconds)
        await speed.reaches_round(round_of(speed.table.now) + 2)

    assert "Flip" in waiting.table.now.labels
    assert waiting.table.channel.notified == [waiting.bob.id]  # Of the challenge alone.
    assert "Traceback" not in bot.output


async def test_a_start_with_a_fast_clock_does_not_hold_up_the_next_login(rig):
    bot = await rig.start(shard_count=1, clock=7_200)
    await bot.terminate()

    bot.clock = None
    await bot.spawn().ready(PATIENCE)

    assert len(rig.gateway.identifies) == 2


async def test_an_instant_slap_beats_the_computer_when_the_clock_is_slow(rig, ledger):
    await rig.start(pictures=False, clock=-2.5)

    for _ in range(3):  # The computer overlooks one pair in eight.
        duel = await Duel.deal_a_pair(rig, ledger, computer=True)
        await duel.start_speed()
        duel.click(duel.ann, "Slap")

        assert await duel.first_slap() == "slap 1"


@pytest.mark.parametrize("wrong_by", [35 * DAY, -35 * DAY])
async def test_logs_are_pruned_by_discords_date_with_no_click_to_tell_it(rig, ledger, wrong_by):
    bot = await rig.start(pictures=False)
    for _ in range(2):
        await (await Duel.deal(rig, ledger)).finish()
        await bot.terminate()
        rig.skip_time(20 * DAY)
        newest = await ledger.rows("SELECT id FROM matches ORDER BY saved_at DESC LIMIT 1")
        bot.clock += wrong_by
        await bot.start()

    async with asyncio.timeout(PATIENCE):
        while len(logged := await ledger.rows("SELECT DISTINCT match_id FROM moves")) == 2:
            await asyncio.sleep(0.1)
    assert logged == newest
