"""Who sits at a table and what lies on it, as plain values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.state import WildPlayed
from bot.engine.view import View
from bot.ui.graphemes import ELLIPSIS
from bot.ui.pictures.lettering import initial
from bot.ui.pictures.names import drawable, illegible
from bot.ui.pictures.portraits import Face

Faces = Mapping[int, Face]  # By seat.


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
    lettered: bool = True  # Known by their seat's letter, or else by their portrait.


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
    aces: int  # That they are known to hold.


@dataclass(frozen=True, slots=True)
class Position:
    spots: tuple[Spot, ...]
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


def players(view: View, names: Sequence[str], faces: Faces | None) -> list[Player]:
    faces = faces or {}
    lettered = need_letters(names, faces)
    return [
        Player(
            seat=number,
            name=drawable(name) or ELLIPSIS,
            cards=seat.cards,
            out=seat.resigned or (seat.place not in (None, 1) and not seat.cards),
            champion=seat.place == 1 and view.ending is not None and view.round > 0,
            face=faces.get(number),
            lettered=lettered,
        )
        for number, (seat, name) in enumerate(zip(view.seats, names, strict=True))
    ]


def need_letters(names: Sequence[str], faces: Faces) -> bool:
    """Colour alone must not tell seats apart. For two, names and portraits usually do."""
    if len(names) > 2 or illegible(names):
        return True
    one, other = (faces.get(seat) or initial(drawable(name)) for seat, name in enumerate(names))
    return one == other
