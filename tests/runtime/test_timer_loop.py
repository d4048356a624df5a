import asyncio

import discord
import pytest

from bot.runtime.clock import Clock
from bot.runtime.deadlines import Deadline, DeadlineQueue, Kind
from bot.runtime.timer_loop import TimerLoop


@pytest.mark.parametrize("turns_later", range(5))
async def test_it_stops_however_closely_that_follows_a_new_deadline(turns_later):
    deadlines, clock = DeadlineQueue(), Clock(0)
    deadlines.set(Deadline(Kind.SWEEP), clock.now() + 900)
    async with discord.Client(intents=discord.Intents.none()) as client:
        timers = TimerLoop(client, deadlines, clock, None, {}, None)
        await timers.cog_load()
        await asyncio.sleep(0.01)
        deadlines.set(Deadline(Kind.HEARTBEAT), clock.now() + 600)
        for _ in range(turns_later):
            await asyncio.sleep(0)
        async with asyncio.timeout(5):
            await timers.cog_unload()
    assert not timers.running
