"""The four suit signs, each drawn 20 units high about the pen's origin."""

from bot.engine.cards import Card, suit_sign
from bot.ui.pictures.palette import INK, RED, Colour
from bot.ui.pictures.pen import Pen, curve, mirrored


def suit_colour(card: Card) -> Colour:
    return RED if suit_sign(card) in "♥♦" else INK


def draw_suit(pen: Pen, sign: str, colour: Colour) -> None:
    stem = mirrored(curve((0.6, 1), (0.8, 6), (2, 8.5), (4, 10)))
    match sign:
        case "♥":
            lobe = curve((0, -5), (2, -12), (10, -10.5), (9.6, -3.5))
            pen.shape(mirrored(lobe + curve((9.6, -3.5), (9.2, 2), (3, 5), (0, 10))), colour)
        case "♦":
            upper = curve((0, -10.5), (2, -7), (5, -3), (8.2, 0))
            pen.shape(mirrored(upper + [(x, -y) for x, y in reversed(upper)]), colour)
        case "♠":
            blade = curve((0, -10.5), (3, -6), (9.2, -3), (9.2, 2))
            pen.shape(mirrored(blade + curve((9.2, 2), (9.2, 7.5), (2, 8), (0, 2.5))), colour)
            pen.shape(stem, colour)
        case _:
            for x, y in ((0, -5.5), (-5.3, 2), (5.3, 2)):
                pen.disc(x, y, 4.6, colour)
            pen.disc(0, 0, 2.4, colour)
            pen.shape(stem, colour)
