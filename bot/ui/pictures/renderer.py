"""Drawing pictures, and dropping them first when the bot is overloaded.

A scene of ready-made sprites is put together on the event loop: that is quicker than handing it to
a thread, which would fight for the GIL at every sprite. All slower drawing goes to the thread.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter

from bot.runtime.metrics import Metrics
from bot.ui import pictures

_log = logging.getLogger(__name__)
_LONGEST_QUEUE_SECONDS = 0.8
_TOO_MANY_CHANNELS = 64
_REST_SECONDS = 1.5


class Renderer:
    def __init__(self, metrics: Metrics, busy_channels: Callable[[], int]) -> None:
        self._metrics, self._busy_channels = metrics, busy_channels
        self._thread = ThreadPoolExecutor(1, "renderer")
        self._queued_at: deque[float] = deque()
        self._resting_until = 0.0

    def overloaded(self) -> bool:
        """Whether clicks or drawings are piling up, so that text must do."""
        now = perf_counter()
        # Counting goes through every click in hand, so under strain not every click may ask.
        rested = self._resting_until - now < _REST_SECONDS * 0.9
        if rested and self._busy_channels() > _TOO_MANY_CHANNELS:
            self._resting_until = now + _REST_SECONDS
        queued_for = now - self._queued_at[0] if self._queued_at else 0
        if now < self._resting_until or queued_for > _LONGEST_QUEUE_SECONDS:
            self._metrics.pictures_dropped.inc()
            return True
        return False

    async def draw(self, scene: pictures.Scene) -> bytes | None:
        """A PNG, or None if it could not be drawn: that must not hold back its message."""
        try:
            return pictures.draw_at_once(scene) or await self._in_the_thread(scene)
        except Exception:
            _log.exception("A picture could not be drawn")
            return None

    async def _in_the_thread(self, scene: pictures.Scene) -> bytes:
        self._queued_at.append(perf_counter())
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._thread, pictures.draw, scene)
        finally:
            self._queued_at.popleft()

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
