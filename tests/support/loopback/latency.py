"""The time that anything takes to travel one way."""

import asyncio
import random
import time
from collections import deque
from collections.abc import Callable


class Latency:
    """Seeded delays, in seconds, spread evenly over a range."""

    def __init__(self, low: float = 0, high: float = 0, seed: int = 0) -> None:
        self._low, self._high = low, high
        self._chance = random.Random(seed)

    def draw(self) -> float:
        return self._chance.uniform(self._low, self._high) if self._high else 0

    async def wait(self) -> None:
        if seconds := self.draw():
            await asyncio.sleep(seconds)


class DelayQueue:
    """One direction of a socket: each delivery is delayed, and none overtakes another."""

    def __init__(self, latency: Latency) -> None:
        self._latency = latency
        self._waiting: deque[tuple[float, Callable[[], object]]] = deque()
        self._timer: asyncio.TimerHandle | None = None
        self._held = False

    def put(self, deliver: Callable[[], object]) -> None:
        self._waiting.append((time.monotonic() + self._latency.draw(), deliver))
        self._deliver()

    def hold(self, held: bool) -> None:
        self._held = held
        self._deliver()

    def _deliver(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        while self._waiting and not self._held:
            if (early := self._waiting[0][0] - time.monotonic()) > 0:
                self._timer = asyncio.get_running_loop().call_later(early, self._deliver)
                return
            self._waiting.popleft()[1]()
