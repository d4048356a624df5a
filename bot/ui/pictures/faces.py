"""The computers' faces. Each is drawn 40 units across, about the pen's origin."""

from bot.engine.computer import Level
from bot.ui.pictures.palette import BRONZE, CREAM, FLAME, GOLD, GREY, INK, RED, STEEL, VIOLET
from bot.ui.pictures.pen import Pen, mirrored
from bot.ui.pictures.symbols import Symbol

_RIM = 1.4


def _chick(pen: Pen) -> None:
    for lean in (-5, 0, 5):
        pen.line([(0, -13), (lean, -21 + abs(lean) / 3)], 3, GOLD)
    pen.disc(0, 2, 17, GOLD, _RIM)
    for side in (-1, 1):
        pen.disc(side * 7.5, -2, 2.8, INK)
    pen.shape(mirrored([(0, 1), (5.5, 5), (0, 11)]), FLAME, _RIM / 2)


def _robot(pen: Pen) -> None:
    pen.line([(0, -10), (0, -17)], 2.5, GREY)
    pen.disc(0, -18, 3.4, RED)
    pen.box((-21, -2, 21, 9), 2, GREY)
    pen.box((-17, -11, 17, 19), 6, STEEL, _RIM)
    for side in (-1, 1):
        pen.disc(side * 7.5, 0, 4, INK)
    pen.box((-8, 9, 8, 13), 1.5, INK)


def _owl(pen: Pen) -> None:
    pen.shape(mirrored([(0, -12), (18, -20), (17, 0)]), VIOLET, _RIM)
    pen.disc(0, 2, 18, VIOLET)
    for side in (-1, 1):
        pen.disc(side * 8.5, 0, 8, CREAM)
        pen.disc(side * 7.5, 0.5, 4, INK)
        pen.line([(side * 1.5, -3.5), (side * 16, -9.5)], 3.5, VIOLET)
    pen.shape(mirrored([(0, 4), (3.6, 7), (0, 15)]), BRONZE)


FACES: dict[Level, Symbol] = {Level.EASY: _chick, Level.NORMAL: _robot, Level.HARD: _owl}
