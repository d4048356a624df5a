"""Who sits in a seat, as a disc: their avatar, a computer's face, or else their initial."""

from io import BytesIO

from PIL import Image

from bot.engine.computer import Level
from bot.ui.pictures import lettering
from bot.ui.pictures.canvas import Canvas
from bot.ui.pictures.faces import FACES
from bot.ui.pictures.packing import stocked_packed
from bot.ui.pictures.palette import INK, PAPER, SLATE, Colour, photo_to_palette
from bot.ui.pictures.pen import Pen, Sprite
from bot.ui.pictures.stock import stocked
from bot.ui.pictures.symbols import symbol_sprite

Face = Level | bytes | None  # A computer's, an avatar, or none.

SIZE = 64
_BIGGEST_SIDE = 2_048
_SPRITES_KEPT = 256


def portrait_from(file: bytes) -> bytes:
    """What a scene holds of an avatar's file: a JPEG of about 3 kB. Raises ValueError."""
    try:
        with Image.open(BytesIO(file), formats=["PNG", "JPEG", "WEBP", "GIF"]) as image:
            if max(image.size) > _BIGGEST_SIDE:
                raise ValueError("too big")
            small = image.convert("RGBA").resize((SIZE, SIZE), Image.Resampling.LANCZOS)
    except (OSError, SyntaxError, Image.DecompressionBombError) as error:
        raise ValueError("not a picture") from error
    flat = Image.new("RGB", small.size, SLATE)
    flat.paste(small, mask=small)
    flat.save(kept := BytesIO(), "JPEG", quality=92, subsampling="4:4:4")
    return kept.getvalue()


def draw_portrait(
    canvas: Canvas, face: Face, name: str, at: tuple[float, float], size: int, ring: Colour
) -> None:
    canvas.stamp(_disc(size, ring), *at)
    inside = size - 2 * _ring_width(size)
    if isinstance(face, bytes):
        canvas.stamp(_avatar(face, inside), *at)
    elif isinstance(face, Level):
        canvas.stamp(symbol_sprite(FACES[face], inside * 5 // 6), *at)
    else:
        initial = lettering.sprite(lettering.initial(name), inside * 2 // 3, inside, PAPER, SLATE)
        canvas.stamp(initial, *at)


def _ring_width(size: int) -> int:
    return max(size // 16, 2)


@stocked(_SPRITES_KEPT)
def _disc(size: int, ring: Colour) -> Sprite:
    pen = Pen.blank(size + 4, size + 4)
    pen.disc(0, 0, size / 2, ring, 1.5)
    pen.disc(0, 0, size / 2 - _ring_width(size), SLATE)
    return pen.sprite()


@stocked(_SPRITES_KEPT)
def _round_mask(size: int) -> Image.Image:
    pen = Pen.blank(size, size)
    pen.disc(0, 0, size / 2, INK)
    return pen.sprite().mask


@stocked_packed
def _avatar(portrait: bytes, size: int) -> Sprite:
    mask = _round_mask(size)
    with Image.open(BytesIO(portrait), formats=["JPEG"]) as kept:
        photo = kept.resize(mask.size, Image.Resampling.LANCZOS)
    return Sprite(photo_to_palette(photo), mask)
