"""A board's top three on a podium, and under it the page's biggest climb and fall."""

from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.ui.pictures import Scene, lettering, symbols
from bot.ui.pictures.canvas import WIDTH, Canvas, plate_sprite, text_width
from bot.ui.pictures.cloth import cloth
from bot.ui.pictures.palette import (
    BRONZE,
    FELT,
    GOLD,
    GREY,
    INK,
    PAPER,
    SEAT_COLOURS,
    SLATE,
    STEEL,
    Colour,
    index,
)
from bot.ui.pictures.pen import Pen, Sprite
from bot.ui.pictures.portraits import Face, draw_portrait
from bot.ui.pictures.stock import stocked
from bot.ui.pictures.symbols import symbol_sprite

_FLOOR, _STRIP, _EDGE = 366, 70, 20
_STEP, _PITCH = 218, 228  # A step's width, and from the middle of one to the next.
_COLUMNS = (0, -1, 1)
_TOPS = {1: 172, 2: 202, 3: 226}
_METALS = {1: GOLD, 2: STEEL, 3: BRONZE}
_UP, _DOWN = SEAT_COLOURS[3], SEAT_COLOURS[7]


class Placed(NamedTuple):
    rank: int
    name: str  # It is `drawable`.
    score: str
    face: Face
    climbed: int
    provisional: bool


@dataclass(frozen=True, slots=True)
class PodiumScene(Scene):
    podium: tuple[Placed, ...]  # Best first. The steps that are left over stand empty.
    movers: tuple[Placed, ...]

    sprites_only = True

    def draw(self) -> Canvas:
        canvas = Canvas(_stage(_FLOOR + (_STRIP if self.movers else 0) + _EDGE))
        for place, column in enumerate(_COLUMNS):
            player = self.podium[place] if place < len(self.podium) else None
            _draw_step(canvas, WIDTH // 2 + column * _PITCH, place + 1, player)
        width = (2 * _PITCH + _STEP - 10) // 2
        for number, player in enumerate(self.movers):
            middle = WIDTH // 2 + (2 * number + 1 - len(self.movers)) * (width + 10) // 2
            _draw_mover(canvas, middle - width // 2, width, player)
        return canvas


def _draw_step(canvas: Canvas, x: int, place: int, player: Placed | None) -> None:
    """Players who are level stand equally high."""
    rank = player.rank if player else place
    top, metal = _TOPS[rank], _METALS[rank] if player else SLATE
    canvas.stamp(_step(_FLOOR - top, metal), x, (top + _FLOOR) / 2)
    canvas.write(str(rank), x, top + 19, 30, INK if player else GREY, metal)
    size = 116 if rank == 1 else 100
    y = top - size // 2 - 5
    if player is None:
        draw_portrait(canvas, None, "?", (x, y + 12), size - 24, GREY)
        return
    draw_portrait(canvas, player.face, player.name, (x, y), size, metal)
    if rank == 1:
        canvas.stamp(symbol_sprite(symbols.crown, 58), x, y - size / 2 - 12)
    middle = (top + 38 + _FLOOR) / 2
    canvas.stamp(lettering.sprite(player.name, 30, _STEP - 20, PAPER), x, middle - 22)
    score = player.score + "?" * player.provisional
    fitting = min(36, int((_STEP - 24) / text_width(score, 1)))
    canvas.write(score, x, middle + 19, fitting, GOLD if rank == 1 else PAPER)
    if player.climbed:
        _draw_move(canvas, x + size / 2 + 14, y + size / 2 - 20, player.climbed)


def _draw_mover(canvas: Canvas, left: int, width: int, player: Placed) -> None:
    y, rank = _FLOOR + _STRIP // 2 + 6, f"#{player.rank}"
    canvas.stamp(plate_sprite(width, 58, 14, SLATE), left + width / 2, y)
    face = left + 44 + text_width(rank, 22)
    canvas.write(rank, left + 12 + text_width(rank, 22) / 2, y, 22, STEEL)
    draw_portrait(canvas, player.face, player.name, (face, y), 44, STEEL)
    move = _move_width(player.climbed)
    canvas.name(player.name, (face + 30, left + width - move - 12), y, 26, PAPER)
    _draw_move(canvas, left + width - move / 2 - 8, y, player.climbed)


def _draw_move(canvas: Canvas, x: float, y: float, climbed: int) -> None:
    width, colour = _move_width(climbed), _UP if climbed > 0 else _DOWN
    canvas.stamp(plate_sprite(width, 36, 18), x, y)
    canvas.stamp(_triangle(climbed > 0, colour), x - width / 2 + 19, y)
    canvas.write(str(abs(climbed)), x + 11, y, 24, colour)


def _move_width(climbed: int) -> int:
    return 44 + 14 * len(str(abs(climbed)))


@stocked(2)
def _stage(height: int) -> Image.Image:
    """The cloth, with rays from behind the winner."""
    image, x, y = cloth(height, height // 2, war=False).copy(), WIDTH // 2, 110
    rim, felt, light = map(index, FELT)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, WIDTH, height), felt)
    for ray in range(0, 360, 30):
        draw.pieslice((x - WIDTH, y - WIDTH, x + WIDTH, y + WIDTH), ray - 7.5, ray + 7.5, light)
    draw.rectangle((0, _FLOOR - 14, WIDTH, height), rim)
    draw.rounded_rectangle((-12, -12, WIDTH + 11, height + 11), 30, outline=rim, width=17)
    return image


@stocked(8)
def _step(height: int, metal: Colour) -> Sprite:
    pen, x, y = Pen.blank(_STEP + 4, height + 4), _STEP / 2, height / 2
    pen.box((-x, -y, x, y), 14, metal, 1.5)
    pen.box((3 - x, 38 - y, x - 3, y - 3), 11, INK)
    return pen.sprite()


@stocked(2)
def _triangle(up: bool, colour: Colour) -> Sprite:
    pen = Pen.blank(22, 22)
    pen.at(0, 0, turn=0 if up else 180).shape([(0, -9), (10, 8), (-10, 8)], colour)
    return pen.sprite()
