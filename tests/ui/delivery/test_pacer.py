"""Calls are held to a number a second."""

import asyncio
import time

from bot.ui.delivery.pacer import Pacer


async def test_a_place_is_free_a_second_after_its_call_ends_and_the_last_go_last():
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


async def test_a_call_that_is_kept_waiting_gives_up_its_place():
    pacer = Pacer(1)

    async with pacer.turn():
        began = time.monotonic()
        async with asyncio.timeout(30), pacer.turn():
            assert time.monotonic() - began >= 1
