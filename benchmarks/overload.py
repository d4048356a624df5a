"""Twice what the bot can draw, offered for 20 seconds.

The rate with pictures is measured first, in the same process. There are channels enough for each
to be clicked only every three seconds, so no click waits for another at its own table.
"""

import asyncio
from pathlib import Path

from benchmarks.load import MATCHES, dealt, flat_out_for, loopback, offering, pictured
from benchmarks.report import Row, ms, percentile

_DEADLINE = 3
_RECOVERY = 2


async def measure(folder: Path, quick: bool) -> list[Row]:
    warm_up, gauge, seconds = (0.5, 1, 2) if quick else (2, 5, 20)
    async with loopback(folder) as rig:
        await rig.start()
        tables = await dealt(rig)
        await flat_out_for(tables, warm_up)
        usual, presses = await flat_out_for(tables, gauge)
        rate = 2 * usual * pictured(presses)
        tables += await dealt(rig, int(rate * (0.5 if quick else _DEADLINE)))

        async with offering(tables, rate) as presses:
            await asyncio.sleep(seconds)
        await asyncio.sleep(0 if quick else _RECOVERY)
        async with offering(tables[:MATCHES], rate / 8) as afterwards:
            await asyncio.sleep(gauge)

    missed, offered = sum(press.missed for press in presses), len(presses) / seconds
    latencies = [press.latency for press in presses]
    return [
        Row(
            f"Overload for {seconds} s: clicks that missed 3 s",
            f"{missed:,} of {len(presses):,}, at {offered:,.0f} clicks/s of {rate:,.0f} intended",
            "none, at twice the rate with pictures",
            missed == 0 and offered >= 0.97 * rate,
        ),
        Row(
            "Overload: until the table changed",
            f"median {ms(percentile(latencies, 50))}, p99 {ms(percentile(latencies, 99))}; "
            f"{sum(press.deferred for press in presses):,} deferred",
            f"p99 at most {_DEADLINE} s",
            percentile(latencies, 99) <= _DEADLINE,
        ),
        Row("Overload: pictures dropped", f"{1 - pictured(presses):.1%}"),
        Row(
            "Overload: rounds with a picture afterwards",
            f"{pictured(afterwards):.1%}",
            "all",
            pictured(afterwards) == 1,
        ),
    ]
