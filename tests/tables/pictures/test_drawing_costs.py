"""What makes pictures slow is counted here: fetches, sprites made, and pixels smoothed."""

import asyncio
import random
from types import SimpleNamespace

import pytest
from PIL import Image, ImageFont

from bot.engine.tally import Point
from bot.tables.pictures.chart import ChartScene
from bot.tables.pictures.position import Player
from bot.ui import pictures
from bot.ui.delivery.avatars import Avatars
from bot.ui.pictures import fonts, lettering
from bot.ui.pictures.canvas import Canvas
from bot.ui.pictures.palette import GOLD, PAPER
from bot.ui.pictures.pen import Pen
from bot.ui.pictures.portraits import draw_portrait, portrait_from
from bot.ui.pictures.stock import stock_only
from cogs.report.picture import Bars, WeeksScene
from cogs.tournaments.picture import bracket_scene, side
from tests.support.loopback.avatars import avatar

AT_900_TABLES = 1_800


def counting(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *a, **k: calls.append(a) or real(*a, **k))
    return calls


async def test_no_avatar_is_fetched_twice_at_900_tables():
    fetched, fetches, file = [], [], avatar(1)

    def user(number):
        async def read():
            fetched.append(number)
            return file

        asset = SimpleNamespace(url=str(number), replace=lambda **_: asset, read=read)
        return SimpleNamespace(id=number, avatar=asset)

    avatars = Avatars(SimpleNamespace(start=fetches.append), wanted=True)
    for number in [*range(AT_900_TABLES)] * 2:
        avatars.see(1, user(number))
        avatars.of(1, [number])
        await asyncio.gather(*fetches)
        fetches.clear()
    assert len(fetched) == AT_900_TABLES


def test_no_name_or_avatar_is_drawn_twice_at_900_tables():
    portrait = portrait_from(avatar(1))
    assert len(portrait) < 5_000

    def everyone():
        canvas = Canvas.inked(40)
        for number in range(AT_900_TABLES):
            face = portrait + str(number).encode()  # A JPEG's reader stops at its end.
            draw_portrait(canvas, face, "", (number % 700, 20), 16, GOLD)
            canvas.name(str(number), (number % 600, 700), 20, 12, PAPER)
        return canvas.png()

    first = everyone()
    with stock_only():
        assert everyone() == first


@pytest.mark.parametrize(
    "scene",
    [
        bracket_scene([[(side("Ute", 1, True, False, None), side("Io", 2, False, True, None))]]),
        WeeksScene((Bars("Matches", GOLD, (3, 0, 12)),), ("1 May", "8 May", "15 May")),
    ],
)
def test_a_bracket_and_a_report_are_put_together_from_sprites(scene, monkeypatch):
    drawn = pictures.draw(scene)
    monkeypatch.delattr(Image.Image, "quantize")
    assert pictures.draw_at_once(scene) == drawn


def test_a_chart_smooths_only_its_plot_however_many_play(monkeypatch):
    pages = counting(monkeypatch, Pen, "page")
    for seats in (2, 8):
        players = tuple(Player(seat, "Io", 6, False, seat == 0) for seat in range(seats))
        pictures.draw(ChartScene(players, (Point(0, (6,) * seats, 0), Point(1, (6,) * seats, 0))))
    assert pages == [(638, 240), (638, 160)]  # A crowd's plot is lower.


def test_a_long_name_is_not_measured_once_for_each_letter_that_is_cut(monkeypatch):
    name = "".join(random.Random(7).choices("WMQ", k=32))
    measured = counting(monkeypatch, ImageFont.FreeTypeFont, "getlength")
    assert lettering.sprite(name, 28, 90, PAPER).image.width <= 92
    assert len(measured) <= 10


def test_letters_are_not_drawn_just_to_see_that_a_font_has_them(monkeypatch):
    drawn = counting(monkeypatch, ImageFont.FreeTypeFont, "getmask")
    assert fonts.has(fonts.packaged(), "ЩЮΨω")
    assert not drawn
