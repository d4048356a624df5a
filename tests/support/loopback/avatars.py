"""An avatar for any member. It is grainy, as a photograph is, which costs a picture most."""

import random
from io import BytesIO

from PIL import Image

_SIDE, _PATCHES = 64, 12


def avatar(user_id: int) -> bytes:
    pixels = random.Random(user_id).randbytes(3 * _PATCHES**2)
    patches = Image.frombytes("RGB", (_PATCHES, _PATCHES), pixels)
    file = BytesIO()
    patches.resize((_SIDE, _SIDE), Image.Resampling.BICUBIC).save(file, "PNG")
    return file.getvalue()
