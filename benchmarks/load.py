"""The two kinds of load: as fast as clicks are answered, and at a set rate whatever happens."""

import asyncio
import gc
import itertools
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TypeVar

from benchmarks.report import Row, ms, percentile
from benchmarks.table import Press, Table
from tests.support.loopback import Guild, Rig

_T = TypeVar("_T")

MATCHES = 32
STEADY_RATE = 60  # Clicks a second that stand for "the other channels".
MOST_HELD_UP = 5

Span = tuple[float, float]


@asynccontextmanager
async def loopback(folder: Path, user_install: bool = False) -> AsyncIterator[Rig]:
    """A figure from a bot that was failing means nothing, so a traceback in its log spoils it."""
    async with Rig(folder, history=False, schema=False, user_install=user_install) as rig:
        yield rig
    for log in folder.glob("*/output.log"):
        _, found, rest = log.read_text(errors="replace").partition("Traceback")
        if found:
            raise RuntimeError(f"The bot logged an error:\n{found}{rest[:4000]}")


async def each(items: Iterable[_T], do: Callable[[_T], Awaitable[object]], at_once: int) -> None:
    waiting = iter(items)

    async def work() -> None:
        for item in waiting:
            await do(item)

    async with asyncio.TaskGroup() as group:
        for _ in range(at_once):
            group.create_task(work())


async def dealt(rig: Rig, count: int = MATCHES, guild: Guild | None = None) -> list[Table]:
    """Every second one is a click ahead, or rounds (and so pictures) would come in waves."""
    tables = [Table(rig, rig.channel(guild)) for _ in range(count)]
    await each(tables, Table.deal, 8)
    await each(tables[::2], Table.flip, 8)
    return tables


async def flat_out(
    tables: Sequence[Table], more: Callable[[int], bool], at_once: int | None = None
) -> list[Press]:
    """One click in flight at each table, while `more(clicks answered so far)`.

    With `at_once`, only so many are in flight, each at the table that has waited longest.
    """
    presses: list[Press] = []
    free = deque(sorted(tables, key=lambda table: table.message.now.at))

    async def play(_: int) -> None:
        while more(len(presses)):
            table = free.popleft()
            presses.append(await table.flip())
            free.append(table)

    lanes = min(at_once or len(tables), len(tables))
    await each(range(lanes), play, lanes)
    return presses


async def flat_out_for(
    tables: Sequence[Table], seconds: float, at_once: int | None = None
) -> tuple[float, list[Press]]:
    """Clicks a second, and the clicks."""
    began = time.monotonic()
    presses = await flat_out(tables, lambda _: time.monotonic() < began + seconds, at_once)
    return sum(not press.missed for press in presses) / (time.monotonic() - began), presses


@asynccontextmanager
async def offering(tables: Sequence[Table], rate: float) -> AsyncIterator[list[Press]]:
    """Click at this rate during the block, at the table that has been free for longest.

    If every table is busy, a click lands on a busy one: the offer never waits for the bot.
    The list is complete once the block has been left.
    """
    presses: list[Press] = []
    free, busy = deque(tables), itertools.cycle(tables)

    async def flip(table: Table) -> None:
        presses.append(await table.flip())
        free.append(table)

    async def flip_again(table: Table) -> None:
        presses.append(await table.press("Flip"))

    async def offer() -> None:
        began = time.monotonic()
        for number in itertools.count():
            if (early := began + number / rate - time.monotonic()) > 0 or number % 64 == 0:
                await asyncio.sleep(early)
            if free:
                group.create_task(flip(free.popleft()))
            else:
                group.create_task(flip_again(next(t for t in busy if not t.over)))

    gc.disable()  # The rig's own pauses would be charged to the bot.
    try:
        async with asyncio.TaskGroup() as group:
            offers = group.create_task(offer())
            yield presses
            offers.cancel()
    finally:
        gc.enable()


async def rest(seconds: float) -> Span:
    """A stretch in which only the steady load runs, once any backlog has cleared."""
    await asyncio.sleep(0.1)
    began = time.monotonic()
    await asyncio.sleep(seconds)
    return began, time.monotonic()


def sent_during(presses: Iterable[Press], spans: Sequence[Span]) -> list[Press]:
    return [p for p in presses if any(start <= p.sent_at <= end for start, end in spans)]


def held_up(
    measure: str,
    presses: list[Press],
    busy: list[Span],
    quiet: list[Span],
    most: int = MOST_HELD_UP,
) -> Row:
    """The p99 of the clicks sent while something heavy ran, against those sent in between."""
    during, between = sent_during(presses, busy), sent_during(presses, quiet)
    p99, usual = (percentile((p.latency for p in some), 99) for some in (during, between))
    return Row(
        measure,
        f"{p99 / usual:.1f}× ({ms(p99)} against {ms(usual)}; "
        f"{len(during):,} and {len(between):,} clicks)",
        f"at most {most}×",
        p99 <= most * usual and not any(press.missed for press in during),
    )


def pictured(presses: Iterable[Press]) -> float:
    """The share of new rounds that came with a new picture."""
    rounds = [press.uploaded > 0 for press in presses if press.new_round]
    return sum(rounds) / max(len(rounds), 1)
