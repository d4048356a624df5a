"""The rig's latency, limits, silence and clocks."""

import asyncio
import json
import time

import pytest

from tests.support.loopback import CHANNEL_POST, FLOOR, until
from tests.support.loopback.drafts import callback, posts, webhook
from tests.support.loopback.latency import DelayQueue, Latency
from tests.support.still_clock import StillClock

HELLO = {"content": "Hello"}


def rig_with(**options):
    return pytest.mark.parametrize("options", [options], ids=[""])


@pytest.fixture
def clock(monkeypatch):
    """The one on which rate limits run out."""
    monkeypatch.setattr("tests.support.loopback.limits.time", clock := StillClock())
    return clock


async def identify(rig, socket):
    await socket.receive_json(timeout=10)
    await socket.send_json({"op": 2, "d": {"token": rig.token, "intents": 1}})
    return await socket.receive_json(timeout=10)


async def test_delays_follow_the_seed_and_keep_the_order():
    draws = [[latency.draw() for _ in range(9)] for latency in (Latency(1, 2, 7), Latency(1, 2, 7))]
    assert draws[0] == draws[1] != sorted(draws[0])
    queue, arrived = DelayQueue(Latency(0.01, 0.1)), []
    for number in range(20):
        queue.put(lambda number=number: arrived.append(number))
    assert not arrived
    await until(lambda: len(arrived) == 20)
    assert arrived == sorted(arrived)


@rig_with(latency=(0.2, 0.25))
async def test_with_latency_a_player_clicks_on_what_is_no_longer_there(rig, monkeypatch):
    await rig.start(FLOOR)
    ann = rig.member("Ann")
    table = (await rig.slash(ann, rig.channel(), "war play")).message

    assert (await rig.click(ann, table, "Flip")).latency >= 0.4
    with monkeypatch.context() as just_then:
        just_then.setattr("tests.support.loopback.messages.time", clock := StillClock())
        clock.now = table.now.at
        assert (table.on_screen.title, table.now.title) == ("Round 1", "Round 2")
        assert (await rig.click(ann, table, "Flip")).failed
    await table.until(lambda shown: shown.title == "Round 2")
    assert not (await rig.click(ann, table, "Flip")).failed


@rig_with(limits=True)
async def test_a_channel_and_a_token_each_take_five_calls(rig, call, client, clock):
    channel = rig.channel()
    command = rig.slash(rig.member("Ann"), channel, "war play")
    await call("POST", callback(command), {"type": 5})

    for path, seconds in ((posts(channel), 5), (webhook(command), 2)):
        url = rig.server.api_url("test") + path
        answers = [await client.post(url, json=HELLO) for _ in range(6)]
        assert [each.status for each in answers] == [200] * 5 + [429]
        assert [each.headers["X-RateLimit-Remaining"] for each in answers] == list("432100")
        refusal = await answers[-1].json()
        assert not refusal["global"]
        assert 0 < refusal["retry_after"] < seconds + 0.01

    assert rig.rate_limited == 2
    assert "id" in await call("POST", posts(rig.channel()), HELLO)
    clock.now += refusal["retry_after"]
    assert "id" in await call("POST", webhook(command), HELLO)


@rig_with(limits=True)
async def test_the_global_limit_spares_interactions(rig, call, clock):
    answers = await asyncio.gather(*(call("GET", "/users/@me") for _ in range(90)))
    command = rig.slash(rig.member("Ann"), rig.channel(), "war play")

    assert "resource" in await call("POST", callback(command), {"type": 5})
    assert 0 < sum(answer.get("global", 0) for answer in answers) == rig.rate_limited <= 40


async def test_a_global_429_by_fault_lasts_as_long_as_it_says(rig, call, clock):
    rig.faults.limit_globally("POST", CHANNEL_POST, 1)

    assert (await call("POST", posts(rig.channel()), HELLO))["retry_after"] == 1
    assert (await call("GET", "/users/@me"))["global"]
    clock.now += 1
    assert "id" in await call("GET", "/users/@me")


@rig_with(limits=True, heartbeat=0.5)
async def test_logins_are_rationed_and_an_idle_socket_is_closed(rig, client):
    url = rig.server.gateway_url("test")
    async with client.ws_connect(url) as first, client.ws_connect(url) as second:
        assert (await identify(rig, first))["t"] == "READY"
        assert (await identify(rig, second))["op"] == 9
        for socket in (first, second):
            async for _ in socket:
                pass

    assert (first.close_code, second.close_code) == (4009, 4003)
    assert (rig.gateway.refused_identifies, rig.gateway.timed_out) == (1, 2)


@rig_with(heartbeat=0.5)
async def test_a_silent_gateway_is_given_up_and_then_resumed(rig):
    floor = await rig.start(FLOOR, heartbeat_timeout=1.5)
    ann = rig.member("Ann")
    table = (await rig.slash(ann, rig.channel(), "war play")).message

    floor.silence_gateway()
    assert (await rig.click(ann, table, "Flip")).missed
    floor.silence_gateway(False)

    await until(lambda: rig.gateway.resumes, 30)
    assert (await rig.click(ann, table, "Flip")).version.title == "Round 2"


def tell_the_time():
    """Runs in place of a bot."""
    while True:
        print(json.dumps([time.time() - time.monotonic(), time.monotonic()]))
        time.sleep(0.02)


async def test_a_wall_clock_is_shifted_and_stepped_while_monotonic_time_stays_real(rig):
    process = rig.process(
        "tests.support.loopback.test_conditions:tell_the_time", clock=7_200
    ).spawn()
    await until(lambda: process.output.count("\n"), 60)

    for step, ahead in ((0, 7_200), (-600, 6_600)):
        began = time.monotonic()
        await process.step_clock(step)
        lines = process.output.count("\n")
        await until(lambda lines=lines: process.output.count("\n") > lines + 1)
        offset, monotonic = json.loads(process.output.split("\n")[-2])
        assert offset - (time.time() - time.monotonic()) == pytest.approx(ahead, abs=1)
        assert began < monotonic < time.monotonic()
