"""The jack, queen and king: half-length portraits 60 units wide and 120 high.

They differ in outline, not only in detail: a cap and plume, long hair, a tall crown and beard.
"""

from bot.engine.cards import JACK, QUEEN, Card, rank, suit_sign
from bot.ui.pictures.palette import (
    BLUE,
    BRONZE,
    BROWN,
    CREAM,
    FLAME,
    GOLD,
    INK,
    NAVY,
    PAPER,
    RED,
    SKIN,
    STEEL,
    Colour,
)
from bot.ui.pictures.pen import Pen, curve, mirrored
from bot.ui.pictures.suits import draw_suit, suit_colour

_RIM = 1.1


def draw_court(pen: Pen, card: Card) -> None:
    red = suit_colour(card) == RED
    robe, trim = (RED, NAVY) if red else (BLUE, RED)
    pen.box((-30, -60, 30, 60), 3, BRONZE)
    pen.box((-28.8, -58.8, 28.8, 58.8), 2, CREAM)
    if rank(card) == JACK:
        _jack(pen, robe, trim)
    elif rank(card) == QUEEN:
        _queen(pen, robe, FLAME if red else BROWN)
    else:
        _king(pen, robe, trim)
    pen.disc(0, 45, 10, PAPER, _RIM)
    draw_suit(pen.at(0, 45, 0.7), suit_sign(card), suit_colour(card))


def _king(pen: Pen, robe: Colour, trim: Colour) -> None:
    _shoulders(pen, robe, top=8)
    pen.shape(mirrored([(12, 8), (27, 17), (15, 38), (12, 58)]), PAPER, _RIM)
    pen.shape(mirrored([(10, 14), (6, 58)]), GOLD, _RIM)
    for side in (-1, 1):
        pen.disc(side * 20, 19, 1.5, INK)
        pen.disc(side * 15, 28, 1.5, INK)
    pen.box((-22, -24, 22, 8), 8, STEEL, _RIM)
    _face(pen, brows=STEEL)
    pen.shape(mirrored([(0, -1), *curve((16, -5), (21, 12), (10, 24), (0, 31))]), PAPER, _RIM)
    pen.oval((-4, 3, 4, 8), RED)
    whiskers = curve((0, -3), (6, -5), (9, 2), (14, 2)) + curve((14, 2), (9, 8), (3, 5), (0, 2))
    pen.shape(mirrored(whiskers), STEEL, _RIM * 0.7)
    pen.oval((-17, -47, 17, -24), trim, _RIM)
    pen.shape(mirrored([(0, -52), (9, -35), (23, -48), (19, -23)]), GOLD, _RIM)
    pen.box((-20, -28, 20, -21), 2, GOLD, _RIM)
    for x, y in ((-23, -49), (0, -53), (23, -49)):
        pen.disc(x, y, 3, GOLD, _RIM)
    pen.disc(0, -35, 3, RED)


def _queen(pen: Pen, robe: Colour, hair: Colour) -> None:
    crown_of_head = curve((0, -34), (18, -34), (23, -20), (22, -6))
    pen.shape(mirrored(crown_of_head + curve((22, -6), (22, 6), (32, 16), (24, 32))), hair, _RIM)
    _shoulders(pen, robe, top=17)
    neckline = curve((15, 19), (13, 27), (6, 30), (0, 31))
    pen.line(neckline + [(-x, y) for x, y in reversed(neckline)], 6, GOLD)
    pen.shape(mirrored([(5, 4), (6, 15), *neckline]), SKIN, _RIM)
    for x, y in ((-7, 18), (-4, 21), (0, 22.5), (4, 21), (7, 18)):
        pen.disc(x, y, 1.6, PAPER, 0.6)
    _face(pen, brows=hair)
    fringe = curve((17, -8), (14, -18), (5, -18), (0, -25))
    pen.shape(mirrored([(0, -31), (12, -28), (18, -20), *fringe]), hair)
    pen.shape(mirrored([(0, 2), (2, 0.8), (5, 2.6), (2.5, 5.4), (0, 5.8)]), RED)
    for side in (-1, 1):
        pen.line([(side * 7, -10), (side * 11, -12)], 1.2, INK)
        pen.disc(side * 16.5, 3, 2.4, GOLD, 0.7)
    tiara = [(0, -47), (4, -38), (9, -44), (11, -36), (17, -39), (14, -28), (0, -31)]
    pen.shape(mirrored(tiara), GOLD, _RIM)
    for x, y in ((-17, -40), (-9, -45), (0, -49), (9, -45), (17, -40)):
        pen.disc(x, y, 2.2, PAPER, 0.8)


def _jack(pen: Pen, robe: Colour, trim: Colour) -> None:
    _shoulders(pen, robe, top=14)
    pen.shape([(-22, 22), (-14, 17), (27, 50), (27, 58), (22, 58)], GOLD, _RIM)
    pen.box((-21, -24, 21, 6), 7, GOLD, _RIM)
    pen.shape(mirrored([(8, 7), (19, 15), (9, 26), (0, 18)]), PAPER, _RIM)
    _face(pen, brows=BROWN)
    pen.line(curve((-4.5, 2.5), (-2, 5), (3, 5), (5.5, 1.5)), 1.3, INK)
    vane = curve((2, -30), (0, -48), (12, -56), (26, -55))
    pen.shape(vane + curve((26, -55), (24, -42), (16, -34), (2, -30)), PAPER, _RIM)
    pen.line(curve((4, -32), (8, -42), (14, -48), (20, -51)), 0.9, INK)
    cap = curve((-19, -19), (-36, -28), (-12, -47), (12, -37))
    pen.shape(cap + curve((12, -37), (22, -33), (24, -28), (19, -23)), robe, _RIM)
    pen.shape([(-19, -23), (19, -28), (20, -22), (-18, -17)], trim, _RIM)
    pen.disc(8, -28, 3.4, GOLD, _RIM)


def _shoulders(pen: Pen, robe: Colour, top: float) -> None:
    slope = curve((6, top), (20, top + 1), (28, top + 6), (28, top + 20))
    pen.shape(mirrored([*slope, (28, 58)]), robe, _RIM)


def _face(pen: Pen, brows: Colour) -> None:
    pen.oval((-15, -28, 15, 11), SKIN, _RIM)
    for side in (-1, 1):
        pen.disc(side * 6.5, -9.5, 2, INK)
        pen.line([(side * 4, -14.5), (side * 10, -15)], 1.6, brows)
    pen.line([(0.5, -7), (-1.2, -2.5), (1, -2)], 1, BRONZE)
