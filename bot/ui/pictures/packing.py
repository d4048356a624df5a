"""Names' and avatars' sprites. There are thousands of them, so most are kept compressed."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar, cast

from PIL import Image

from bot.runtime.personal_caches import personal
from bot.ui.pictures.deflate import compress, decompress
from bot.ui.pictures.pen import Sprite
from bot.ui.pictures.stock import stocked

_Make = TypeVar("_Make", bound=Callable[..., Sprite])
_Packed = tuple[tuple[int, int], bytes, bytes]

PEOPLE_KEPT = 4_096  # More than sit at the tables that one process can serve.
_UNPACKED_KEPT = 256


def stocked_packed(make: _Make) -> _Make:
    """Like `stocked`. Unpacking is many times quicker than drawing, and needs no font."""

    @personal
    @stocked(PEOPLE_KEPT)
    def packed(*args: object) -> _Packed:
        image, mask = make(*args)
        return image.size, compress(image.tobytes(), 1), mask.tobytes()

    @personal
    @lru_cache(_UNPACKED_KEPT)
    def unpacked(*args: object) -> Sprite:
        size, pixels, mask = packed(*args)
        image = Image.frombytes("P", size, decompress(pixels))
        return Sprite(image, Image.frombytes("1", size, mask))

    return cast(_Make, unpacked)
