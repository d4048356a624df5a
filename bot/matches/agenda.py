"""Which match's deadline comes next, without looking through them all."""

import heapq
from collections.abc import Callable


class Agenda:
    """Holds at most one useful entry a match, and an entry may be early but never late."""

    def __init__(self) -> None:
        self.on_sooner: Callable[[], None] = lambda: None
        self._heap: list[tuple[float, str]] = []
        self._noted: dict[str, float] = {}

    @property
    def next_at(self) -> float | None:
        return self._heap[0][0] if self._heap else None

    def note(self, match_id: str, at: float) -> None:
        # Most clicks put a deadline off. The old entry then stands, and the heap does not grow.
        if at < self._noted.get(match_id, float("inf")):
            self._noted[match_id] = at
            heapq.heappush(self._heap, (at, match_id))
            if self.next_at == at:
                self.on_sooner()

    def take_due(self, now: float) -> list[str]:
        due = []
        while self._heap and self._heap[0][0] <= now:
            at, match_id = heapq.heappop(self._heap)
            if self._noted.get(match_id) == at:
                del self._noted[match_id]
                due.append(match_id)
        return due
