"""Holding calls to a number a second, however long each of them takes."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Pacer:
    """A place is held until a second after its call ends.

    Counting from the start would let calls that Discord has held up all land in the same second.
    """

    def __init__(self, per_second: int) -> None:
        self._free = per_second
        self._free_again_at: deque[float] = deque()
        self._first: deque[asyncio.Future[None]] = deque()
        self._last: deque[asyncio.Future[None]] = deque()
        self._alarm: asyncio.Future[None] | None = None

    @asynccontextmanager
    async def turn(self, *, last: bool = False) -> AsyncIterator[None]:
        """With `last`, it comes only while nobody else is waiting."""
        admitted = asyncio.get_running_loop().create_future()
        (self._last if last else self._first).append(admitted)
        self._admit()
        try:
            await admitted
            yield
        finally:
            if not admitted.cancelled():
                self._free_again_at.append(time.perf_counter() + 1)
                self._admit()

    def _admit(self) -> None:
        now = time.perf_counter()
        while self._free_again_at and self._free_again_at[0] <= now:
            self._free_again_at.popleft()
            self._free += 1
        while self._free and (waiting := self._first or self._last):
            if not (admitted := waiting.popleft()).cancelled():
                admitted.set_result(None)
                self._free -= 1
        if self._free_again_at and (self._first or self._last) and not self._alarm:
            # The loop's own timers stand still in the demo while a timer's work is under way.
            wait = self._free_again_at[0] - now
            self._alarm = asyncio.get_running_loop().run_in_executor(None, time.sleep, wait)
            self._alarm.add_done_callback(self._ring)

    def _ring(self, _: object) -> None:
        self._alarm = None
        self._admit()
