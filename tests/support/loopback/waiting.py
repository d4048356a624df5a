"""Waits, for a bounded time, until something is true."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


async def until(found: Callable[[], T | None], timeout: float = 10, what: str = "") -> T:
    """Return the first true value of `found()`."""
    deadline = time.monotonic() + timeout
    while not (value := found()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {timeout} s for {what or found}")
        await asyncio.sleep(0.005)
    return value
