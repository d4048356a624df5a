"""Keeps challenges from being used to ping someone over and over. It limits only the ping."""

from collections import OrderedDict
from collections.abc import Callable, Iterable

QUIET_FOR = 600


class PingLimit:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._pinged_at: OrderedDict[tuple[int, int], float] = OrderedDict()

    def allowed(self, challenger: int, guests: Iterable[int]) -> list[int]:
        """Those whom this challenger has not pinged lately. They now count as pinged."""
        now = self._clock()
        while self._pinged_at and next(iter(self._pinged_at.values())) <= now - QUIET_FOR:
            self._pinged_at.popitem(last=False)
        allowed = [guest for guest in guests if (challenger, guest) not in self._pinged_at]
        self._pinged_at.update({(challenger, guest): now for guest in allowed})
        return allowed
