"""Keeps challenges from being used to ping someone over and over. It limits only the ping."""

from collections.abc import Iterable
from itertools import permutations

from cachetools import TTLCache

from bot.runtime.clock import Clock

_QUIET_FOR, _MOST_REMEMBERED = 600, 100_000


class PingLimit:
    def __init__(self, clock: Clock) -> None:
        self._pinged = TTLCache[tuple[int, int], bool](_MOST_REMEMBERED, _QUIET_FOR, clock.now)

    def allowed(self, challenger: int, guests: Iterable[int]) -> list[int]:
        """Those whom this challenger has not pinged lately. They now count as pinged."""
        allowed = [guest for guest in guests if (challenger, guest) not in self._pinged]
        self._pinged.update({(challenger, guest): True for guest in allowed})
        return allowed

    def played_together(self, user_ids: Iterable[int]) -> None:
        """A match played to its end shows that a challenge was welcome."""
        for pair in permutations(user_ids, 2):
            self._pinged.pop(pair, None)
