"""The signs that stand in for words. Each is drawn 40 units across, about the pen's origin."""

from collections.abc import Callable
from math import cos, pi, sin

from bot.ui.pictures.names import SEAT_LETTERS
from bot.ui.pictures.palette import (
    BRONZE,
    FLAME,
    GOLD,
    GREY,
    INK,
    PAPER,
    RED,
    SEAT_COLOURS,
    SLATE,
    STEEL,
    VIOLET,
)
from bot.ui.pictures.pen import XY, Pen, Sprite, curve, mirrored
from bot.ui.pictures.stock import stocked
from bot.ui.pictures.suits import draw_suit

Symbol = Callable[[Pen], None]

_ACROSS = 40
_SHEET = 52  # Room for rims and tilts.
_RIM = 1.6
_SPRITES_KEPT = 128

_DIAGONAL = [(-1, 1), (1, -1)]
_FOUR = [*_DIAGONAL, (-1, -1), (1, 1)]
_DIE_FACES = (
    [(0, 0)],
    _DIAGONAL,
    [*_DIAGONAL, (0, 0)],
    _FOUR,
    [*_FOUR, (0, 0)],
    [*_FOUR, (-1, 0), (1, 0)],
)


@stocked(_SPRITES_KEPT)
def symbol_sprite(symbol: Symbol, size: int, turn: int = 0) -> Sprite:
    pen = _sheet(size)
    symbol(pen.at(0, 0, turn=turn))
    return pen.sprite()


@stocked(_SPRITES_KEPT)
def badge_sprite(seat: int, size: int) -> Sprite:
    """The seat's letter, as the embed gives it."""
    pen = _sheet(size)
    pen.disc(0, 0, 20, SEAT_COLOURS[seat], 2)
    pen.text(SEAT_LETTERS[seat], 0, 0, 30, INK)
    return pen.sprite()


@stocked(_SPRITES_KEPT)
def die_sprite(roll: int, size: int) -> Sprite:
    face, pen = _sheet(size), _sheet(size)
    face.box((-19, -19, 19, 19), 8, PAPER, _RIM)
    for x, y in _DIE_FACES[roll - 1]:
        face.disc(x * 10, y * 10.5, 4.2, RED if roll == 1 else INK)
    pen.lay(face, 0, 0, turn=-10)
    return pen.sprite()


def _sheet(size: int) -> Pen:
    return Pen.blank(_SHEET, _SHEET, size / _ACROSS)


def crown(pen: Pen) -> None:
    """Took the pot."""
    pen.shape(mirrored([(0, -13), (8, 1), (18, -8), (14, 13)]), GOLD, _RIM)
    for x, y in ((-18, -9), (0, -14), (18, -9)):
        pen.disc(x, y, 3, GOLD, _RIM)
    pen.shape(mirrored([(14.6, 9), (14, 13)]), BRONZE)
    pen.disc(0, 3, 2.8, RED)


def trophy(pen: Pen) -> None:
    """Won the match."""
    handle = curve((11, -14), (23, -16), (21, -2), (8, 1))
    for width, colour in ((3 + 2 * _RIM, INK), (3, GOLD)):
        pen.line(handle, width, colour)
        pen.line([(-x, y) for x, y in handle], width, colour)
    bowl = curve((13, -19), (13, -4), (9, 3), (2.5, 6))
    pen.shape(mirrored([*bowl, (2.5, 12), (10, 15), (10, 19)]), GOLD, _RIM)
    pen.at(0, -8).shape(_star_points(7), BRONZE)


def rising(pen: Pen) -> None:
    """Leads, but may yet be overtaken."""
    pen.disc(0, 0, 16, PAPER, _RIM)
    pen.shape(mirrored([(0, -12), (11, 1), (4.5, 1), (4.5, 11)]), INK)


def swords(pen: Pen) -> None:
    for turn in (-45, 45):
        sword = pen.at(0, 0, turn=turn)
        sword.shape(mirrored([(2, 12), (2, 21)]), BRONZE, _RIM * 0.8)
        sword.shape(mirrored([(0, -26), (3.8, -20), (3.4, 11)]), PAPER, _RIM * 0.8)
        sword.shape([(0, -26), (3.8, -20), (3.4, 11), (0, 11)], STEEL)
        sword.shape(mirrored([(8, 10), (8, 13.5)]), GOLD, _RIM * 0.8)
        sword.disc(0, 22.5, 2.8, GOLD, _RIM * 0.8)


def clash(pen: Pen) -> None:
    """Swords on a burst: a war."""
    pen.shape(_star_points(23, points=12, waist=0.74), FLAME, _RIM * 0.6)
    pen.shape(_star_points(16, points=12, waist=0.74), GOLD)
    swords(pen.at(0, 0, 0.86))


def star(pen: Pen) -> None:
    """A wild still in hand."""
    pen.shape(_star_points(21), GOLD, _RIM * 1.4)


def spent_star(pen: Pen) -> None:
    pen.shape(_star_points(21), GREY)
    pen.shape(_star_points(15), INK)


def ace(pen: Pen) -> None:
    """Beside the number of aces that a player is known to hold."""
    pen.box((-15, -20, 15, 20), 4, PAPER, _RIM)
    pen.text("A", 0, 0, 34, INK)


def wild_seal(pen: Pen) -> None:
    pen.disc(0, 0, 20, VIOLET, 2)
    pen.at(0, 0.8).shape(_star_points(16), GOLD)


def arrow(pen: Pen) -> None:
    """Points up, until it is turned towards whoever takes the pot."""
    pen.shape(mirrored([(0, -20), (16, -2), (6.5, -2), (6.5, 18)]), GOLD, _RIM)


def exchange(pen: Pen) -> None:
    """The piles were swapped."""
    for turn in (90, 270):
        half = pen.at(0, 0, turn=turn).at(-10, -2)
        half.shape(mirrored([(0, -19), (10, -6), (4, -6), (4, 17)]), PAPER, _RIM)


def barred(pen: Pen) -> None:
    """Out of the match."""
    pen.disc(0, 0, 19, SLATE, _RIM)
    for turn in (45, -45):
        pen.at(0, 0, turn=turn).line([(0, -11), (0, 11)], 5, STEEL)


def four_suits(pen: Pen) -> None:
    """Stands where the pot will be, until something is played."""
    pen.disc(0, 0, 20, PAPER, _RIM * 0.6)
    for sign, x, y in (("♠", 0, -1), ("♥", 1, 0), ("♣", 0, 1), ("♦", -1, 0)):
        draw_suit(pen.at(x * 10.5, y * 10.5, 0.58), sign, RED if x else INK)


def _star_points(radius: float, points: int = 5, waist: float = 0.48) -> list[XY]:
    reaches = [radius, radius * waist] * points
    return [(r * sin(n * pi / points), -r * cos(n * pi / points)) for n, r in enumerate(reaches)]
