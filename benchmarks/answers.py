"""Every command, suggestion, button and menu against a Flip, at 10,000 and 100,000 matches.

A real bot with a year's history (history.py) and nothing else to do is asked for each in turn
(visit.py). A figure is its processor time, workers included, in Flips with a picture in the same
run. The first visit is cold: a new process, and a database whose totals were never counted. The
warm figure is the median of the later ones. Names, avatars and deals are new in every run.

Then boards that were never counted are asked for under a steady load, to see who waits for them.
"""

import time
from pathlib import Path
from statistics import median

from benchmarks.history import History, write_history
from benchmarks.load import STEADY_RATE, dealt, flat_out_for, held_up, loopback, offering, rest
from benchmarks.report import Row, ms
from benchmarks.stopwatch import Stopwatch
from benchmarks.table import posted
from benchmarks.visit import FLIP, THINKS, WHOLE, Visit
from cogs.standings.ranking import Measure
from tests.support.loopback import Rig

Costs = dict[tuple[str, str], list[float]]

_MOST_FLIPS = 5
# These draw several messages: 6 for a bracket with its summary, and 5 for each new table.
_MOST_FOR = {"begin": 16, "really-end": 6, "really-withdraw": 11}
# How many times as much each may cost, at ten times the history.
_MOST_GROWTH = {
    ("to-the-end", f"with a head-to-head, {THINKS}"): 1.5,
    ("/leaderboard", "week"): 1.5,
    ("/leaderboard season", ""): 1.5,
    ("/leaderboard", "by daily, all"): 3,
    ("/leaderboard", "by streak"): 3,
    ("/stats", ""): 3,
}


async def time_everything(
    folder: Path, matches: int, visits: int, under_load: bool = False
) -> tuple[Costs, list[Row]]:
    async with loopback(folder, user_install=True) as rig:
        channel = rig.channel()
        history = await write_history(rig, channel, matches)
        watch = Stopwatch(rig, await rig.start())
        await watch.idle()
        planned = [Visit(watch, channel, history, number) for number in range(visits)]
        for visit in planned:
            await visit.everything()
        rows = [await _others_wait(rig, history, matches)] if under_load else []
        await watch.idle()
        for visit in planned:
            await visit.removals()
        await planned[0].whole_history()
    return watch.costs, rows


async def _others_wait(rig: Rig, history: History, matches: int) -> Row:
    """Each board is followed by a rest of equal length."""
    channel, tables, busy, quiet = rig.channel(), await dealt(rig), [], []
    await flat_out_for(tables, 1)
    async with offering(tables, STEADY_RATE) as presses:
        for by in Measure:
            for period in ("all", "last-month", "week"):
                began, who = time.monotonic(), history.members[-1]
                await posted(
                    rig.slash(who, channel, "leaderboard", by=by.value, period=period, mode="wild")
                )
                busy.append((began, time.monotonic()))
                quiet.append(await rest(time.monotonic() - began))
    return held_up(f"Cold boards at {matches:,} matches: other channels' p99", presses, busy, quiet)


def _warm(costs: list[float]) -> float:
    return median(costs[1:] or costs)


def _row(key: tuple[str, str], runs: list[Costs]) -> Row:
    used, note = key
    costs = [(run[key], _warm(run[FLIP])) for run in runs if key in run]
    warm = [_warm(each) / flip for each, flip in costs]
    figure = " and ".join(f"{flips:,.1f}" for flips in warm) + " Flips"
    if note.endswith(WHOLE):
        figure += f" ({' and '.join(ms(each[0], 0) for each, _ in costs)})"
    else:
        figure += "; cold " + " and ".join(f"{each[0] / flip:,.0f}" for each, flip in costs)
    name = f"`{used}`" + (f" ({note})" if note else "")
    if note.endswith((THINKS, WHOLE)):
        return Row(name, figure)
    most = _MOST_FOR.get(used, _MOST_FLIPS)
    return Row(name, figure, f"at most {most}", max(warm) <= most)


def rows_of(few: Costs, many: Costs) -> list[Row]:
    rows = [Row("Their Flip", " and ".join(ms(_warm(run[FLIP]), 2) for run in (few, many)))]
    for key, most in _MOST_GROWTH.items():
        small, large = (_warm(run[key]) / _warm(run[FLIP]) for run in (few, many))
        name = f"{_row(key, [few]).measure}, at ten times the history"
        rows.append(Row(name, f"{large / small:.1f}×", f"at most {most}×", large <= most * small))
    return rows + [_row(key, [few, many]) for key in sorted(few | many) if key != FLIP]


async def measure(folder: Path, quick: bool) -> list[Row]:
    few, many, visits = (1_000, 2_000, 1) if quick else (10_000, 100_000, 5)
    small, _ = await time_everything(folder / "few", few, visits)
    large, waits = await time_everything(folder / "many", many, visits, under_load=True)
    sizes = Row("The answers below: matches in the server", f"{few:,} and {many:,}")
    return [sizes, *rows_of(small, large), *waits]
