"""Draw a sprite once, oversized and in full colour, then shrink it into the palette."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import ceil, cos, radians, sin
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot.ui.pictures.palette import INK, Colour, to_palette

XY = tuple[float, float]
Box = tuple[float, float, float, float]
Font = ImageFont.FreeTypeFont | ImageFont.ImageFont

OVERSIZE = 3
_PAGE_OVERSIZE = 2
CAP_HEIGHT = 0.7  # Of the font's size.
_BOLDNESS = 0.032  # The built-in font has one weight; a stroke makes it bold.
_SOLID_FROM = 96  # Palette pixels are in or out; fainter ones than this are left out.


class Sprite(NamedTuple):
    image: Image.Image
    mask: Image.Image


@lru_cache(maxsize=64)
def font(size: int) -> Font:
    return ImageFont.load_default(size)


@dataclass(frozen=True, slots=True)
class Pen:
    """Draws in its own units, about an origin that starts in the middle of the sheet."""

    sheet: Image.Image
    origin: XY
    scale: float
    turn: float = 0  # Degrees clockwise. Boxes and ovals follow half turns only.

    @classmethod
    def blank(cls, width: float, height: float, unit: float = 1) -> "Pen":
        """A clear sheet of this many units, each `unit` pixels in the finished sprite."""
        across, down = (ceil(side * unit / 2) * 2 * OVERSIZE for side in (width, height))
        return cls(Image.new("RGBA", (across, down)), (across / 2, down / 2), unit * OVERSIZE)

    @classmethod
    def page(cls, width: int, height: int) -> "Pen":
        """Part of one picture, on ink. It is not reused, so it is opaque and less oversized."""
        across, down = width * _PAGE_OVERSIZE, height * _PAGE_OVERSIZE
        return cls(Image.new("RGB", (across, down), INK), (across / 2, down / 2), _PAGE_OVERSIZE)

    def printed(self) -> Image.Image:
        """A page at its true size, in the palette."""
        return to_palette(self.sheet.reduce(_PAGE_OVERSIZE))

    def at(self, x: float, y: float, scale: float = 1, turn: float = 0) -> "Pen":
        return replace(self, origin=self._xy(x, y), scale=self.scale * scale, turn=self.turn + turn)

    def box(self, box: Box, radius: float, fill: Colour, rim: float = 0) -> None:
        for grow, colour in _coats(fill, rim):
            corner = (radius + grow) * self.scale
            self._draw().rounded_rectangle(self._box(box, grow), corner, colour)

    def oval(self, box: Box, fill: Colour, rim: float = 0) -> None:
        for grow, colour in _coats(fill, rim):
            self._draw().ellipse(self._box(box, grow), colour)

    def disc(self, x: float, y: float, radius: float, fill: Colour, rim: float = 0) -> None:
        centre = self.at(x, y, turn=-self.turn)
        centre.oval((-radius, -radius, radius, radius), fill, rim)

    def shape(self, points: Sequence[XY], fill: Colour, rim: float = 0) -> None:
        if rim:
            self.line([*points, points[0]], 2 * rim, INK)
        self._draw().polygon(self._path(points), fill)

    def line(self, points: Sequence[XY], width: float, fill: Colour) -> None:
        draw, pixels, path = self._draw(), width * self.scale, self._path(points)
        draw.line(path, fill, round(pixels))
        radius = max(pixels - 1, 1) / 2
        for x, y in path:
            draw.ellipse((x - radius, y - radius, x + radius, y + radius), fill)

    def text(self, text: str, x: float, y: float, size: float, fill: Colour) -> None:
        """Upright and bold, with its capitals centred on this point."""
        pixels = round(size * self.scale)
        across, down = self._xy(x, y)
        baseline = (across, down + pixels * CAP_HEIGHT / 2)
        stroke = round(pixels * _BOLDNESS)
        self._draw().text(baseline, text, fill, font(pixels), "ms", stroke_width=stroke)

    def lay(self, other: "Pen", x: float, y: float, turn: float = 0, squeeze: float = 1) -> None:
        """Put another pen's sheet on this one, turned clockwise or made narrower."""
        sheet = other.sheet.resize((round(other.sheet.width * squeeze), other.sheet.height))
        sheet = sheet.rotate(-turn, Image.Resampling.BILINEAR, expand=True)
        across, down = self._xy(x, y)
        corner = (round(across - sheet.width / 2), round(down - sheet.height / 2))
        self.sheet.alpha_composite(sheet, corner)

    def sprite(self, ground: Colour = INK, solid_from: int = _SOLID_FROM) -> Sprite:
        """Edges fade into `ground`. Art has a rim of ink, so that it sits on any cloth."""
        small = self.sheet.reduce(OVERSIZE)
        flat = Image.new("RGB", small.size, ground)
        flat.paste(small, mask=small)
        mask = small.getchannel("A").point([0] * solid_from + [255] * (256 - solid_from), "1")
        return Sprite(to_palette(flat), mask)

    def _draw(self) -> ImageDraw.ImageDraw:
        return ImageDraw.Draw(self.sheet)

    def _xy(self, x: float, y: float) -> XY:
        return self._path([(x, y)])[0]

    def _path(self, points: Sequence[XY]) -> list[XY]:
        along, across = cos(radians(self.turn)) * self.scale, sin(radians(self.turn)) * self.scale
        left, top = self.origin
        return [(left + x * along - y * across, top + x * across + y * along) for x, y in points]

    def _box(self, box: Box, grow: float) -> Box:
        x0, y0 = self._xy(box[0] - grow, box[1] - grow)
        x1, y1 = self._xy(box[2] + grow, box[3] + grow)
        left, right = sorted((round(x0), round(x1)))
        top, bottom = sorted((round(y0), round(y1)))
        return left, top, max(left, right - 1), max(top, bottom - 1)


def _coats(fill: Colour, rim: float) -> list[tuple[float, Colour]]:
    return [(rim, INK), (0, fill)] if rim else [(0, fill)]


def mirrored(right_half: Sequence[XY]) -> list[XY]:
    """A symmetrical outline, from its right half listed top to bottom."""
    return [*right_half, *[(-x, y) for x, y in reversed(right_half)]]


def curve(start: XY, pull: XY, other_pull: XY, end: XY, steps: int = 12) -> list[XY]:
    """Points along a cubic Bézier curve."""

    def along(t: float, axis: int) -> float:
        u = 1 - t
        near = u**3 * start[axis] + 3 * u * u * t * pull[axis]
        return near + 3 * u * t * t * other_pull[axis] + t**3 * end[axis]

    return [(along(step / steps, 0), along(step / steps, 1)) for step in range(steps + 1)]
