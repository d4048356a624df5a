"""The one frozen value that says how a match is played."""

from dataclasses import dataclass
from enum import StrEnum

# Raised whenever a seed and moves would replay differently. Stored with every match and record.
RULES_VERSION = 1

MIN_SEATS, MAX_SEATS = 2, 8
MAX_ROUNDS = 10_000
MAX_MINUTES = 120
HAND_SIZE = 3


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
    def has_choices(self) -> bool:
        return self.wilds > 0 or self.hand

    @property
    def cards(self) -> int:
        """How many cards are shared out, wilds included."""
        return self.decks * (26 if self.half_deck else 52)
