"""A picture being put together from ready-made sprites, letter by letter and card by card."""

from PIL import Image

from bot.ui.pictures import lettering, png
from bot.ui.pictures.palette import INK, PAPER, Colour, every_colour, index
from bot.ui.pictures.pen import Pen, Sprite, font
from bot.ui.pictures.stock import stocked

Area = tuple[int, int, int, int]

WIDTH = 720  # Of every picture.

_TRACKING = 0.045  # Makes room for the stroke that emboldens each letter.
_MEASURED_AT = 100
_FAINTEST_INK = 24
_LETTERS_KEPT = 2048
_PLATES_KEPT = 128


class Canvas:
    def __init__(self, backdrop: Image.Image) -> None:
        self._image = backdrop.copy()

    @classmethod
    def inked(cls, height: int) -> "Canvas":
        return cls(Image.new("P", (WIDTH, height), index(INK)))

    def stamp(self, sprite: Sprite, x: float, y: float) -> None:
        """Centre a sprite on this point."""
        width, height = sprite.image.size
        corner = (round(x) - width // 2, round(y) - height // 2)
        self._image.paste(sprite.image, corner, sprite.mask)

    def lay(self, image: Image.Image, left: int, top: int) -> None:
        """Cover a rectangle with an image in the palette."""
        self._image.paste(image, (left, top))

    def fill(self, area: Area, colour: Colour) -> None:
        self._image.paste(index(colour), area)

    def write(
        self, text: str, x: float, y: float, size: int, colour: Colour = PAPER, ground: Colour = INK
    ) -> None:
        """Numbers and seats' letters, centred on this point, over a flat `ground`."""
        left = x - text_width(text, size) / 2
        for letter in text:
            advance = _advance(letter) * size
            self.stamp(_letter(letter, size, colour, ground), left + advance / 2, y)
            left += advance

    def name(
        self, name: str, between: tuple[float, float], y: float, size: int, colour: Colour
    ) -> float:
        """As much as fits, from the left. Returns where it ends."""
        left, right = between
        written = lettering.sprite(name, size, int(right - left), colour)
        self.stamp(written, left + written.image.width / 2, y)
        return left + written.image.width

    def tag(self, text: str, x: float, y: float, size: int, colour: Colour = PAPER) -> None:
        """A number on a dark plate of its own."""
        width, height = round(text_width(text, size) / 8) * 8 + size * 3 // 4, size + 6
        self.stamp(plate_sprite(width, height, height // 2), x, y)
        self.write(text, x, y, size, colour)

    def png(self) -> bytes:
        return png.encode(self._image, every_colour())


def text_width(text: str, size: int) -> float:
    return sum(map(_advance, text)) * size


@stocked(_PLATES_KEPT)
def plate_sprite(
    width: int, height: int, radius: int, border: Colour = INK, fill: Colour = INK
) -> Sprite:
    pen, x, y = Pen.blank(width, height), width / 2, height / 2
    pen.box((-x, -y, x, y), radius, border)
    pen.box((3 - x, 3 - y, x - 3, y - 3), radius - 3, fill)
    return pen.sprite(fill)


@stocked(_LETTERS_KEPT)
def _advance(letter: str) -> float:
    return float(font(_MEASURED_AT).getlength(letter)) / _MEASURED_AT + _TRACKING


@stocked(_LETTERS_KEPT)
def _letter(letter: str, size: int, colour: Colour, ground: Colour) -> Sprite:
    pen = Pen.blank((_advance(letter) + 0.2) * size, size * 1.3)
    pen.text(letter, 0, 0, size, colour)
    return pen.sprite(ground, _FAINTEST_INK)
