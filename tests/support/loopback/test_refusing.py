"""What the rig refuses: stale clicks, malformed requests, and calls without permission."""

import json

import pytest

from tests.support.loopback import FLOOR, Kind, Rig
from tests.support.loopback.drafts import PICTURED, buttons, callback, edits, posts, upload, webhook
from tests.support.loopback.schema import discord_schema

with_schema = pytest.mark.skipif(
    not discord_schema(), reason="set WAR_OUTSIDE to a folder that holds discord-openapi.json"
)


async def test_a_click_whose_button_has_gone_fails_and_never_reaches_the_bot(rig):
    await rig.start(FLOOR)
    ann = rig.member("Ann")
    table = (await rig.slash(ann, rig.channel(), "war play")).message
    first, accepted = table.now, rig.click(ann, table, "Flip", to=[])
    await rig.click(ann, table, "Flip")

    stale = rig.send(rig.click(ann, first, "To next war"))
    assert (await stale).kind is Kind.REFUSED
    assert (await rig.send(accepted)).kind is Kind.UPDATE
    rig.delete_message(table)
    assert (await rig.click(ann, table, "Flip")).failed

    assert rig.failed == {"To next war": 1, "Flip": 1}
    assert not any(str(stale.id) in request.path for request in rig.requests)


async def test_a_click_carries_the_message_as_it_is_now(rig, call):
    channel = rig.channel()
    await call("POST", posts(channel), {"content": "old", **buttons("Slap")})
    (table,) = channel.messages
    await call("PATCH", edits(table), {"content": "new"})

    click = rig.click(rig.member("Ann"), table.versions[0], "Slap")

    assert json.loads(click.wire)["message"]["content"] == "new"
    assert not rig.failed


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"embeds": [{"description": "x" * 3_000}, {"description": "x" * 3_001}]}, "6,001"),
        (buttons("Flip", "Flip"), "used twice"),
        ({"content": " ", "embeds": []}, "empty"),
        pytest.param({"content": "x" * 4_001}, "content", marks=with_schema),
        pytest.param({"embeds": [{"title": "x" * 257}]}, "title", marks=with_schema),
        pytest.param(buttons(*"abcdef"), "components", marks=with_schema),
        pytest.param(buttons("a:" + "x" * 99), "custom_id", marks=with_schema),
    ],
)
async def test_a_malformed_message_is_refused_on_every_route(rig, call, body, reason):
    channel = rig.channel()
    command = rig.slash(rig.member("Ann"), channel, "war play")
    answers = [await call("POST", callback(command), {"type": 4, "data": body})]
    longest = {"embeds": [{"description": "x" * 3_000}] * 2}
    await call("POST", callback(command), {"type": 4, "data": longest})
    (table,) = channel.messages
    for method, path in [
        ("POST", posts(channel)),
        ("PATCH", edits(table)),
        ("POST", webhook(command)),
        ("PATCH", f"{webhook(command)}/messages/@original"),
    ]:
        answers.append(await call(method, path, body))

    assert [answer["code"] for answer in answers] == [50035] * 5
    assert [reason in violation for violation in rig.violations] == [True] * 5, rig.violations
    assert (channel.messages, len(table.versions)) == ([table], 1)
    rig.violations.clear()


@with_schema
@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("GET", "/users/@me/wars"),
        ("PUT", "/gateway/bot"),
        ("GET", "/channels/first"),
        ("GET", "/applications/1/commands?with_localizations=perhaps"),
        ("GET", "/applications/1/commands?wait=true"),
        ("PUT", "/applications/1/commands"),
    ],
)
async def test_a_route_query_or_missing_body_is_checked_too(rig, call, method, path):
    assert (await call(method, path))["code"] == 50035
    assert len(rig.violations) == 1
    rig.violations.clear()


async def test_a_violation_fails_the_test_when_the_rig_closes(tmp_path, client):
    async def post_nothing():
        async with Rig(tmp_path) as rig:
            await client.post(rig.server.api_url("test") + posts(rig.channel()), json={})

    with pytest.raises(AssertionError, match="the message is empty"):
        await post_nothing()


@pytest.mark.parametrize(
    ("denied", "code"),
    [
        ("view_channel", 50001),
        ("send_messages", 50013),
        ("embed_links", 50013),
        ("attach_files", 50013),
    ],
)
async def test_a_channel_route_needs_permissions_that_a_token_does_not(rig, call, denied, code):
    channel = rig.channel()
    rig.deny(channel, denied)
    command = rig.slash(rig.member("Ann"), channel, "war play")

    assert (await call("POST", posts(channel), data=upload(PICTURED)))["code"] == code
    await call("POST", callback(command), data=upload({"type": 4, "data": PICTURED}))
    await call("POST", webhook(command), data=upload(PICTURED))

    assert [bool(message.now.picture) for message in channel.messages] == [True, True]
    assert json.loads(command.wire)["channel"]["permission_overwrites"]


async def test_no_message_events_come_from_where_the_bot_cannot_see(rig, call, monkeypatch):
    events = []
    hidden, botless, plain = rig.channel(), rig.channel(rig.guild(has_bot=False)), rig.channel()
    rig.deny(hidden, "view_channel")
    monkeypatch.setattr(rig.gateway, "publish", lambda _, event, *rest: events.append(event))

    for channel in (hidden, botless, plain):
        command = rig.slash(rig.member("Ann"), channel, "war play")
        await call("POST", callback(command), {"type": 4, "data": {"content": "Hello"}})
        rig.delete_message((await command).message)

    assert events == ["MESSAGE_CREATE", "MESSAGE_DELETE"]
    assert (await call("POST", posts(botless), {"content": "Hello"}))["code"] == 50001


async def test_a_guilds_own_command_names_its_guild_until_it_is_replaced(rig, call):
    ann, channel = rig.member("Ann"), rig.channel()
    path = f"/applications/1/guilds/{channel.guild.id}/commands"
    await call("PUT", "/applications/1/commands", [{"name": "war"}])
    rig.commands.leave_behind(channel.guild, "ping")

    assert [command["name"] for command in await call("GET", path)] == ["ping"]
    sent = [json.loads(rig.slash(ann, channel, name).wire)["data"] for name in ("ping", "war")]
    assert [each.get("guild_id") for each in sent] == [str(channel.guild.id), None]
    await call("PUT", path, [])
    with pytest.raises(LookupError):
        rig.slash(ann, channel, "ping")
