"""What it costs to hear 1,000 chat messages a second, as the bot must to notice a deleted table.

They are said in 100 channels, 32 of which have a match. The share of a core is measured with no
clicks, against the floor, in turns. Then a steady load of clicks runs with and without the chatter.
"""

import asyncio
import itertools
import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

from benchmarks.clicks import ratios
from benchmarks.load import (
    STEADY_RATE,
    Span,
    dealt,
    flat_out_for,
    held_up,
    loopback,
    offering,
    rest,
)
from benchmarks.report import Row
from tests.support.loopback import FLOOR, WARBOT, BotProcess, Rig

_A_SECOND, _CHANNELS, _MEMBERS = 1_000, 100, 200


class _Room:
    def __init__(self, rig: Rig, process: BotProcess) -> None:
        self._rig, self._process = rig, process
        while len(rig.guilds[0].channels) < _CHANNELS:
            rig.channel()
        self._channels = itertools.cycle(rig.guilds[0].channels)
        self._members = itertools.cycle([rig.member(f"Talker {n}") for n in range(_MEMBERS)])
        self.shares: list[float] = []

    async def talk(self, seconds: float) -> Span:
        began = time.monotonic()
        for number in range(round(seconds * _A_SECOND)):
            self._rig.say(next(self._members), next(self._channels))
            await asyncio.sleep(began + number / _A_SECOND - time.monotonic())
        return began, time.monotonic()

    async def take_turn(self, seconds: float) -> None:
        used = self._process.cpu_seconds
        await self.talk(seconds)
        await asyncio.sleep(0.1)
        self.shares.append((self._process.cpu_seconds - used) / seconds)


async def measure(folder: Path, quick: bool) -> list[Row]:
    turns, seconds = (1, 1) if quick else (5, 2)
    async with AsyncExitStack() as stack:
        rooms = []
        for name, entry_point in {"floor": FLOOR, "bot": WARBOT}.items():
            rig = await stack.enter_async_context(loopback(folder / name))
            process = await rig.start(entry_point)
            tables = await dealt(rig)
            rooms.append(_Room(rig, process))
        floor, bot = rooms
        await flat_out_for(tables, 2 * seconds)
        for room in rooms * turns:
            await room.take_turn(seconds)
        busy, quiet = [], []
        async with offering(tables, STEADY_RATE) as presses:
            for _ in range(turns):
                busy.append(await bot.talk(seconds))
                quiet.append(await rest(seconds))
    return [
        Row(
            f"Hearing {_A_SECOND:,} chat messages a second",
            f"{median(bot.shares):.1%} of a core, "
            f"{median(ratios(bot.shares, floor.shares)):.2f}× the floor's",
        ),
        held_up("Clicks' p99 meanwhile", presses, busy, quiet),
    ]
