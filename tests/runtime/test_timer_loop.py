import asyncio

import discord
import pytest

from bot.runtime.clock import Clock
from bot.runtime.deadlines import Deadline, Kind
from bot.runtime.jobs import Timers
from bot.runtime.timer_loop import TimerLoop


@pytest.mark.parametrize("turns_later", range(5))
async def test_it_stops_however_closely_that_follows_a_new_deadline(turns_later):
    jobs = Timers(clock := Clock(0))
    deadlines = jobs.deadlines
    deadlines.set(Deadline("sweep"), clock.now() + 900)
    async with discord.Client(intents=discord.Intents.none()) as client:
        timers = TimerLoop(client, jobs, None, None)
        timers.start()
        await asyncio.sleep(0.01)
        deadlines.set(Deadline(Kind.HEARTBEAT), clock.now() + 600)
        for _ in range(turns_later):
            await asyncio.sleep(0)
        async with asyncio.timeout(60):
            await timers.stop()
    assert not timers.running
