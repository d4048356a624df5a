"""The rig's threads, and the calls that it keeps waiting."""

import asyncio

from tests.support.loopback import THREAD, THREADS
from tests.support.loopback.drafts import posts

HELLO = {"content": "Hello"}


def making(channel):
    return "POST", f"/channels/{channel.id}/threads", {"name": "Final", "type": 11}


async def test_a_rate_limit_tells_the_time_left_and_ends_with_it(rig, call):
    channel = rig.channel()
    fault = rig.faults.rate_limit("POST", THREADS, 600)
    first, second = [(await call(*making(channel)))["retry_after"] for _ in range(2)]
    assert 500 < second <= first < 601

    fault.release()
    rig.faults.rate_limit("POST", THREADS, 0.05)
    await asyncio.sleep((await call(*making(channel)))["retry_after"])
    assert (await call(*making(channel)))["name"] == "Final"


async def test_a_held_call_is_carried_out_when_it_is_released(rig, call):
    channel, held = rig.channel(), rig.faults.hold("POST", THREADS)
    waiting = asyncio.create_task(call(*making(channel)))
    await held.hit()
    assert not channel.guild.threads

    held.release()
    await waiting
    await call(*making(channel))
    assert (len(channel.guild.threads), held.hits) == (2, 1)


async def test_an_archived_thread_refuses_edits_until_a_post_opens_it(rig, call):
    await call(*making(channel := rig.channel()))
    (thread,) = channel.guild.threads
    message = f"{posts(thread)}/{(await call('POST', posts(thread), HELLO))['id']}"
    archiving = rig.faults.delay("PATCH", THREAD, 0, times=None)

    await call("PATCH", f"/channels/{thread.id}", {"archived": True})
    assert (await call("PATCH", message, HELLO))["code"] == 50083
    assert (await call("GET", f"/guilds/{channel.guild.id}/threads/active"))["threads"] == []
    await call("POST", posts(thread), HELLO)
    assert "id" in await call("PATCH", message, HELLO)
    assert archiving.hits == 1


async def test_a_thread_needs_its_own_right_to_send_and_has_it_from_its_parent(rig, call):
    rig.deny(channel := rig.channel(), "send_messages")
    await call(*making(channel))
    (thread,) = channel.guild.threads
    assert "id" in await call("POST", posts(thread), HELLO)

    rig.deny(channel, "send_messages_in_threads")
    assert (await call("POST", posts(thread), HELLO))["code"] == 50013
