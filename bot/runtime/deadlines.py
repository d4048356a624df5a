"""Everything that is to happen at a set time, and which of it comes next."""

import heapq
import math
from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

_AGAIN_AFTER = 10


class Kind(StrEnum):
    """The deadlines that never ask the date. Any other kind waits until Discord has told it."""

    MATCH = "match"  # A ping, the computer sitting in, a flip, a time limit or a lapse.
    REPAINT = "repaint"  # A message that may be behind, with no click to bring it up to date.
    HEARTBEAT = "heartbeat"
    CHORE = "chore"  # What an event has left to do.


class Deadline(NamedTuple):
    kind: str
    subject: str = ""  # Usually a match's id.


class DeadlineQueue:
    """A deadline stays queued until it is cancelled, so a handler that fails cannot lose it."""

    def __init__(self) -> None:
        self.on_sooner: Callable[[], None] = lambda: None
        self._due_at: dict[Deadline, float] = {}
        self._heap: list[tuple[float, Deadline]] = []
        self._in_heap_at: dict[Deadline, float] = {}  # Never later than it is due.

    @property
    def next_at(self) -> float | None:
        """When to call `take_due`. That may be early, but is never late."""
        return self._heap[0][0] if self._heap else None

    def due_at(self, deadline: Deadline) -> float | None:
        return self._due_at.get(deadline)

    def set(self, deadline: Deadline, at: float) -> None:
        self._due_at[deadline] = at
        # Most clicks put a deadline off. The old entry then stands, and the heap does not grow.
        if at < self._in_heap_at.get(deadline, math.inf):
            self._push(deadline, at)
            if self.next_at == at:
                self.on_sooner()

    def cancel(self, deadline: Deadline) -> None:
        self._due_at.pop(deadline, None)

    def take_due(self, now: float) -> list[Deadline]:
        """Each of these comes due again shortly, unless its handler sets or cancels it."""
        due = []
        while self._heap and self._heap[0][0] <= now:
            at, deadline = heapq.heappop(self._heap)
            if self._in_heap_at.get(deadline) != at:
                continue
            del self._in_heap_at[deadline]
            if deadline not in self._due_at:
                continue
            if self._due_at[deadline] <= now:
                due.append(deadline)
                self._due_at[deadline] = now + _AGAIN_AFTER
            self._push(deadline, self._due_at[deadline])
        return due

    def _push(self, deadline: Deadline, at: float) -> None:
        self._in_heap_at[deadline] = at
        heapq.heappush(self._heap, (at, deadline))
