"""No name or avatar stays in a cache after /forget-me, or for more than a day."""

import asyncio

import pytest

from bot.runtime import personal_caches
from bot.runtime.calendar import DAY
from bot.ui.delivery import avatars
from bot.ui.pictures import lettering, portraits
from bot.ui.pictures.palette import PAPER
from bot.ui.pictures.stock import NotInStock, stock_only
from tests.tables.test_avatars import cdn  # noqa: F401


@pytest.mark.parametrize("asked", [True, False])
async def test_what_was_drawn_of_someone_goes(pictured, cdn, asked):  # noqa: F811
    club, face = pictured, portraits.portrait_from(cdn.file)
    drawings = [
        lambda: lettering.sprite("Alice", 20, 90, PAPER),
        lambda: portraits._avatar(face, 9),
    ]
    await club.beat(club.alice, club.bob)
    for draw in drawings:
        draw()
    if asked:
        await club.confirm(club.alice, "forget-me")
    await club.wait(61 if asked else DAY + 1)
    assert not any(cache.cache_info().currsize for cache in personal_caches._caches)
    for draw in drawings:
        with stock_only(), pytest.raises(NotInStock):
            draw()


async def test_an_earlier_avatar_goes_too(pictured, cdn):  # noqa: F811
    club = pictured
    await club.solo(mode="classic")
    club.env.backend.get_user(club.alice.id).avatar = "b" * 32
    await club.click(club.alice, "Flip")
    kept = club.env.bot.core.avatars._portraits
    assert len(kept) == 2
    await club.confirm(club.alice, "forget-me")
    assert not kept


async def test_an_avatar_that_is_on_its_way_is_not_kept(pictured, cdn, monkeypatch):  # noqa: F811
    club, fetch = pictured, avatars.Avatars._fetch

    async def slowly(self, asset):
        await asyncio.sleep(3_600)
        await fetch(self, asset)

    monkeypatch.setattr(avatars.Avatars, "_fetch", slowly)
    await club.solo(mode="classic")
    theirs = club.env.bot.core.avatars
    assert theirs._waiting
    await club.confirm(club.alice, "forget-me")
    await club.wait(3_601)
    assert [*theirs._portraits, *theirs._waiting] == []
