"""Calls are held to a number a second."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.ui.delivery.pacer import IN_BACKGROUND, Pacer
from tests.support.still_clock import StillClock


@pytest.fixture
async def time(monkeypatch):
    """The pacer's and the event loop's. It moves on by a hundredth at each turn of the loop."""
    clock, loop = StillClock(), asyncio.get_running_loop()
    monkeypatch.setattr("bot.ui.delivery.pacer.time", clock)
    monkeypatch.setattr(loop, "time", clock.time)

    async def tick():
        while True:
            clock.now += 0.01
            await asyncio.sleep(0)

    ticking = asyncio.create_task(tick())
    yield clock
    ticking.cancel()


async def test_a_place_is_free_a_second_after_its_call_ends_and_the_last_go_last(time):
    pacer, began = Pacer(2), {}

    async def call(name, last=False):
        async with pacer.turn(last=last):
            began[name] = time.monotonic()
            await asyncio.sleep(0.2)

    waiting = [asyncio.create_task(call(name, last=True)) for name in ("a", "b", "c", "gone")]
    await asyncio.sleep(0)
    waiting.pop().cancel()
    await asyncio.gather(call("urgent"), *waiting)

    assert list(began) == ["a", "b", "urgent", "c"]
    assert began["urgent"] - began["a"] >= 1.19


async def test_a_call_that_is_kept_waiting_gives_up_its_place(time):
    pacer = Pacer(1)

    async with pacer.turn():
        began = time.monotonic()
        async with asyncio.timeout(30), pacer.turn():
            assert time.monotonic() - began >= 1


@pytest.mark.parametrize(("background", "ahead"), [(2, 2), (9, 3)])
async def test_background_calls_leave_places_free_and_go_behind_others(time, background, ahead):
    trace, began = Pacer(3).as_trace(Pacer(background)), []

    async def call(name):
        IN_BACKGROUND.set(name == "post")
        request = SimpleNamespace()
        await trace.on_request_start[0](None, request, SimpleNamespace(headers=["Authorization"]))
        began.append(name)
        await trace.on_request_end[0](None, request, None)

    posts = [asyncio.create_task(call("post")) for _ in range(8)]
    await asyncio.sleep(0.2)
    await asyncio.gather(call("table"), *posts)

    assert began.index("table") == ahead
