"""What a picture shows, as plain values: equal scenes are the same picture."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.computer import Level
from bot.engine.state import WildPlayed
from bot.engine.tally import Point

SEAT_LETTERS = "ABCDEFGH"

Face = Level | bytes | None  # A computer's, an avatar's pixels, or none.
Portraits = Mapping[int, bytes]  # By user.


class Mark(Enum):
    """How a seat stands in the round."""

    NONE = auto()
    LEADS = auto()
    AT_WAR = auto()
    TAKES = auto()


class Player(NamedTuple):
    seat: int
    name: str  # Only letters that can be drawn.
    cards: int
    out: bool
    champion: bool
    face: Face = None


class Stake(NamedTuple):
    """A card in the pot. One laid face down is None until the pot is picked up."""

    card: Card | None
    face_down: bool


class Spot(NamedTuple):
    """One seat's part of the table. A card that is None lies face down."""

    player: Player
    wilds_left: int
    cards: tuple[Card | None, ...]  # Their newest face-up card, or the backs it will come from.
    covered_by: tuple[WildPlayed, ...]  # Anybody's wilds that landed on it.
    trail: tuple[Stake, ...]  # What they laid before it in this round, oldest first.
    mark: Mark
    played_wild: bool
    sitting_out: bool  # Their card has no part in the war.
    aces: int | None  # That they are known to hold.


@dataclass(frozen=True, slots=True)
class TableScene:
    spots: tuple[Spot, ...]
    round: int
    limit: int
    cards: int  # In the whole game, which is what piles are measured against.
    wilds_each: int
    pot: int
    wars: int  # Counting one that a tie has only just called for.
    roll: int | None
    heap: bool
    swapped: bool

    @property
    def takers(self) -> list[int]:
        return [spot.player.seat for spot in self.spots if spot.mark is Mark.TAKES]


@dataclass(frozen=True, slots=True)
class ChartScene:
    players: tuple[Player, ...]  # Best place first.
    points: tuple[Point, ...]  # From the deal to the final counts; at least two.


@dataclass(frozen=True, slots=True)
class OddsScene:
    points: tuple[tuple[int, float], ...]  # Rounds and chances to win, from the deal to the end.
    turning: tuple[int, int] | None  # Two of those rounds.


class Side(NamedTuple):
    """A player in a pairing."""

    name: str
    seed: int
    won: bool
    out: bool
    face: Face


Pair = tuple[Side | None, Side | None]  # None is a bye, or a place that is still to be won.


@dataclass(frozen=True, slots=True)
class BracketScene:
    rounds: tuple[tuple[Pair, ...], ...]  # One round of many pairings, or the last few as a tree.


Scene = TableScene | ChartScene | OddsScene | BracketScene
