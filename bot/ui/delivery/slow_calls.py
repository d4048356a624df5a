"""Telling people when Discord keeps a call waiting, as it may for minutes."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any

SLOW_AFTER = 3


@asynccontextmanager
async def if_slow(tell: Callable[[], Coroutine[Any, Any, object]]) -> AsyncIterator[None]:
    """`tell` runs beside a block that is slow, and has ended by the time that the block is left."""
    telling: list[asyncio.Task[object]] = []
    timer = asyncio.get_running_loop().call_later(
        SLOW_AFTER, lambda: telling.append(asyncio.create_task(tell()))
    )
    try:
        yield
    finally:
        timer.cancel()
        for task in telling:
            await task
