"""Clicks take their turns in the order in which they came."""

import asyncio
import gc
from collections import deque
from time import perf_counter

from bot.ui.delivery.reply import Reply

_AT_ONCE = 160
_TURNS_REMEMBERED = 10_000
# Of Discord's three seconds: the longest wait that is counted on, and the longest that is risked.
_SHORT_WAIT, _LONGEST_WAIT = 1.7, 2


class ClickQueue:
    """A deferred click takes two calls, and so makes the queue longer still.

    So a click waits for its turn unanswered, unless that would be too late for Discord.
    """

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(_AT_ONCE)
        self._waiting = 0
        self._turns_began = deque[float](maxlen=_TURNS_REMEMBERED)

    async def wait_for_turn(self, reply: Reply) -> None:
        self._waiting += 1
        try:
            if self._places.locked():
                reply.defer_after(_LONGEST_WAIT if self._is_short() else 0)
                gc.disable()  # It would go through all who wait, again and again, and free nothing.
            await self._places.acquire()
        finally:
            self._waiting -= 1
            if not self._waiting:
                gc.enable()
        self._turns_began.append(perf_counter())

    def end_turn(self) -> None:
        self._places.release()

    def _is_short(self) -> bool:
        """Those who wait should take as long as the same number before them did."""
        began, waiting = self._turns_began, self._waiting
        return waiting <= len(began) and perf_counter() - began[-waiting] < _SHORT_WAIT
