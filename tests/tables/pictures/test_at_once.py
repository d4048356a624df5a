"""The quick way to a picture: ready-made sprites."""

import random

import pytest
from PIL import ImageFont

from bot.engine.modes import Mode
from bot.engine.view import view
from bot.tables.pictures.table import table_scene
from bot.ui import pictures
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
        scene = table_scene(view(state), names, {0: portrait_from(avatar(number))})
        drawn = None
        for _ in range(2):  # First with names and an avatar that it has never seen.
            with monkeypatch.context() as patch:
                patch.delattr(Pen, "blank")
                patch.delattr(ImageFont.FreeTypeFont, "getlength")
                assert pictures.draw_at_once(scene) == drawn
            drawn = pictures.draw(scene)
