"""The one frozen value that says how a match is played, and which values conflict."""

from dataclasses import dataclass
from enum import StrEnum

# Raised whenever a seed and moves would replay differently. Stored with every match and record.
RULES_VERSION = 1

MIN_SEATS, MAX_SEATS = 2, 8
MAX_ROUNDS = 10_000
MAX_MINUTES = 120
HAND_SIZE = 3
_COURT_CARDS_AND_ACES_PER_DECK = 16


class FaceDown(StrEnum):
    ONE = "1"
    THREE = "3"
    DIE = "die"


class Ranking(StrEnum):
    ACE_HIGH = "ace-high"
    ACE_LOW = "ace-low"
    LOW_WINS = "low-wins"


class Pickup(StrEnum):
    SHUFFLED = "shuffled"
    WINNER_FIRST = "winner-first"
    LOSER_FIRST = "loser-first"
    WON_PILE = "won-pile"
    # Published deals use it. Discord does not offer it, because most deals then cycle for ever.
    SEAT_ORDER = "seat-order"


class OutOfCards(StrEnum):
    LAST_CARD = "last-card"
    LOSE = "lose"


class Ties(StrEnum):
    TOP = "top"
    PLAYED = "played"
    TRUMP = "trump"
    ALL = "all"


@dataclass(frozen=True, slots=True)
class Rules:
    """The defaults are the standard game. A limit of 0 is no limit."""

    face_down: FaceDown = FaceDown.ONE
    ranking: Ranking = Ranking.ACE_HIGH
    pickup: Pickup = Pickup.SHUFFLED
    out_of_cards: OutOfCards = OutOfCards.LAST_CARD
    ties: Ties = Ties.TOP
    decks: int = 1
    half_deck: bool = False
    swap: bool = False
    wilds: int = 0
    hand: bool = False
    speed: bool = False
    rounds: int = 0
    minutes: int = 0

    @property
    def cards(self) -> int:
        """How many cards are shared out, wilds included."""
        return self.decks * (26 if self.half_deck else 52)


class Conflict(StrEnum):
    SEATS = f"a match needs {MIN_SEATS} to {MAX_SEATS} players"
    ROUNDS = f"rounds must be from 0 to {MAX_ROUNDS}"
    MINUTES = f"minutes must be from 0 to {MAX_MINUTES}"
    DECKS = "decks must be 1 or 2"
    WILDS = "wilds must be 2 or 3"
    EXCLUSIVE = "wilds, a hand of three and slapping exclude each other"
    WILDS_RANKING = "wilds need the ace-high ranking"
    WILDS_SHORT = "there are too few court cards and aces for everyone's wilds"
    SPEED_WARS = "Speed War has no wars, so it takes no war options"
    SPEED_SWAP = "Speed War takes no swapping"


class RulesError(ValueError):
    def __init__(self, conflict: Conflict) -> None:
        super().__init__(conflict.value)
        self.conflict = conflict


def check(rules: Rules, seats: int) -> None:
    """Raise the first reason why this many players cannot play by these rules."""
    war_options = (rules.face_down, rules.out_of_cards, rules.ties)
    standard_wars = war_options == (FaceDown.ONE, OutOfCards.LAST_CARD, Ties.TOP)
    conflicts = {
        Conflict.SEATS: not MIN_SEATS <= seats <= MAX_SEATS,
        Conflict.ROUNDS: not 0 <= rules.rounds <= MAX_ROUNDS,
        Conflict.MINUTES: not 0 <= rules.minutes <= MAX_MINUTES,
        Conflict.DECKS: rules.decks not in (1, 2),
        Conflict.WILDS: rules.wilds not in (0, 2, 3),
        Conflict.EXCLUSIVE: (rules.wilds > 0) + rules.hand + rules.speed > 1,
        Conflict.WILDS_RANKING: rules.wilds > 0 and rules.ranking != Ranking.ACE_HIGH,
        Conflict.WILDS_SHORT: rules.wilds * seats > rules.decks * _COURT_CARDS_AND_ACES_PER_DECK,
        Conflict.SPEED_WARS: rules.speed and not standard_wars,
        Conflict.SPEED_SWAP: rules.speed and rules.swap,
    }
    for conflict, found in conflicts.items():
        if found:
            raise RulesError(conflict)
