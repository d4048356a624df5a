"""Which house rules make no difference to a game, whatever their value."""

from enum import Enum, auto

from bot.engine.conflicts import WAR_RULES
from bot.engine.rules import MIN_SEATS, Rules


class Unused(Enum):
    NO_WARS = auto()
    ONLY_MATCHES = auto()  # No card is better than another.
    KEPT_APART = auto()  # And a won pile is shuffled before it is played.
    TWO_PLAYERS = auto()


def unused_rules(rules: Rules, seats: int | None) -> dict[str, Unused]:
    """Each such rule, and why. `seats` is None while people may still join."""
    unused = {}
    if seats == MIN_SEATS:
        unused["ties"] = Unused.TWO_PLAYERS
    if rules.swap:
        unused["pickup"] = Unused.KEPT_APART
    if rules.speed:
        unused |= dict.fromkeys(WAR_RULES, Unused.NO_WARS) | {"ranking": Unused.ONLY_MATCHES}
    return unused
