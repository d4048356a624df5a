"""Everything there is to know about a game, hidden cards included.

Screens never see a State. They read `view(state, viewer)`.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.chance import Chance
from bot.engine.rules import Rules
from bot.engine.values import copied


class Phase(StrEnum):
    """What the game is waiting for."""

    FLIP = "flip"
    PICK = "pick"
    WILD = "wild"
    SLAP = "slap"
    OVER = "over"


class Ending(StrEnum):
    LAST_CARD = "last-card"
    ROUND_LIMIT = "round-limit"
    TIME_LIMIT = "time-limit"
    MAX_ROUNDS = "max-rounds"
    DEADLOCK = "deadlock"
    RESIGNATION = "resignation"


class Layer(NamedTuple):
    """Cards laid together, by seat: a round's opening cards, or those of one war."""

    up: dict[int, Card]
    down: dict[int, tuple[Card, ...]]
    roll: int | None = None
    short: tuple[int, ...] = ()  # Too few cards for this war: all they had lies in `down`.
    called: tuple[int, ...] = ()  # Everyone whom a tie sent to this war.
    standing: tuple[int, ...] = ()  # With no card left to lay, their last one fights on.
    side: tuple[int, ...] = ()  # Called for a lower tie, which wins nothing.
    leader: int | None = None  # Has the best card, and takes the pot whoever wins this war.

    @property
    def fighters(self) -> tuple[int, ...]:
        """Snapshots of format 1 do not say who was called."""
        return self.called or tuple(self.down)


class WildPlayed(NamedTuple):
    seat: int
    card: Card


class Round(NamedTuple):
    """A finished round. Its pot has been picked up, so all of it is public."""

    number: int
    layers: tuple[Layer, ...]
    wilds: tuple[WildPlayed, ...]
    takers: tuple[int, ...]  # More than one share the pot.
    pot: int
    counts: tuple[int, ...]  # Everyone's cards afterwards.
    out: tuple[int, ...]
    swapped: bool

    @property
    def wars(self) -> int:
        return len(self.layers) - 1

    @property
    def fighters(self) -> tuple[int, ...]:
        return self.layers[1].fighters if self.wars else ()

    @property
    def won_at_war(self) -> bool:
        return self.wars > 0 and self.layers[1].leader not in self.takers


@dataclass(slots=True)
class Seat:
    pile: list[Card]  # Top card first.
    won: list[Card] = field(default_factory=list)
    hand: list[Card] = field(default_factory=list)
    wilds: list[Card] = field(default_factory=list)
    laid: list[Card] = field(default_factory=list)  # Their part of the pot, in the order played.
    pick: Card | None = None
    place: int | None = None
    resigned: bool = False

    def count(self) -> int:
        return len(self.pile) + len(self.won) + len(self.hand) + len(self.wilds)

    def give_up_cards(self) -> list[Card]:
        cards = self.pile + self.won + self.hand + self.wilds
        self.pile, self.won, self.hand, self.wilds, self.pick = [], [], [], [], None
        return cards

    def copy(self) -> "Seat":
        return Seat(
            self.pile[:],
            self.won[:],
            self.hand[:],
            self.wilds[:],
            self.laid[:],
            self.pick,
            self.place,
            self.resigned,
        )


@dataclass(slots=True)
class State:
    rules: Rules
    chance: Chance
    seats: list[Seat]
    playing: tuple[int, ...]  # Seats that are not out.
    phase: Phase
    due: tuple[int, ...]  # Seats that turn up the next card.
    aside: tuple[Card, ...] = ()  # Not dealt, or resigned.
    rounds: int = 0  # Begun so far.
    time_up: bool = False
    last: Round | None = None
    ending: Ending | None = None

    # The round in progress.
    layers: tuple[Layer, ...] = ()
    showing: dict[int, Card] = field(default_factory=dict)  # Each seat's newest face-up card.
    fighters: tuple[int, ...] = ()  # Whose cards are being compared for the pot.
    contenders: tuple[int, ...] = ()  # Of those, the one who leads or the several who go to war.
    side_wars: tuple[tuple[int, ...], ...] = ()  # Lower ties that are fought but win nothing.
    wilds: tuple[WildPlayed, ...] = ()
    passed: tuple[int, ...] = ()
    false_slaps: tuple[int, ...] = ()
    pile_ended: bool = False

    def copy(self) -> "State":
        copy = copied(self)
        copy.chance = Chance(self.chance.seed, self.chance.spent)
        copy.seats = [seat.copy() for seat in self.seats]
        return copy

    def left_of(self, seat: int) -> int:
        """The next player who is still in."""
        return next((other for other in self.playing if other > seat), self.playing[0])
