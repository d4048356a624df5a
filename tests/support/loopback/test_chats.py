"""DMs, groups and servers without the app are as narrow as Discord's."""

import json

import pytest
from discord import Permissions

from tests.support.loopback import ChatKind
from tests.support.loopback.drafts import buttons, callback, edits, posts, webhook

COMMANDS = "/applications/1/commands"
ANYWHERE = {"integration_types": [0, 1], "contexts": [0, 1, 2]}
WAR = {"name": "war", "description": "War", "type": 1} | ANYWHERE
HELLO = {"content": "Hello"}
in_each_kind = pytest.mark.parametrize("kind", ChatKind)


@pytest.fixture
def options():
    return {"user_install": True}


@pytest.fixture
def ann(rig):
    return rig.member("Ann", has_app=True)


@pytest.mark.parametrize(
    ("kind", "context", "channel_type"),
    [("dm", 2, 1), ("group", 2, 3), ("bot-dm", 1, 1), ("server", 0, 0)],
)
async def test_a_payload_says_where_it_is_from(rig, ann, kind, context, channel_type):
    chat = rig.chat(ChatKind(kind), ann)

    sent = json.loads(rig.slash(ann, chat, "war play", opponent=rig.bot_user).wire)

    assert (sent["context"], sent["channel"]["type"]) == (context, channel_type)
    assert sent["authorizing_integration_owners"] == {"1": str(ann.id)}
    there = {"guild_id", "guild_locale", "member", "user"} & set(sent)
    assert there == ({"guild_id", "guild_locale", "member"} if kind == "server" else {"user"})
    assert ("members" in sent["data"]["resolved"]) == (kind == "server")
    may = Permissions(int(sent["app_permissions"]))
    assert (may.embed_links, may.attach_files, may.view_channel) == (True, True, False)
    assert chat.guild.shard(2) == (kind == "server")


async def test_a_friend_without_the_app_can_click_but_has_no_commands(rig, call, ann):
    bob = rig.member("Bob")
    chat = rig.chat(ChatKind.DM, ann, bob)
    await call("PUT", COMMANDS, [WAR])
    await call("POST", callback(rig.slash(ann, chat, "war")), {"type": 4, "data": buttons("Join")})

    click = json.loads(rig.click(bob, chat.messages[0], "Join").wire)

    assert click["authorizing_integration_owners"] == {"1": str(ann.id)}
    with pytest.raises(LookupError, match="not installed"):
        rig.slash(bob, chat, "war")
    with pytest.raises(LookupError, match="is not in"):
        rig.click(rig.member("Cy"), chat.messages[0], "Join")


@in_each_kind
async def test_a_command_is_offered_only_where_it_was_registered_for(rig, call, ann, kind):
    admin = WAR | {"name": "admin", "integration_types": [0], "contexts": [0]}
    await call("PUT", COMMANDS, [admin, {"name": "Challenge", "type": 2} | ANYWHERE])
    chat = rig.chat(kind, ann)

    with pytest.raises(LookupError):
        rig.slash(ann, chat, "admin")
    with pytest.raises(LookupError):
        rig.slash(ann, chat, "Challenge")
    picked = json.loads(rig.menu(ann, chat, "Challenge", rig.bot_user).wire)["data"]
    assert list(picked["resolved"]["users"]) == [picked["target_id"]] == [str(rig.bot_user.id)]


@pytest.mark.parametrize("options", [{}, {"user_install": True}])
async def test_user_installs_need_the_tick_in_the_portal(rig, call, options):
    application = await call("GET", "/oauth2/applications/@me")
    await call("PUT", COMMANDS, [WAR])

    assert list(application["integration_types_config"]) == (["0", "1"] if options else ["0"])
    assert bool(rig.commands.registered) == bool(options) != bool(rig.violations)
    rig.violations.clear()


@in_each_kind
async def test_only_a_live_token_reaches_a_chat_and_five_times_at_most(rig, call, ann, kind):
    chat = rig.chat(kind, ann)
    command = rig.slash(ann, chat, "war play")
    await call("POST", callback(command), {"type": 4, "data": HELLO})

    codes = [(await call("POST", webhook(command), HELLO)).get("code") for _ in range(6)]
    assert codes == [None] * 5 + [40094]
    assert (await call("POST", posts(chat), HELLO))["code"] == 50001
    assert (await call("PATCH", edits(chat.messages[0]), HELLO))["code"] == 50001
    assert len(rig.chat_calls) == 2
    rig.expire_tokens()
    assert (await call("PATCH", f"{webhook(command)}/messages/@original", HELLO))["code"] == 50027


@in_each_kind
@pytest.mark.parametrize("lacking", ["use_external_apps", "send_messages"])
async def test_only_a_server_forces_replies_to_be_private(rig, call, kind, lacking):
    ann = rig.member("Ann", has_app=True, without=Permissions(**{lacking: True}).value)
    command = rig.slash(ann, rig.chat(kind, ann), "war play")

    await call("POST", callback(command), {"type": 4, "data": HELLO})
    await call("POST", webhook(command), HELLO)

    sent = [(await command).message, *command.follow_ups]
    assert [message.ephemeral for message in sent] == [kind is ChatKind.SERVER] * 2
