"""Running long work on the event loop without making other channels wait."""

import asyncio
from collections.abc import Iterator
from time import perf_counter, sleep
from typing import Any

_SLICE_SECONDS = 0.0003
_BREATH_SECONDS = 0.0001


async def in_slices(work: Iterator[None]) -> Any:
    """Run a generator to its end and give what it returns. A thread would hog the GIL instead."""
    pause_at = perf_counter() + _SLICE_SECONDS
    while True:
        try:
            next(work)
        except StopIteration as end:
            return end.value
        if perf_counter() > pause_at:
            # A real sleep releases the GIL to the database's thread. Without it, other channels'
            # commits would wait for the whole of this work.
            sleep(_BREATH_SECONDS)
            await asyncio.sleep(0)
            pause_at = perf_counter() + _SLICE_SECONDS
