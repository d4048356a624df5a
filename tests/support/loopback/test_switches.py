"""Each switch changes what it names."""

import pytest

from tests.support.loopback import Switches
from tests.support.loopback.drafts import PICTURED, buttons, callback, edits, posts, upload, webhook


@pytest.fixture(params=[Switches(), Switches().opposite()], ids=["usual", "opposite"])
def options(request):
    return {"switches": request.param}


async def test_a_response_keeps_a_listed_picture_and_may_lose_an_unlisted_one(rig, call):
    ann, channel = rig.member("Ann"), rig.channel()
    posted = await call("POST", posts(channel), data=upload(PICTURED | buttons("Flip")))
    (table,) = channel.messages
    picture = table.now.picture
    assert posted["embeds"][0]["image"]["url"] == picture.url
    assert bool(posted["attachments"]) is rig.switches.lists_embedded_files

    async def respond(fields):
        click = rig.click(ann, table, "Flip")
        answer = await call("POST", callback(click), {"type": 7, "data": PICTURED | fields})
        return "image" in answer["resource"]["message"]["embeds"][0]

    assert await respond({"attachments": [{"id": picture.id}]})
    assert await respond({}) is rig.switches.response_keeps_picture
    assert not await respond({"attachments": []})


async def test_a_click_on_a_button_that_has_been_disabled_may_be_refused(rig, call):
    channel = rig.channel()
    await call("POST", posts(channel), buttons("Join"))
    (table,) = channel.messages
    await call("PATCH", edits(table), buttons("Join", disabled=True))

    rig.click(rig.member("Ann"), table.versions[0], "Join")

    assert rig.failed["Join"] == (not rig.switches.delivers_disabled_clicks)


async def test_only_an_allowed_mention_in_a_new_message_is_sure_to_notify(rig, call):
    ann, bob, channel = rig.member("Ann"), rig.member("Bob"), rig.channel()
    ping = {"content": ann.mention + bob.mention, "allowed_mentions": {"users": [bob.id]}}
    command = rig.slash(ann, channel, "war play")
    await call("POST", callback(command), {"type": 5})

    await call("POST", webhook(command), ping)
    assert channel.notified == [bob.id] * rig.switches.deferred_mention_notifies
    channel.notified.clear()

    await call("PATCH", edits(channel.messages[0]), ping)
    await call("POST", webhook(command), ping | {"flags": 64})
    await call("POST", posts(channel), {"embeds": [{"description": bob.mention}]})
    assert not channel.notified
    await call("POST", webhook(command), ping)
    assert channel.notified == [bob.id]


async def test_an_edit_through_the_channel_may_need_send_messages(rig, call):
    channel = rig.channel()
    await call("POST", posts(channel), {"content": "old"})
    rig.deny(channel, "send_messages")

    answer = await call("PATCH", edits(channel.messages[0]), {"content": "new"})

    assert (answer.get("code") == 50013) is rig.switches.edits_need_send_messages


async def test_a_heartbeat_that_is_not_due_may_be_ignored(rig, client):
    async with client.ws_connect(rig.server.gateway_url("test")) as socket:
        for _ in range(2):
            await socket.send_json({"op": 1, "d": None})
        await socket.send_json({"op": 6, "d": {"token": rig.token, "session_id": "", "seq": 0}})
        ops = []
        while 9 not in ops:  # The answer to the resume, which comes last.
            ops.append((await socket.receive_json(timeout=10))["op"])

    assert ops.count(11) == 1 + rig.switches.acks_extra_heartbeats
