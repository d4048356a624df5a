"""Clicks take their turns in the order in which they came. Those on one message share a turn."""

import asyncio
import gc
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from time import perf_counter

from bot.ui.delivery.reply import DEFER_AFTER, Reply

_AT_ONCE, _CLICKS_A_TURN = 160, 8
_CLICKS_REMEMBERED = 10_000
# While clicks wait. At its usual pace the collector would go through them all, again and again.
_OBJECTS_BEFORE_COLLECTING = 250_000


@dataclass(slots=True)
class _Turn:
    begun: asyncio.Event = field(default_factory=asyncio.Event)
    clicks: int = 1


class ClickQueue:
    """A deferred click takes two calls, and so makes the queue longer still.

    So a click waits for its turn unanswered, unless that would be too late for Discord.
    """

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(_AT_ONCE)
        self._next_turn: dict[int, _Turn] = {}  # By message.
        self._waiting = 0
        self._usual_thresholds = gc.get_threshold()
        self._begun_at = deque[float](maxlen=_CLICKS_REMEMBERED)

    async def in_turn(self, reply: Reply, answer: Callable[[], Awaitable[None]]) -> None:
        has_a_place = await (self._wait(reply) if self._places.locked() else self._places.acquire())
        self._begun_at.append(perf_counter())
        try:
            await answer()
        finally:
            if has_a_place:
                self._places.release()

    async def _wait(self, reply: Reply) -> bool:
        """False if it goes in on the place of an earlier click."""
        assert reply.interaction.message
        if not self._waiting:
            self._usual_thresholds = gc.get_threshold()
            gc.set_threshold(_OBJECTS_BEFORE_COLLECTING)
        self._waiting += 1
        try:
            if not self._is_short():
                reply.defer_now()
            turn = self._next_turn.get(message_id := reply.interaction.message.id)
            if turn is None or turn.clicks == _CLICKS_A_TURN:
                return await self._wait_for_a_place(message_id)
            turn.clicks += 1
            await turn.begun.wait()
            return False
        finally:
            self._waiting -= 1
            if not self._waiting:
                gc.set_threshold(*self._usual_thresholds)

    async def _wait_for_a_place(self, message_id: int) -> bool:
        turn = self._next_turn[message_id] = _Turn()
        try:
            return await self._places.acquire()
        finally:
            turn.begun.set()
            if self._next_turn.get(message_id) is turn:
                del self._next_turn[message_id]

    def _is_short(self) -> bool:
        """Those who wait should take as long as the same number before them did."""
        begun_at, waiting = self._begun_at, self._waiting
        return waiting <= len(begun_at) and perf_counter() - begun_at[-waiting] < DEFER_AFTER
