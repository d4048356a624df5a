"""How much one member may ask of the bot. Each limit is well above what real play needs."""

from dataclasses import dataclass

from cachetools import TTLCache

from bot.runtime.clock import Clock
from bot.runtime.refusals import Refused

_MINUTE = 60
_MOST_REMEMBERED = 100_000


@dataclass(frozen=True, eq=False)
class Allowance:
    """How often a member may ask for one costly answer. Two with one limit are counted apart."""

    per_minute: int


class Allowances:
    def __init__(self, clock: Clock) -> None:
        # A list is counted up in place, because storing it again would extend its minute.
        self._asked = TTLCache[tuple[int, Allowance], list[int]](
            _MOST_REMEMBERED, _MINUTE, clock.now
        )

    def spend(self, user_id: int, allowance: Allowance) -> None:
        """Raises Refused once they have had this minute's share."""
        asked = self._asked.setdefault((user_id, allowance), [0])
        asked[0] += 1
        if asked[0] > allowance.per_minute:
            raise Refused("You have asked for that very often. Please try again in a minute.")
