"""Resident memory over 100,000 clicks.

32 matches press Flip flat out, with pictures, and finished ones are replaced. Memory is read every
2,500 clicks. The first fifth is warm-up; growth is a straight line fitted to the rest.
"""

from pathlib import Path
from statistics import linear_regression

from benchmarks.load import dealt, flat_out, loopback
from benchmarks.report import Row

_READINGS = 40
_FLAT = 0.05


async def measure(folder: Path, quick: bool) -> list[Row]:
    total = 1_000 if quick else 100_000
    clicks, readings = 0, []
    async with loopback(folder) as rig:
        bot = await rig.start()
        tables = await dealt(rig)
        while clicks < total:
            clicks += len(await flat_out(tables, lambda done: done < total // _READINGS))
            if clicks >= total // 5:
                readings.append((clicks, bot.rss))

    (warm_at, warm), (_, last) = readings[0], readings[-1]
    a_click = linear_regression(*zip(*readings, strict=True)).slope
    growth = a_click * (clicks - warm_at) / warm
    return [
        Row(
            f"Memory over {total:,} clicks, after warm-up",
            f"{growth:+.1%} ({warm / 1e6:.1f} MB to {last / 1e6:.1f} MB; "
            f"{a_click:+,.0f} bytes a click)",
            f"flat: at most {_FLAT:+.0%}",
            growth <= _FLAT,
        )
    ]
