"""Which rules cannot be played together, or by so many players."""

from enum import Enum, auto

from bot.engine.house_rules import HOUSE_RULES, HouseRule
from bot.engine.rules import MAX_SEATS, MIN_SEATS, FaceDown, OutOfCards, Ranking, Rules, Ties

_COURT_CARDS_AND_ACES_PER_DECK = 16


class Conflict(Enum):
    SEATS = auto()
    OUT_OF_RANGE = auto()  # A number that its house rule does not take.
    EXCLUSIVE = auto()  # Two of wilds, a hand of three and slapping.
    WILDS_RANKING = auto()
    WILDS_SHORT = auto()
    SPEED_WARS = auto()
    SPEED_SWAP = auto()


class RulesError(ValueError):
    def __init__(self, conflict: Conflict, rule: HouseRule | None = None) -> None:
        super().__init__(conflict, rule)
        self.conflict, self.rule = conflict, rule


def check(rules: Rules, seats: int) -> None:
    """Raise the first reason why this many players cannot play by these rules."""
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise RulesError(Conflict.SEATS)
    for rule in HOUSE_RULES.values():
        value = getattr(rules, rule.name)
        if rule.kind is int and value != rule.standard and value not in rule.values:
            raise RulesError(Conflict.OUT_OF_RANGE, rule)

    war_options = (rules.face_down, rules.out_of_cards, rules.ties)
    standard_wars = war_options == (FaceDown.ONE, OutOfCards.LAST_CARD, Ties.TOP)
    conflicts = {
        Conflict.EXCLUSIVE: (rules.wilds > 0) + rules.hand + rules.speed > 1,
        Conflict.WILDS_RANKING: rules.wilds > 0 and rules.ranking != Ranking.ACE_HIGH,
        Conflict.WILDS_SHORT: rules.wilds * seats > rules.decks * _COURT_CARDS_AND_ACES_PER_DECK,
        Conflict.SPEED_WARS: rules.speed and not standard_wars,
        Conflict.SPEED_SWAP: rules.speed and rules.swap,
    }
    for conflict, found in conflicts.items():
        if found:
            raise RulesError(conflict)
