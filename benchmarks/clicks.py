"""Processor time a click, in text and with pictures, against the floor.

Each of three processes has 32 two-player `classic` matches that press Flip as fast as they are
answered. The bot's are in German, and every player has an avatar. The processes take turns, half a
second each; a ratio is the median of the ratios within turns, so drift cancels. The time is the
bot's own, in user and kernel mode, with all its threads and workers.
"""

from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from benchmarks.load import dealt, flat_out_for, loopback, pictured
from benchmarks.report import Row, ms, percentile
from benchmarks.table import GERMAN, Press, Table
from tests.support.loopback import FLOOR, WARBOT, BotProcess


@dataclass
class Runner:
    """Tables, the processes that serve them, and what each turn measured."""

    processes: list[BotProcess]
    tables: list[Table]
    at_once: int | None = None  # Clicks in flight, if fewer than the tables.
    rates: list[float] = field(default_factory=list)
    costs: list[float] = field(default_factory=list)
    presses: list[Press] = field(default_factory=list)

    async def take_turn(self, seconds: float) -> None:
        used = self._cpu_seconds()
        rate, presses = await flat_out_for(self.tables, seconds, self.at_once)
        self.costs.append((self._cpu_seconds() - used) / len(presses))
        self.rates.append(rate)
        self.presses += presses

    def _cpu_seconds(self) -> float:
        return sum(process.cpu_seconds for process in self.processes)

    def __str__(self) -> str:
        return f"{ms(median(self.costs), 2)} a click, {median(self.rates):,.0f} clicks/s"


async def warm_up(runners: list[Runner], seconds: float) -> None:
    """Each card is drawn for the first time, and each avatar fetched."""
    for runner in runners:
        await flat_out_for(runner.tables, seconds)


async def take_turns(runners: list[Runner], turns: int, seconds: float) -> None:
    for turn in range(turns):
        first = turn % len(runners)
        for runner in runners[first:] + runners[:first]:
            await runner.take_turn(seconds)


def ratios(these: list[float], those: list[float]) -> list[float]:
    return [this / that for this, that in zip(these, those, strict=True)]


async def measure(folder: Path, quick: bool) -> list[Row]:
    kinds = {"floor": (FLOOR, None), "text": (WARBOT, False), "pictures": (WARBOT, True)}
    async with AsyncExitStack() as stack:
        runners = []
        for name, (entry_point, pictures) in kinds.items():
            rig = await stack.enter_async_context(loopback(folder / name))
            if entry_point is WARBOT:
                rig.guilds[0].locale = GERMAN
            process = await rig.start(entry_point, pictures=pictures)
            runners.append(Runner([process], await dealt(rig)))
        await warm_up(runners, 1 if quick else 4)
        await take_turns(runners, *((1, 1) if quick else (45, 0.5)))

    floor, text, drawn = runners
    share, faces = pictured(drawn.presses), rig.server.avatars_fetched

    def cost(measure: str, runner: Runner, most: float) -> Row:
        times = ratios(runner.costs, floor.costs)
        low, high = (percentile(times, percent) for percent in (25, 75))
        figure = f"{median(times):.2f}× (quartiles {low:.2f} and {high:.2f}; {runner})"
        return Row(measure, figure, f"at most {most}× the floor", median(times) <= most)

    def rate(measure: str, runner: Runner, least: float) -> Row:
        part = median(ratios(runner.rates, floor.rates))
        return Row(measure, f"{part:.2f}", f"at least {least:.2f} of the floor", part >= least)

    return [
        Row("The floor: discord.py alone", str(floor)),
        cost("Processor time a click, text only", text, 3),
        cost("Processor time a click, a new picture every round", drawn, 5),
        rate("Clicks a second, text only", text, 0.30),
        rate("Clicks a second, a new picture every round", drawn, 0.15),
        Row(
            "Rounds that got a new picture, and avatars fetched",
            f"{share:.1%}, {faces}",
            "all",
            share == 1 and faces == 2 * len(drawn.tables),
        ),
    ]
