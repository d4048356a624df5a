"""Holding calls to a number a second, however long each of them takes."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from contextvars import ContextVar
from types import SimpleNamespace

import aiohttp

_ARRIVES_WITHIN = 1  # Seconds. A call that takes longer is waiting for its answer.

_Turn = asyncio.Future[None]

# Set by a task whose calls nobody is waiting for. It holds in the tasks that it starts.
IN_BACKGROUND = ContextVar("in_background", default=False)


class Pacer:
    """A place is held until a second after its call has surely reached Discord.

    Counting from the start would let calls that left late land in the same second as the next.
    Counting from the end alone would let slow calls keep every place.
    """

    def __init__(self, per_second: int) -> None:
        self._places = per_second
        self._free_again_at: dict[_Turn, float] = {}
        self._first: deque[_Turn] = deque()
        self._last: deque[_Turn] = deque()
        self._alarm: asyncio.TimerHandle | None = None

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
            if at_the_latest := self._free_again_at.get(admitted):
                self._free_again_at[admitted] = min(at_the_latest, time.perf_counter() + 1)

    def as_trace(self, background: "Pacer") -> aiohttp.TraceConfig:
        """Gives a turn to each request that Discord's global limit counts, as it is about to leave.

        So discord.py's own retries are counted, and a call that it holds back has no place.
        A background call also needs a turn of `background`, whose fewer places leave some free.
        """

        async def start(
            _: object, request: SimpleNamespace, sent: aiohttp.TraceRequestStartParams
        ) -> None:
            if "Authorization" in sent.headers:  # An interaction's token is in the URL instead.
                request.turn = AsyncExitStack()
                if last := IN_BACKGROUND.get():
                    await request.turn.enter_async_context(background.turn())
                await request.turn.enter_async_context(self.turn(last=last))

        async def end(_: object, request: SimpleNamespace, __: object) -> None:
            if hasattr(request, "turn"):
                await request.turn.aclose()

        trace = aiohttp.TraceConfig()
        trace.on_request_start.append(start)
        trace.on_request_end.append(end)
        trace.on_request_exception.append(end)
        return trace

    def _admit(self) -> None:
        now = time.perf_counter()
        held = self._free_again_at = {
            turn: at for turn, at in self._free_again_at.items() if at > now
        }
        while len(held) < self._places and (waiting := self._first or self._last):
            if not (admitted := waiting.popleft()).cancelled():
                admitted.set_result(None)
                held[admitted] = now + _ARRIVES_WITHIN + 1
        if (self._first or self._last) and not self._alarm:
            # A call that ends now frees its place in a second, so no alarm is set further ahead.
            wait = min(*held.values(), now + 1) - now
            self._alarm = asyncio.get_running_loop().call_later(wait, self._ring)

    def _ring(self) -> None:
        self._alarm = None
        self._admit()
