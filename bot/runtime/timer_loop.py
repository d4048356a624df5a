"""The one timer loop. It sleeps until the earliest deadline, and hands it to its kind's handler."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.runtime.deadlines import Deadline, Kind
from bot.runtime.jobs import Timers

_SOONER = "deadline_sooner"
_FROZEN_AFTER = 30  # Waking this late means that the machine was suspended.


class TimerLoop:
    def __init__(
        self,
        client: discord.Client,
        timers: Timers,
        report: Callable[[Exception], object],
        on_overslept: Callable[[float], Awaitable[None]],
    ) -> None:
        self._client, self._deadlines, self._clock = client, timers.deadlines, timers.clock
        self._report, self._handlers, self._on_overslept = report, timers.handlers, on_overslept
        self._loop: asyncio.Task[None] | None = None
        self._held: list[Deadline] = []  # Due, but the host's date may be wrong.

    @property
    def running(self) -> bool:
        return self._loop is not None and not self._loop.done()

    def start(self) -> None:
        self._deadlines.on_sooner = lambda: self._client.dispatch(_SOONER)
        self._clock.on_first_heard = self._release
        self._loop = asyncio.create_task(self._run())

    async def stop(self) -> None:
        self._deadlines.on_sooner = lambda: None
        if self._loop:
            self._loop.cancel()
            await asyncio.wait([self._loop])

    async def _run(self) -> None:
        """Each job has its own task, so that a slow or broken one stops no other."""
        async with asyncio.TaskGroup() as jobs:
            while True:
                for due in self._deadlines.take_due(self._clock.now()):
                    if self._clock.heard or isinstance(due.kind, Kind):
                        jobs.create_task(self._guarded(self._handlers[due.kind], due.subject))
                    else:
                        self._deadlines.cancel(due)
                        self._held.append(due)
                if (late := await self._sleep()) > _FROZEN_AFTER:
                    jobs.create_task(self._guarded(self._on_overslept, late))

    def _release(self) -> None:
        for deadline in self._held:
            self._deadlines.set(deadline, self._clock.now())

    async def _sleep(self) -> float:
        """Until the next deadline, or news of a sooner one. Returns how late it woke.

        `tasks.loop` would follow the wall clock, and SimCord would sit through a plain sleep.
        """
        now, next_at = self._clock.now(), self._deadlines.next_at
        wait = None if next_at is None else max(next_at - now, 0)
        with suppress(TimeoutError):
            await self._client.wait_for(_SOONER, timeout=wait)
        if self._loop and self._loop.cancelling():  # Python 3.11's `wait_for` can swallow that.
            raise asyncio.CancelledError
        # discord.py forgets a `wait_for` that timed out only when its event next fires.
        self._client.dispatch(_SOONER)
        return 0 if wait is None else self._clock.now() - now - wait

    async def _guarded(self, job: Callable[..., Awaitable[None]], subject: object) -> None:
        try:
            await job(subject)
        except Exception as error:
            self._report(error)
