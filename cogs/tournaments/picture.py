"""A tournament's bracket. A phone has room for three columns of names, and no more.

So it is a tree from the quarter-finals on, and before them the pairings of the round being played.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.ui.pictures import Scene, symbols
from bot.ui.pictures.canvas import WIDTH, Canvas, plate_sprite
from bot.ui.pictures.cloth import cloth
from bot.ui.pictures.names import drawable
from bot.ui.pictures.palette import FLAME, GOLD, GREY, PAPER, SLATE
from bot.ui.pictures.portraits import Face, draw_portrait
from bot.ui.pictures.symbols import symbol_sprite

_TREE_FROM = 4  # Pairings in a round.
_EDGE, _TREE_GAP, _GRID_GAP = 16, 24, 8
_TROPHY = 76


class Side(NamedTuple):
    """A player in a pairing."""

    name: str
    seed: int
    won: bool
    out: bool
    face: Face


Pair = tuple[Side | None, Side | None]  # None is a bye, or a place that is still to be won.


@dataclass(frozen=True, slots=True)
class BracketScene(Scene):
    rounds: tuple[tuple[Pair, ...], ...]  # One round of many pairings, or the last few as a tree.

    sprites_only = True

    def draw(self) -> Canvas:
        return _draw_tree(self) if len(self.rounds) > 1 else _draw_grid(self.rounds[0])


def side(name: str, seed: int, won: bool, out: bool, face: Face) -> Side:
    return Side(drawable(name) or f"#{seed}", seed, won, out, face)


def bracket_scene(rounds: Sequence[Sequence[Pair]]) -> BracketScene:
    for round in rounds:
        undecided = any(not any(side and side.won for side in pair) for pair in round)
        if len(round) > _TREE_FROM and undecided:
            return BracketScene((tuple(pair for pair in round if all(pair)),))
    return BracketScene(tuple(tuple(round) for round in rounds if len(round) <= _TREE_FROM))


def _draw_grid(pairs: Sequence[Pair]) -> Canvas:
    columns = 3 if len(pairs) > 8 else min(len(pairs), 2) or 1
    size, rows = 23 if columns == 3 else 29, -(-len(pairs) // columns)
    across, down = (WIDTH - 2 * _EDGE + _GRID_GAP) // columns, _height(size) + _GRID_GAP
    height = 2 * _EDGE + rows * down - _GRID_GAP
    canvas = Canvas(cloth(height, height // 2, war=False))
    for number, pair in enumerate(pairs):
        row, column = divmod(number, columns)
        y = _EDGE + row * down + _height(size) // 2
        _draw_pair(canvas, pair, _EDGE + column * across, y, across - _GRID_GAP, size)
    return canvas


def _draw_tree(scene: BracketScene) -> Canvas:
    size = 25 if len(scene.rounds) > 2 else 32
    across = (WIDTH - 2 * _EDGE + _TREE_GAP) // len(scene.rounds)
    width, inner = across - _TREE_GAP, max(len(scene.rounds[0]) * (_height(size) + 14), 280)
    canvas = Canvas(cloth(inner + 2 * _EDGE, inner // 2 + _EDGE, war=False))
    for column, round in enumerate(scene.rounds):
        left, pitch = _EDGE + column * across, inner // len(round)
        for row, pair in enumerate(round):
            y = _EDGE + row * pitch + pitch // 2
            if len(round) > 1:
                joint, meets = left + width + _TREE_GAP // 2, y + (-1) ** row * (pitch // 2)
                canvas.fill((left + width, y - 2, joint + 2, y + 2), PAPER)
                canvas.fill((joint - 2, min(y, meets), joint + 2, max(y, meets)), PAPER)
                canvas.fill((joint, meets - 2, left + across, meets + 2), PAPER)
            _draw_pair(canvas, pair, left, y, width, size)
    above = y - _height(size) // 2 - _TROPHY * 0.6
    canvas.stamp(symbol_sprite(symbols.trophy, _TROPHY), left + width / 2, above)
    return canvas


def _height(size: int) -> int:
    return 2 * (size + 9) + 6


def _draw_pair(canvas: Canvas, pair: Pair, left: int, y: int, width: int, size: int) -> None:
    being_played = all(side and not (side.won or side.out) for side in pair)
    plate = plate_sprite(width, _height(size), 12, FLAME if being_played else SLATE)
    canvas.stamp(plate, left + width / 2, y)
    for half, side in zip((-1, 1), pair, strict=True):
        line = y + half * (size + 8) / 2
        if side is None:
            canvas.fill((left + 16, round(line) - 1, left + 40, round(line) + 2), SLATE)
            continue
        colour = GOLD if side.won else GREY if side.out else PAPER
        canvas.write(str(side.seed), left + 6 + size * 0.55, line, size * 2 // 3, GREY)
        draw_portrait(canvas, side.face, side.name, (left + 8 + size * 1.7, line), size + 4, colour)
        start = left + 14 + size * 2.25
        end = canvas.name(side.name, (start, left + width - 8), line, size, colour)
        if side.out:
            canvas.fill((round(start), round(line), round(end), round(line) + 2), GREY)
