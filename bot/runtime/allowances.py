"""How much one member may ask of the bot. Each limit is well above what real play needs."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import permutations

from cachetools import TTLCache

from bot.runtime.clock import Clock
from bot.runtime.refusals import Reason, Refused

MOST_OPEN_MATCHES = 50
MOST_VARIANTS, LONGEST_VARIANT_NAME = 25, 32
FEWEST_ENTRANTS, MOST_ENTRANTS, LONGEST_SIGN_UP_MINUTES = 3, 64, 7 * 24 * 60
PAIRING_WAITS = 300  # For a channel that an ordinary match holds.
TABLE_WAITS = 3_600  # For Discord to take a pairing's table, before the tournament is off.
_QUIET_FOR = 600
_MINUTE = 60
_MOST_REMEMBERED = 100_000


@dataclass(frozen=True, eq=False)
class Allowance:
    """How often a member may ask for one costly answer. Two with one limit are counted apart."""

    per_minute: int


class Costly:
    """Answers that take real work."""

    ERASURE = Allowance(3)
    THREAD = Allowance(4)
    REVIEW = Allowance(10)
    REPLAY = Allowance(20)
    SIMULATION = Allowance(30)
    QUERY = Allowance(60)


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
            raise Refused(Reason.TOO_OFTEN)


class PingLimit:
    """Keeps challenges from being used to ping someone over and over. It limits only the ping."""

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
