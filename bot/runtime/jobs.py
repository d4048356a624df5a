"""Work that is run from a deadline, and that may take a long time."""

from collections.abc import Awaitable, Callable
from functools import partial
from itertools import count
from typing import ParamSpec

from bot.runtime.clock import Clock
from bot.runtime.deadlines import Deadline, DeadlineQueue, Kind
from bot.runtime.refusals import Refused

_P = ParamSpec("_P")
_AFTER_A_FAILURE = 10


class Job:
    """One run at a time for each subject, so a slow one delays no other subject.

    The work returns how soon it is next needed, if ever. Woken meanwhile, it runs again at once.
    """

    def __init__(
        self,
        kind: str,
        work: Callable[[str], Awaitable[float | None]],
        deadlines: DeadlineQueue,
        clock: Clock,
    ) -> None:
        self.kind, self._work, self._deadlines, self._clock = kind, work, deadlines, clock
        self._running: dict[str, bool] = {}  # And whether it has been woken since it began.

    def wake(self, subject: str = "", after: float = 0) -> None:
        self._deadlines.set(Deadline(self.kind, subject), self._clock.now() + after)

    def wake_within(self, subject: str = "", *, seconds: float) -> None:
        """It puts off no run that is due sooner, or that the one under way will ask for."""
        due_at = self._deadlines.due_at(Deadline(self.kind, subject))
        if subject in self._running:
            self.wake(subject)
        elif due_at is None or self._clock.now() + seconds < due_at:
            self.wake(subject, seconds)

    async def run(self, subject: str) -> None:
        """For when its deadline is due."""
        deadline, woken = Deadline(self.kind, subject), subject in self._running
        self._deadlines.cancel(deadline)
        self._running[subject] = woken
        if woken:
            return
        wait: float | None = _AFTER_A_FAILURE
        try:
            wait = await self._work(subject)
        except Refused:  # Its subject changed or ended meanwhile.
            pass
        finally:
            if self._running.pop(subject):
                wait = 0
            if wait is not None and self._deadlines.due_at(deadline) is None:
                self.wake(subject, wait)


class Timers:
    """What happens at each kind of deadline. `TimerLoop` does the waiting."""

    def __init__(self, clock: Clock) -> None:
        self.clock, self.deadlines = clock, DeadlineQueue()
        # Each is given its deadline's subject.
        self.handlers: dict[str, Callable[[str], Awaitable[None]]] = {}
        self._chores: dict[str, Callable[[], Awaitable[None]]] = {}
        self._numbers = map(str, count())
        self._chore_job = self.job(Kind.CHORE, self._do_chore)

    def job(self, kind: str, work: Callable[[str], Awaitable[float | None]]) -> Job:
        assert kind not in self.handlers, f"two jobs are called {kind}"
        job = Job(kind, work, self.deadlines, self.clock)
        self.handlers[kind] = job.run
        return job

    def chore(
        self, work: Callable[_P, Awaitable[None]], *args: _P.args, **kwargs: _P.kwargs
    ) -> None:
        """Try this until it is done. Discord sends an event once, and a query can fail."""
        number = next(self._numbers)
        self._chores[number] = partial(work, *args, **kwargs)
        self._chore_job.wake(number)

    async def _do_chore(self, number: str) -> None:
        await self._chores[number]()
        del self._chores[number]
