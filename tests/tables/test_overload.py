"""More clicks than the bot can keep up with."""

import asyncio
import math
from unittest.mock import Mock

import pytest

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


@pytest.mark.parametrize(("seconds", "calls"), [(1, ["POST"]), (2, ["POST", "PATCH"])])
async def test_a_click_beyond_capacity_counts_and_is_acknowledged_first_only_if_it_waits_long(
    club, seconds, calls
):
    class Full(asyncio.Semaphore):
        async def acquire(self):
            await asyncio.sleep(seconds)

    await phases.flip(club)
    club.env.bot.get_cog("ClickRouter")._at_once = Full(0)
    mark = club.mark
    await club.bob.click(club.table, label="Flip")
    await club.wait(2.5)
    assert [call.method for call in club.calls_since(mark)] == calls
    assert club.match.game.rounds == 2


async def test_a_click_behind_a_long_queue_is_acknowledged_at_once(club):
    await phases.flip(club)
    club.env.bot.get_cog("ClickRouter")._waiting_since.append(-math.inf)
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
