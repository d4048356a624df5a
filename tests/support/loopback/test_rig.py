"""The rig behaves as Discord does, shown with the floor bot and with bare requests."""

import asyncio
import json
import signal
import time

import aiohttp
import discord
import pytest

from tests.support.loopback import CALLBACK, CHANNEL_MESSAGE, FLOOR, Kind, interactions, until


async def deal(rig, channel=None):
    ann = rig.member("Ann")
    return ann, (await rig.slash(ann, channel or rig.channel(), "war play")).message


async def test_a_process_is_played_killed_restarted_and_stopped(rig):
    ann, channel = rig.member("Ann"), rig.channel()
    floor = await rig.start(FLOOR)
    assert rig.commands.puts == 1
    assert floor.rss > 10_000_000

    before = time.time() - 0.001  # An id holds whole milliseconds.
    command = rig.slash(ann, channel, "war play", opponent=rig.bot_user, mode="low", rounds=5)
    table = (await command).message
    assert table.now.text == "Round 1\nlow, 5 rounds, with warbot"
    assert before <= discord.Object(command.id).created_at.timestamp() <= time.time()

    answers = await asyncio.gather(*(rig.click(ann, table, "Flip") for _ in range(50)))
    assert {(answer.kind, answer.version.title) for answer in answers} == {(Kind.UPDATE, "Round 2")}
    assert len(table.versions) == 51

    assert await floor.kill() == -signal.SIGKILL
    await floor.start()
    assert (await rig.click(ann, table, "Flip")).version.title == "Round 3"

    rig.purge(channel)
    rig.delete_channel(channel)
    rig.remove_guild(channel.guild)
    await deal(rig, rig.channel(rig.guild()))
    assert await floor.terminate() == 0
    assert "Traceback" not in floor.output


async def test_a_wrong_token_is_refused(rig):
    floor = rig.process(FLOOR, token="wrong").spawn()
    assert await floor.exited() != 0
    assert [request.status for request in rig.requests] == [401]


async def test_responses_can_be_doubled_slow_limited_lost_and_late(rig, monkeypatch):
    await rig.start(FLOOR)
    ann, table = await deal(rig)

    doubled = rig.send(rig.click(ann, table, "Flip"))
    assert await until(lambda: doubled.refusals) == [40060]

    held = rig.faults.hold("POST", CALLBACK, times=1)
    slow = rig.click(ann, table, "Flip")
    await held.hit()
    await rig.click(ann, table, "Flip")
    await rig.click(ann, table, "Flip")
    held.release()
    await slow
    assert [version.title for version in table.versions[-2:]] == ["Round 4", "Round 3"]

    rig.faults.fail("POST", CALLBACK, status=429, retry_after=0.05, times=2)
    assert (await rig.click(ann, table, "Flip")).latency > 0.1
    assert [request.status for request in rig.requests[-3:]] == [429, 429, 200]

    rig.faults.drop("POST", CALLBACK, applied=True)
    assert (await rig.click(ann, table, "Flip")).version.title == "Round 5"

    monkeypatch.setattr(interactions, "DEADLINE", 0.1)
    rig.faults.delay("POST", CALLBACK, 0.2)
    late = rig.click(ann, table, "Flip")
    assert (await late).missed
    assert await until(lambda: late.refusals) == [10062]
    assert (table.now.title, rig.missed) == ("Round 5", 1)


async def test_a_click_made_while_the_socket_is_down_arrives_on_resume(rig):
    floor = await rig.start(FLOOR)
    ann, table = await deal(rig)
    floor.drop_gateway()
    rig.click(ann, table, "Flip")
    await table.until(lambda version: version.title == "Round 2")
    assert (rig.gateway.resumes, len(rig.gateway.identifies)) == (1, 1)


async def test_events_go_to_the_guilds_shard_or_to_the_chosen_claimant(rig):
    even, odd = rig.channel(), rig.channel(rig.guild())
    first, second = await asyncio.gather(
        *(rig.start(FLOOR, shard_count=2, shard_ids=[shard]) for shard in (0, 1))
    )
    for channel, process in ((even, first), (odd, second)):
        ann, table = await deal(rig, channel)
        assert rig.requests[-1].process == process.name

    await first.restart(shard_count=1, shard_ids=None)
    await rig.click(ann, table, "Flip", to=second)
    assert rig.requests[-1].process == second.name
    both = rig.click(ann, table, "Flip", to=[first, second])
    assert await until(lambda: both.refusals) == [40060]


async def test_a_token_reaches_its_messages_from_the_response_until_it_expires(rig, call):
    ann, channel = rig.member("Ann"), rig.channel()
    command = rig.slash(ann, channel, "war rules")
    hook = f"/webhooks/1/token-{command.id}"
    assert (await call("POST", hook, {"content": "early"}))["code"] == 10015

    thinking = {"type": 5, "data": {"flags": 64}}
    await call("POST", f"/interactions/{command.id}/token-{command.id}/callback", thinking)
    private = (await command).message
    await call("POST", hook, {"content": "first"})
    second = await call("POST", hook, {"content": "second"})
    assert (private.owner, private.now.content) == (ann, "first")
    assert [message.now.content for message in channel.messages] == ["second"]

    await call("DELETE", f"{hook}/messages/{second['id']}")
    assert (await call("PATCH", f"{hook}/messages/{second['id']}", {}))["code"] == 10008
    rig.expire_tokens()
    assert (await call("PATCH", f"{hook}/messages/@original", {}))["code"] == 50027


async def test_an_edit_keeps_attachments_unless_it_lists_them(rig, call):
    channel = rig.channel()
    form = aiohttp.FormData(quote_fields=False)
    form.add_field("payload_json", json.dumps({"attachments": [{"id": 0, "description": "Aces"}]}))
    form.add_field("files[0]", b"\r\n" * 7_500, filename="table.png")
    await call("POST", f"/channels/{channel.id}/messages", data=form)
    (message,) = channel.messages
    path = f"/channels/{channel.id}/messages/{message.id}"

    await call("PATCH", path, {"content": "kept"})
    (picture,) = message.now.attachments
    assert (picture.filename, picture.size, picture.description) == ("table.png", 15_000, "Aces")

    rig.faults.drop("PATCH", CHANNEL_MESSAGE)
    with pytest.raises(aiohttp.ClientError):
        await call("PATCH", path, {"attachments": []})
    assert message.now.attachments
    await call("PATCH", path, {"attachments": []})
    assert not message.now.attachments

    rig.delete_message(message)
    assert (await call("PATCH", path, {}))["code"] == 10008
    rig.delete_channel(channel)
    assert (await call("PATCH", path, {}))["code"] == 10003


async def test_an_option_takes_its_registered_name_and_type(rig):
    commands, who_and_where = rig.commands, (rig.member("Ann"), rig.channel())
    commands.replace([{"name": "play", "options": [{"name": "face-down", "type": 3}]}])
    sent = commands.invocation("play", {"face_down": 3}, *who_and_where)
    assert sent["options"] == [{"name": "face-down", "type": 3, "value": "3"}]
    with pytest.raises(LookupError):
        commands.invocation("play", {"face_up": 3}, *who_and_where)
