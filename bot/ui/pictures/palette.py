"""The one palette of every picture: a few flat colours, and the blends that smooth their edges."""

from functools import cache
from itertools import product

from PIL import Image

Colour = tuple[int, int, int]

# Channels are multiples of four, the grid on which Pillow looks for the nearest colour.
INK = (16, 20, 28)
SLATE = (48, 56, 72)
GREY = (136, 144, 160)
STEEL = (204, 212, 224)
PAPER = (252, 252, 244)
CREAM = (252, 236, 196)
RED = (212, 28, 48)
BLUE = (44, 92, 188)
NAVY = (28, 52, 120)
GOLD = (252, 200, 52)
BRONZE = (188, 124, 28)
BROWN = (116, 64, 32)
SKIN = (252, 208, 168)
FLAME = (252, 112, 56)
VIOLET = (124, 60, 212)

# The cloth from its rim to its middle.
FELT = ((8, 56, 48), (12, 84, 68), (16, 100, 80))
WAR_FELT = ((64, 12, 28), (104, 20, 36), (128, 28, 44))

SEAT_COLOURS = (
    (88, 176, 252),
    (252, 152, 72),
    (244, 128, 196),
    (164, 220, 84),
    (176, 148, 252),
    (64, 220, 204),
    (228, 204, 156),
    (252, 108, 108),
)

_BLEND_STEPS = 4
_FINE, _COARSE = (0, 64, 128, 192, 252), (0, 84, 168, 252)  # The eye is least keen on blue.


@cache
def _colours() -> list[Colour]:
    art = (GREY, STEEL, PAPER, CREAM, RED, BLUE, NAVY, GOLD, BRONZE, BROWN, SKIN, FLAME, VIOLET)
    edges = [
        *[(INK, colour) for colour in (*art, *SEAT_COLOURS)],
        *[(PAPER, colour) for colour in (RED, BLUE, NAVY, GOLD, VIOLET)],
        *[(GOLD, colour) for colour in (RED, NAVY, VIOLET)],
        *[(SLATE, colour) for colour in SEAT_COLOURS],
        (NAVY, BLUE),
    ]
    blends = [_blend(*edge, step) for edge in edges for step in range(1, _BLEND_STEPS)]
    return list(dict.fromkeys([INK, SLATE, *art, *FELT, *WAR_FELT, *SEAT_COLOURS, *blends]))


def _blend(start: Colour, end: Colour, step: int) -> Colour:
    red, green, blue = (
        (a + (b - a) * step // _BLEND_STEPS) & ~3 for a, b in zip(start, end, strict=True)
    )
    return red, green, blue


@cache
def index(colour: Colour) -> int:
    return _colours().index(colour)


@cache
def _swatch(for_photos: bool) -> Image.Image:
    """Avatars and emoji get a spread of other colours too, after the art's own."""
    spread = list(product(_FINE, _FINE, _COARSE)) if for_photos else []
    swatch = Image.new("P", (1, 1))
    swatch.putpalette([channel for colour in [*_colours(), *spread] for channel in colour])
    return swatch


@cache
def every_colour() -> bytes:
    return bytes(_swatch(True).getpalette() or ())


def to_palette(image: Image.Image) -> Image.Image:
    """An RGB image in the nearest colours of the palette. Dithering would bloat the PNG."""
    return image.quantize(palette=_swatch(False), dither=Image.Dither.NONE)


def photo_to_palette(image: Image.Image, dither: bool = True) -> Image.Image:
    how = Image.Dither.FLOYDSTEINBERG if dither else Image.Dither.NONE
    return image.quantize(palette=_swatch(True), dither=how)
