"""More clicks than the bot can keep up with."""

import asyncio
from unittest.mock import Mock

from bot.ui.pictures import renderer
from tests.support import phases


async def test_pictures_are_dropped_first_and_come_back(pictured, monkeypatch):
    await phases.flip(pictured)
    with monkeypatch.context() as patch:
        patch.setattr(renderer, "_TOO_MANY_CHANNELS", 0)
        patch.setattr(renderer, "_REST_SECONDS", 1e-6)
        await phases.nudge(pictured)
    assert (pictured.table.attachments, pictured.table.embeds[0].image.url) == ([], None)
    await pictured.click(pictured.alice, "Flip")
    assert pictured.table.attachments


async def test_a_click_beyond_capacity_is_acknowledged_first_and_still_counts(club):
    await phases.flip(club)
    club.env.bot.get_cog("ClickRouter")._direct = asyncio.Semaphore(0)
    mark = club.mark
    await phases.nudge(club)
    assert [call.method for call in club.calls_since(mark)] == ["POST", "PATCH"]
    assert club.match.game.rounds == 2


def test_a_pile_of_clicks_is_not_counted_again_for_each_of_them(monkeypatch):
    now, counted = [10.0], []
    monkeypatch.setattr(renderer, "perf_counter", lambda: now[0])
    drawer = renderer.Renderer(Mock(), lambda: counted.append(now[0]) or 5_000)
    assert all(drawer.overloaded() for _ in range(100))
    now[0] += 1
    assert drawer.overloaded()
    assert counted == [10, 11]
