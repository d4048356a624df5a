"""More clicks than the bot can keep up with."""

import asyncio
import gc
from unittest.mock import Mock

import discord
import pytest

from bot.tables import presenter
from bot.tables.screens import illustration
from bot.ui.delivery import click_queue
from bot.ui.pictures import renderer
from tests.support import phases
from tests.tables.pictures.test_drawing_costs import counting


async def test_pictures_are_dropped_first_and_come_back(pictured, monkeypatch):
    await phases.flip(pictured)
    with monkeypatch.context() as patch:
        patch.setattr(renderer, "_TOO_MANY_CHANNELS", 0)
        patch.setattr(renderer, "_REST_SECONDS", 1e-6)
        await phases.nudge(pictured)
    assert (pictured.table.attachments, pictured.table.embeds[0].image.url) == ([], None)
    await pictured.click(pictured.alice, "Flip")
    assert pictured.table.attachments


class SlowPlaces(asyncio.Semaphore):
    """A turn always has to be waited for."""

    def locked(self):
        return True

    async def acquire(self):
        return await asyncio.sleep(0.01, True)


@pytest.mark.parametrize(("short", "calls"), [(True, ["POST"]), (False, ["POST", "PATCH"])])
async def test_a_click_beyond_capacity_counts_and_is_deferred_only_in_a_long_queue(
    club, monkeypatch, short, calls
):
    await phases.flip(club)
    queue = club.env.bot.get_cog("ClickRouter")._queue
    queue._places = SlowPlaces()
    monkeypatch.setattr(queue, "_is_short", lambda: short)
    mark = club.mark
    await phases.nudge(club)
    assert [call.method for call in club.calls_since(mark)] == calls
    assert club.match.game.rounds == 2


async def test_clicks_keep_their_order_and_those_who_would_wait_too_long_are_deferred_at_once(
    monkeypatch,
):
    now, served = [0.0], []
    monkeypatch.setattr(click_queue, "perf_counter", lambda: now[0])
    monkeypatch.setattr(click_queue, "_AT_ONCE", 1)
    queue = click_queue.ClickQueue()

    async def answer(reply):
        served.append(reply)
        now[0] += 0.35
        await asyncio.sleep(0)

    async def click(reply):
        await queue.in_turn(reply, lambda: answer(reply))

    for _ in range(10):
        await click(Mock())
    replies = [Mock() for _ in range(6)]
    await asyncio.gather(*map(click, replies))
    assert served[10:] == replies
    assert [reply.defer_now.called for reply in replies] == [False] * 4 + [True] * 2


async def test_up_to_eight_clicks_on_a_message_share_the_turn_of_the_first(monkeypatch):
    monkeypatch.setattr(click_queue, "_AT_ONCE", 1)
    queue, served = click_queue.ClickQueue(), []

    async def click(message):
        async def answer():
            served.append(message)
            await asyncio.sleep(0)

        await queue.in_turn(Mock(**{"interaction.message.id": message}), answer)

    for _ in range(2):  # The second time shows that each place came back, and no more.
        served.clear()
        await asyncio.gather(*map(click, "xab" + "a" * 9))
        assert "".join(served) == "x" + "a" * 8 + "b" + "aa"


async def test_deferred_clicks_at_one_table_all_count_and_are_shown_by_one_edit(club, monkeypatch):
    await club.duel("9S 2S KS", "8H 7H 5H", mode="classic")
    turn = asyncio.Event()

    async def in_turn(_, reply, answer):
        await reply.acknowledge()
        await club.env.external_wait(turn.wait(), reason="a long queue")
        await answer()

    monkeypatch.setattr(click_queue.ClickQueue, "in_turn", in_turn)
    mark = club.mark
    await club.both("Flip")
    turn.set()
    await club.env.settle()
    assert [call.method for call in club.calls_since(mark)] == ["POST", "POST", "PATCH"]
    assert club.match.game.rounds == 1
    assert "9♠" in club.text


async def test_the_collector_slows_down_while_clicks_wait_but_never_stops(monkeypatch):
    monkeypatch.setattr(click_queue, "_AT_ONCE", 0)
    usual, queue = gc.get_threshold(), click_queue.ClickQueue()
    waiting = [asyncio.create_task(queue.in_turn(Mock(), Mock())) for _ in range(2)]
    await asyncio.sleep(0)
    slowed = gc.isenabled() and gc.get_threshold() > usual
    for each in waiting:
        each.cancel()
    await asyncio.wait(waiting)
    assert slowed
    assert gc.get_threshold() == usual


async def test_a_picture_that_is_dropped_is_not_prepared(pictured, monkeypatch):
    await phases.flip(pictured)
    monkeypatch.setattr(renderer, "_TOO_MANY_CHANNELS", 0)
    scenes = counting(monkeypatch, illustration, "scene")
    await phases.nudge(pictured)
    assert (scenes, pictured.match.game.rounds) == ([], 2)


async def test_a_flip_makes_one_view_of_its_match(club, monkeypatch):
    await phases.flip(club)
    views = counting(monkeypatch, presenter, "view_of")
    await phases.nudge(club)
    assert len(views) == 1


async def test_a_flip_leaves_no_button_to_the_collector(club):
    def in_memory():
        return sum(type(each) is discord.ui.Button for each in gc.get_objects())

    await club.duel()
    await club.both("Flip")
    gc.collect()
    gc.disable()
    try:
        before = in_memory()
        await club.both("Flip")
        assert in_memory() <= before
    finally:
        gc.enable()


def test_a_pile_of_clicks_is_not_counted_again_for_each_of_them(monkeypatch):
    now, counted = [10.0], []
    monkeypatch.setattr(renderer, "perf_counter", lambda: now[0])
    drawer = renderer.Renderer(Mock(), lambda: counted.append(now[0]) or 5_000)
    assert all(drawer.overloaded() for _ in range(100))
    now[0] += 1
    assert drawer.overloaded()
    assert counted == [10, 11]
