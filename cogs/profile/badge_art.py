"""Each badge as a medal, and a profile's other signs. All are 40 units across."""

from math import cos, pi, sin

from bot.engine.computer import Level
from bot.ui.pictures import symbols
from bot.ui.pictures.faces import FACES
from bot.ui.pictures.palette import (
    BLUE,
    BRONZE,
    FELT,
    FLAME,
    GOLD,
    INK,
    NAVY,
    PAPER,
    RED,
    SEAT_COLOURS,
    SKIN,
    SLATE,
    VIOLET,
    WAR_FELT,
    Colour,
    index,
)
from bot.ui.pictures.pen import XY, Pen, Sprite, curve
from bot.ui.pictures.stock import stocked
from bot.ui.pictures.symbols import Symbol
from cogs.badges.badges import Badge

_RIM = 1.6
_DIM = (76, 80, 92)  # The palette's blend halfway from ink to grey.
_SKY, _LIME = SEAT_COLOURS[0], SEAT_COLOURS[3]


def bars(pen: Pen) -> None:
    """A rating."""
    for x, top in ((-13, 3), (0, -7), (13, -18)):
        pen.box((x - 5, top, x + 5, 18), 2, _SKY)


def flame(pen: Pen) -> None:
    """Wins in a row."""
    outline = [
        *curve((2, -21), (4, -9), (16, -5), (15, 7)),
        *curve((15, 7), (14, 24), (-14, 24), (-15, 7)),
        *curve((-15, 7), (-15, 1), (-12, -4), (-9, -8)),
        *curve((-6, -2), (-7, -10), (-4, -16), (2, -21)),
    ]
    pen.shape(outline, FLAME, _RIM)
    pen.at(0, 9, 0.48).shape(outline, GOLD)


def calendar(pen: Pen) -> None:
    """Days in a row."""
    _leaf(pen)
    pen.line([(-8, 6), (-2, 12), (9, 1)], 4.5, FELT[2])


def tick(pen: Pen) -> None:
    pen.disc(0, 0, 19, _LIME, 3)
    pen.line([(-9, 1), (-3, 8), (9, -7)], 6, INK)


def _leaf(pen: Pen) -> None:
    pen.box((-17, -16, 17, 19), 4, PAPER, _RIM)
    pen.box((-17, -16, 17, -6), 3, RED)
    for side in (-9, 9):
        pen.box((side - 2, -20, side + 2, -12), 2, PAPER, 1)


def _week(pen: Pen) -> None:
    _leaf(pen)
    pen.text("7", 0, 6.5, 26, INK)


def _friends(pen: Pen) -> None:
    for x, y, shirt in ((9, -3, SEAT_COLOURS[1]), (-8, 1, _SKY)):
        pen.box((x - 11, y + 2, x + 11, y + 17), 7, shirt, _RIM)
        pen.disc(x, y - 7, 7.5, SKIN, _RIM)


def _hidden_ace(pen: Pen) -> None:
    pen.box((-19, -19, 6, 14), 4, RED, _RIM)
    symbols.ace(pen.at(6, 3, 0.82))


def _ten(pen: Pen) -> None:
    pen.text("10", 0, 0, 36, GOLD)


def _ring(count: int, radius: float) -> list[XY]:
    return [
        (radius * sin(2 * pi * n / count), -radius * cos(2 * pi * n / count)) for n in range(count)
    ]


def _full_table(pen: Pen) -> None:
    pen.disc(0, 0, 14, BRONZE, _RIM)
    pen.disc(0, 0, 10.5, FELT[2])
    for (x, y), colour in zip(_ring(4, 17), SEAT_COLOURS, strict=False):
        pen.disc(x, y, 6, colour, _RIM)


def _flag(pen: Pen) -> None:
    pen.box((-13, -17, 19, 7), 0, PAPER, _RIM)
    for across in range(4):
        for down in range(across % 2, 3, 2):
            x, y = across * 8 - 13, down * 8 - 17
            pen.box((x, y, x + 8, y + 8), 0, INK)
    pen.box((-17, -19, -13, 20), 2, GOLD, 1)


def _wars(count: int) -> Symbol:
    def draw(pen: Pen) -> None:
        symbols.swords(pen.at(0, -3, 0.95))
        pen.disc(0, 12, 11, GOLD, _RIM)
        pen.text(str(count), 0, 12, 20, INK)

    return draw


def _comeback(pen: Pen) -> None:
    pen.line([(-18, -3), (-7, 14), (9, -7)], 6, _LIME)
    pen.at(11, -10, turn=37).shape([(0, -11), (10, 5), (-10, 5)], _LIME)


def _no_aces(pen: Pen) -> None:
    symbols.ace(pen.at(0, 0, 0.9))
    pen.line([(-16, 14), (16, -14)], 5, RED)


def _every_mode(pen: Pen) -> None:
    for (x, y), colour in zip(_ring(len(SEAT_COLOURS), 16), SEAT_COLOURS, strict=True):
        pen.disc(x, y, 5.5, colour, 1)
    symbols.star(pen.at(0, 0, 0.42))


_ART: dict[Badge, tuple[Symbol, Colour]] = {
    Badge.PIP: (FACES[Level.EASY], BLUE),
    Badge.STOLEN_WAR: (symbols.star, VIOLET),
    Badge.OTTO: (FACES[Level.NORMAL], BLUE),
    Badge.FRIEND: (_friends, FELT[2]),
    Badge.HIDDEN_ACE: (_hidden_ace, NAVY),
    Badge.TEN_WINS: (_ten, NAVY),
    Badge.FULL_TABLE: (_full_table, NAVY),
    Badge.NEVER_BEHIND: (_flag, FELT[2]),
    Badge.DOUBLE_WAR: (_wars(2), WAR_FELT[2]),
    Badge.WEEK: (_week, BLUE),
    Badge.COMEBACK: (_comeback, NAVY),
    Badge.NO_ACES: (_no_aces, FELT[2]),
    Badge.EVERY_MODE: (_every_mode, NAVY),
    Badge.TRIPLE_WAR: (_wars(3), RED),
    Badge.NYX: (FACES[Level.HARD], NAVY),
}


@stocked(2 * len(Badge))
def medal_sprite(badge: Badge, held: bool, size: int) -> Sprite:
    """One that is still to be earned is only a shadow."""
    pen, (symbol, ground) = Pen.blank(42, 42, size / 40), _ART[badge]
    pen.disc(0, 0, 20, GOLD)
    pen.disc(0, 0, 17.8, ground)
    symbol(pen.at(0, 0, 0.64))
    return pen.sprite() if held else _shadow(pen)


@stocked(2 * len(Level))
def computer_sprite(level: Level, beaten: bool, size: int) -> Sprite:
    pen = Pen.blank(48, 48, size / 40)
    FACES[level](pen)
    return pen.sprite() if beaten else _shadow(pen)


def _shadow(pen: Pen) -> Sprite:
    """In the palette's greys alone, or the nearest colour would often be the felt's."""
    sprite = pen.sprite()
    greys = [index(INK)] * 40 + [index(SLATE)] * 130 + [index(_DIM)] * 86
    image = sprite.image.copy()
    image.frombytes(sprite.image.convert("L").point(greys).tobytes())
    return Sprite(image, sprite.mask)
