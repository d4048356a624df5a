"""Which rules cannot be played together, or by so many players."""

from enum import Enum, auto
from typing import NamedTuple

from bot.engine.house_rules import HOUSE_RULES, HouseRule
from bot.engine.rules import MAX_SEATS, MIN_SEATS, Ranking, Rules

WAR_RULES = ("face_down", "out_of_cards", "ties")

_COURT_CARDS_AND_ACES_PER_DECK = 16


class Conflict(Enum):
    SEATS = auto()
    OUT_OF_RANGE = auto()  # A number that its house rule does not take.
    EXCLUSIVE = auto()  # Two of wilds, a hand of three and slapping.
    WILDS_RANKING = auto()
    WILDS_SHORT = auto()
    SPEED_WARS = auto()
    SPEED_SWAP = auto()


class Blame(NamedTuple):
    """What somebody who asked for conflicting rules could change."""

    options: tuple[str, ...] = ()  # The house rules that they chose, and could leave out.
    mode: bool = False  # The same house rules can be played in the classic mode.


_NOBODY = Blame()


class RulesError(ValueError):
    def __init__(
        self, conflict: Conflict, rule: HouseRule | None = None, blame: Blame = _NOBODY
    ) -> None:
        super().__init__(conflict, rule)
        self.conflict, self.rule, self.blame = conflict, rule, blame


def check(rules: Rules, seats: int) -> None:
    """Raise the first reason why this many players cannot play by these rules."""
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise RulesError(Conflict.SEATS)
    for rule in HOUSE_RULES.values():
        value = getattr(rules, rule.name)
        if rule.kind is int and value != rule.standard and value not in rule.values:
            raise RulesError(Conflict.OUT_OF_RANGE, rule)
    for conflict in conflicts(rules, seats):
        raise RulesError(conflict)


def conflicts(rules: Rules, seats: int) -> dict[Conflict, tuple[str, ...]]:
    """Each way in which these rules clash, with the house rules that it involves."""
    war_rules = tuple(
        name for name in WAR_RULES if getattr(rules, name) != HOUSE_RULES[name].standard
    )
    found: dict[Conflict, tuple[str, ...]] = {}
    if (rules.wilds > 0) + rules.hand + rules.speed > 1:
        found[Conflict.EXCLUSIVE] = ("wilds",)
    if rules.wilds and rules.ranking != Ranking.ACE_HIGH:
        found[Conflict.WILDS_RANKING] = ("ranking", "wilds")
    if rules.wilds * seats > rules.decks * _COURT_CARDS_AND_ACES_PER_DECK:
        found[Conflict.WILDS_SHORT] = ("decks", "wilds")
    if rules.speed and war_rules:
        found[Conflict.SPEED_WARS] = war_rules
    if rules.speed and rules.swap:
        found[Conflict.SPEED_SWAP] = ("swap",)
    return found
