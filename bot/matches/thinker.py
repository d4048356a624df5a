"""Having `hard` think in other processes, for no longer than a click can wait."""

import asyncio
import logging
from time import perf_counter

from bot.analysis import hard
from bot.analysis.guessing import Sight
from bot.engine.moves import Choice
from bot.matches import orders
from bot.matches.update import MatchUpdate
from bot.runtime.workers import Workers, WorkFailed, cores
from bot.runtime.yielding import in_slices

_log = logging.getLogger(__name__)
_SECONDS_A_CLICK = 0.6
_LATE_SECONDS = 0.1
_MOST_WORKERS, _NICENESS = 4, 15
_QUEUE_A_WORKER = 3
_MOST_SECONDS = 20  # On a busy machine, a worker this meek can take half of that to start.


class Thinker:
    """Under load it thinks less, and in the end not at all: `hard` then plays at a glance."""

    def __init__(self) -> None:
        self._workers = Workers(min(max(cores() - 1, 1), _MOST_WORKERS), _NICENESS, _MOST_SECONDS)
        self._waiting = 0

    async def advance(self, update: MatchUpdate) -> None:
        """Make every move that needs no further click."""
        until, may_think = perf_counter() + _SECONDS_A_CLICK, True
        while sight := await in_slices(orders.advance(update, may_think)):
            if move := await self._think(sight, until):
                orders.play(update, move)
            else:
                may_think = False

    def close(self) -> None:
        self._workers.close()

    async def _think(self, sight: Sight, until: float) -> Choice | None:
        ahead, left = self._waiting / self._workers.count, until - perf_counter()
        if left <= 0 or ahead >= _QUEUE_A_WORKER:
            return None
        thought = self._workers.submit(hard.think, sight, hard.EFFORT // int(1 + ahead), until)
        answer = asyncio.wrap_future(thought)
        self._waiting += 1
        try:
            await asyncio.wait([answer], timeout=left + _LATE_SECONDS)
            return None if answer.cancel() or answer.cancelled() else answer.result()
        except WorkFailed as error:
            _log.warning("The hard computer plays without thinking, because %s", error)
            return None
        finally:
            self._waiting -= 1
