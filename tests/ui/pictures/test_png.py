"""Our own PNG writer."""

import random
import zlib
from io import BytesIO

import pytest
from PIL import Image

from bot.ui.pictures import palette, png


@pytest.mark.parametrize("compress", [png.compress, zlib.compress])
@pytest.mark.parametrize("size", [(1, 1), (7, 3), (720, 360)])
def test_a_png_is_read_back_as_it_was(size, compress, monkeypatch):
    monkeypatch.setattr(png, "compress", compress)
    colours = palette.every_colour()
    pixels = bytes(random.Random(0).choices(range(len(colours) // 3), k=size[0] * size[1]))
    file = png.encode(Image.frombytes("P", size, pixels), colours)
    Image.open(BytesIO(file)).verify()
    with Image.open(BytesIO(file)) as read:
        assert (read.size, read.tobytes(), bytes(read.getpalette())) == (size, pixels, colours)
