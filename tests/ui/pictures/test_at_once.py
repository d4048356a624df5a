"""The quick way to a picture: ready-made sprites, and our own PNG writer."""

import random
import zlib
from io import BytesIO

import pytest
from PIL import Image, ImageFont

from bot.engine.modes import Mode
from bot.engine.view import view
from bot.ui import pictures
from bot.ui.pictures import palette, png
from bot.ui.pictures.pen import Pen
from bot.ui.pictures.portraits import portrait_from
from tests.support.loopback.avatars import avatar
from tests.support.random_games import positions


@pytest.mark.parametrize("mode", [Mode.WILD, Mode.HIGH_STAKES, Mode.HAND, Mode.SPEED])
def test_the_event_loop_makes_no_sprite_and_gets_the_threads_picture(mode, monkeypatch):
    chance = random.Random(mode.value)
    for number, (state, _) in enumerate(positions(mode, chance, 2)):
        if number % 9:
            continue
        names = [f"{mode} {number} {seat}" for seat in range(len(state.seats))]
        scene = pictures.table_scene(view(state), names, {0: portrait_from(avatar(number))})
        drawn = None
        for _ in range(2):  # First with names and an avatar that it has never seen.
            with monkeypatch.context() as patch:
                patch.delattr(Pen, "blank")
                patch.delattr(ImageFont.FreeTypeFont, "getlength")
                assert pictures.draw_at_once(scene) == drawn
            drawn = pictures.draw(scene)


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
