"""Avatars: fetched once, never waited for, and forgotten with their owner."""

import asyncio
import io
from types import SimpleNamespace

import pytest
from PIL import Image

from bot.ui.delivery import avatars
from tests.support.knockout import Knockout

MAGENTA = (252, 0, 252)


@pytest.fixture
def cdn(pictured, monkeypatch):
    """Discord's picture server, which holds a magenta avatar for Alice."""
    Image.new("RGB", (128, 128), MAGENTA).save(file := io.BytesIO(), "PNG")
    cdn = SimpleNamespace(asked=[], file=file.getvalue())
    files, others = pictured.env.backend.cdn, pictured.env.backend.cdn.get

    def get(url):
        if "/avatars/" not in url:
            return others(url)
        cdn.asked.append(url)
        return cdn.file

    monkeypatch.setattr(files, "get", get)
    pictured.env.backend.get_user(pictured.alice.id).avatar = "a" * 32
    return cdn


def shows_avatar(club, message=None):
    (upload,) = (message or club.table).attachments
    picture = Image.open(io.BytesIO(club.env.backend.cdn.get(upload.url))).convert("RGB")
    return MAGENTA in {colour for _, colour in picture.getcolors(256)}


async def test_it_is_fetched_once_for_the_table_the_chart_and_the_next_match(pictured, cdn):
    club = pictured
    await club.duel(rounds=5)
    await club.both("Flip")
    assert shows_avatar(club)
    await club.both("Play to the end")
    assert shows_avatar(club)
    await club.solo()
    assert shows_avatar(club)
    assert len(cdn.asked) == 1


async def test_the_bracket_shows_it(pictured, cdn):
    knockout = await Knockout(pictured, 3).start()
    await knockout.play_out()
    assert shows_avatar(pictured, knockout.message)


async def test_a_new_avatar_is_noticed_and_forget_me_drops_it(pictured, cdn):
    club = pictured
    await club.solo(mode="classic")
    club.env.backend.get_user(club.alice.id).avatar = "b" * 32
    for _ in range(2):
        await club.click(club.alice, "Flip")
    assert len(set(cdn.asked)) == len(cdn.asked) == 2
    await club.confirm(club.alice, "forget-me")
    await club.solo()
    assert len(cdn.asked) == 3


@pytest.mark.parametrize("file", [None, b"", b"<html>", b"\x89PNG\r\n\x1a\n cut off"])
async def test_one_that_cannot_be_had_leaves_the_initial_and_is_not_asked_for_again(
    pictured, cdn, file
):
    cdn.file = file
    await pictured.solo(mode="classic")
    for _ in range(3):
        await pictured.click(pictured.alice, "Flip")
    assert (shows_avatar(pictured), len(cdn.asked)) == (False, 1)


async def test_no_click_waits_for_it_and_only_so_many_are_sent_for(pictured, cdn, monkeypatch):
    club, sent_for = pictured, []

    async def never_arrives(self, asset):
        sent_for.append(asset.url)
        await asyncio.sleep(3_600)

    monkeypatch.setattr(avatars.Avatars, "_fetch", never_arrives)
    monkeypatch.setattr(avatars, "_MOST_WAITING", 1)
    club.env.backend.get_user(club.bob.id).avatar = "b" * 32
    await club.duel(mode="classic")
    await club.both("Flip", times=2)
    assert (club.round, shows_avatar(club), len(sent_for)) == (2, False, 1)


async def test_a_server_without_pictures_fetches_none(pictured, cdn):
    await pictured.slash(pictured.admin, "war-admin settings", pictures=False)
    await pictured.solo()
    await pictured.click(pictured.alice, "Flip")
    assert cdn.asked == []
