"""1,000 live matches, then 10,000: latency, memory and start-up.

The matches are two-player `classic`, 50 to 250 rounds in and 20 to a server, put in the database
without their earlier moves by a bot that stopped an hour ago. One start posts their tables, and
later starts are timed. Each match is then clicked once, with pictures, and memory a match is the
difference between the two processes. They take turns under a steady load on random tables.

Then 100,000 unhurried matches that nobody is playing (see `resting.py`) against none. The two bots
start in turn, five times, each after a clean stop but the first. Memory is read once the
jobs of the last start have run.
"""

import asyncio
import itertools
import random
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from benchmarks import resting, stock
from benchmarks.load import MATCHES, STEADY_RATE, each, loopback, offering
from benchmarks.report import Row, ms, percentile
from benchmarks.table import Table
from bot.engine.moves import FLIP
from bot.matches.match import Match
from bot.matches.update import MatchUpdate
from bot.storage import sqlite_file
from tests.support.loopback import Rig

_A_SERVER = 20
_POSITIONS = 200


@dataclass
class _Crowd:
    tables: list[Table]
    start_up: float
    edits: int
    rss: int
    latencies: list[float] = field(default_factory=list)


def _mid_games() -> Iterator[Match]:
    for number in range(_POSITIONS):
        step = MatchUpdate(stock.classic(2, stock.seed(number)), 0)
        while not step.game.ending and step.game.rounds < 50 + number:
            step.play(FLIP)
        if not step.game.ending:
            yield step.match


def _writes(tables: list[Table]) -> int:
    """Every post and edit that these channels have seen."""
    return sum(message.now.number + 1 for table in tables for message in table.channel.messages)


async def _gather(rig: Rig, count: int, quick: bool) -> _Crowd:
    guilds = [rig.guild() for _ in range(count // _A_SERVER)]
    tables = [Table(rig, rig.channel(guild)) for guild in guilds for _ in range(_A_SERVER)]
    seated = zip(itertools.cycle(_mid_games()), tables)
    await stock.stock(rig, [(match, table.channel, table.players) for match, table in seated])
    watch = 0.2 if quick else 3  # discord.py is ready two seconds after its last server.

    bot = await rig.start(pictures=False)
    await asyncio.sleep(watch)
    edits = _writes(tables)
    await each(tables, Table.show, MATCHES)

    await bot.terminate()  # First, since a table that was posted late is edited once more.
    before, start_ups = _writes(tables), []
    for _ in range(1 if quick else 3):
        if bot.running:
            await bot.terminate()
        began = time.monotonic()
        await bot.start(pictures=True)
        start_ups.append(time.monotonic() - began)
    await asyncio.sleep(watch)
    edits += _writes(tables) - before

    await each(tables, Table.flip, MATCHES)
    return _Crowd(tables, median(start_ups), edits, bot.rss)


async def _unhurried(folder: Path, quick: bool) -> list[Row]:
    count = 400 if quick else 100_000
    async with loopback(folder / "none") as empty, loopback(folder / "resting") as full:
        await resting.fill(empty, 0)
        await resting.fill(full, count)
        bots = [rig.process() for rig in (empty, full)]
        start_ups: list[list[float]] = [[], []]
        for _ in range(1 if quick else 5):
            for bot, times in zip(bots, start_ups, strict=True):
                if bot.running:
                    await bot.terminate()
                began = time.monotonic()
                await bot.start()
                times.append(time.monotonic() - began)
                await asyncio.sleep(0 if quick else 1)  # Or its check would slow the other's start.
        await asyncio.sleep(0.2 if quick else 5)
        (none, many), (bare, laden) = map(median, start_ups), (bot.rss for bot in bots)
        began = time.monotonic()
        with closing(sqlite_file.open_to_read(stock.database_file(full))) as file:
            sqlite_file.check(file, thorough=True)
        checking = time.monotonic() - began
        assert await resting.still_live(full) == count
    sizes = f"{count:,} unhurried matches that nobody is playing, against none"
    return [
        Row(
            f"{sizes}: memory",
            f"{laden / bare:.2f}× ({laden / 1e6:.0f} MB against {bare / 1e6:.0f} MB)",
            "at most 1.1×",
            laden <= 1.1 * bare,
        ),
        Row(
            f"{sizes}: start-up",
            f"{many / none:.2f}× ({many:.2f} s against {none:.2f} s; "
            f"after a kill, SQLite's check for damage adds {checking:.2f} s)",
            "at most 1.25×",
            many <= 1.25 * none,
        ),
    ]


async def measure(folder: Path, quick: bool) -> list[Row]:
    return [*await _live(folder, quick), *await _unhurried(folder, quick)]


async def _live(folder: Path, quick: bool) -> list[Row]:
    few, many = (40, 400) if quick else (1_000, 10_000)
    turns, seconds = (1, 0.5) if quick else (4, 3)
    chance = random.Random(0)
    async with AsyncExitStack() as stack:
        crowds = []
        for count in (few, many):
            rig = await stack.enter_async_context(loopback(folder / str(count)))
            crowd = await _gather(rig, count, quick)
            # The same number of tables in each, and half of their next clicks end a round.
            crowd.tables = chance.sample(crowd.tables, few)
            await each(crowd.tables[::2], Table.flip, 8)
            crowds.append(crowd)
        for turn in range(turns):
            for crowd in crowds:
                tables = crowd.tables[turn * few // turns :]
                async with offering(tables, STEADY_RATE) as presses:
                    await asyncio.sleep(seconds)
                crowd.latencies += [press.latency for press in presses]

    small, large = crowds
    # The mean, because half the clicks draw a picture and the median falls in the gap.
    usual, crowded = (sum(c.latencies) / len(c.latencies) for c in crowds)
    a_match = (large.rss - small.rss) / (many - few)
    sizes = f"{many:,} live matches against {few:,}"
    return [
        Row(
            f"{sizes}: mean click latency",
            f"{crowded / usual:.2f}× ({ms(crowded)} against {ms(usual)}; p99 "
            f"{ms(percentile(large.latencies, 99))} against {ms(percentile(small.latencies, 99))})",
            "at most 1.5×",
            crowded <= 1.5 * usual,
        ),
        Row(
            f"{sizes}: memory a match",
            f"{a_match / 1e3:.1f} kB ({large.rss / 1e6:.0f} MB against {small.rss / 1e6:.0f} MB)",
            "at most 20 kB",
            a_match <= 20_000,
        ),
        Row(
            f"{sizes}: start-up",
            f"{large.start_up / small.start_up:.1f}× "
            f"({large.start_up:.2f} s against {small.start_up:.2f} s)",
            "at most 10×",
            large.start_up <= 10 * small.start_up,
        ),
        Row(
            f"{sizes}: posts and edits at start-up",
            f"{large.edits:,} and {small.edits:,}",
            "none",
            large.edits + small.edits == 0,
        ),
    ]
