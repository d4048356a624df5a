"""Drawing pictures off the event loop, and dropping them first when the bot is overloaded."""

import asyncio
import logging
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter

from bot.ui import pictures
from bot.ui.metrics import Metrics

_log = logging.getLogger(__name__)
_LONGEST_QUEUE_SECONDS = 0.35


class Easel:
    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self._thread = ThreadPoolExecutor(1, "easel")
        self._queued_at: deque[float] = deque()

    async def draw(self, scene: pictures.Scene) -> bytes | None:
        """A PNG, or None if the text must do."""
        now = perf_counter()
        if self._queued_at and now - self._queued_at[0] > _LONGEST_QUEUE_SECONDS:
            self._metrics.pictures_dropped.inc()
            return None
        self._queued_at.append(now)
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._thread, pictures.draw, scene
            )
        except Exception:
            _log.exception("A picture could not be drawn")
            return None
        finally:
            self._queued_at.popleft()

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
