"""Clicks a second, in text and with pictures, against the floor.

Each of three processes has 32 two-player `classic` matches that press Flip as fast as they are
answered. They take turns, a few seconds each; a ratio is the median of the ratios within turns,
so drift cancels. The rate with pictures is multiplied by the share of rounds that got one.
"""

from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from benchmarks.load import dealt, flat_out_for, loopback, pictured
from benchmarks.report import Row, ms
from benchmarks.table import Press, Table
from tests.support.loopback import FLOOR, WARBOT, BotProcess


@dataclass
class _Runner:
    process: BotProcess
    tables: list[Table]
    rates: list[float] = field(default_factory=list)
    shares: list[float] = field(default_factory=list)
    presses: list[Press] = field(default_factory=list)
    cpu_seconds: float = 0

    async def take_turn(self, seconds: float) -> None:
        used = self.process.cpu_seconds
        rate, presses = await flat_out_for(self.tables, seconds)
        self.cpu_seconds += self.process.cpu_seconds - used
        self.rates.append(rate)
        self.shares.append(pictured(presses))
        self.presses += presses

    def __str__(self) -> str:
        cost = self.cpu_seconds / len(self.presses)
        return f"{median(self.rates):,.0f} clicks/s, {ms(cost)} of processor each"


async def measure(folder: Path, quick: bool) -> list[Row]:
    turns, seconds = (1, 1) if quick else (6, 2.5)
    kinds = {"floor": (FLOOR, None), "text": (WARBOT, False), "pictures": (WARBOT, True)}
    async with AsyncExitStack() as stack:
        runners = []
        for name, (entry_point, pictures) in kinds.items():
            rig = await stack.enter_async_context(loopback(folder / name))
            runners.append(
                _Runner(await rig.start(entry_point, pictures=pictures), await dealt(rig))
            )
            await flat_out_for(runners[-1].tables, seconds)
        for turn in range(turns):
            for runner in runners[turn % 3 :] + runners[: turn % 3]:
                await runner.take_turn(seconds)

    floor, text, drawn = runners

    def against_the_floor(measure: str, runner: _Runner, rates: list[float], least: float) -> Row:
        ratios = [rate / bare for rate, bare in zip(rates, floor.rates, strict=True)]
        figure = f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f}; {runner})"
        return Row(measure, figure, f"at least {least:.2f} of the floor", median(ratios) >= least)

    earned = [rate * share for rate, share in zip(drawn.rates, drawn.shares, strict=True)]
    return [
        Row("The floor: discord.py alone", str(floor)),
        against_the_floor("Clicks, text only", text, text.rates, 0.30),
        against_the_floor("Clicks, a new picture every round", drawn, earned, 0.15),
        Row("Rounds that got a new picture", f"{pictured(drawn.presses):.1%}"),
    ]
