"""`warbot check --online`, and the exit codes that a service manager goes by."""

import pytest
from discord import Permissions

from bot.cli.application import PERMISSIONS
from tests.support.loopback import Rig

pytestmark = pytest.mark.slow


@pytest.fixture
async def rig(tmp_path):
    async with Rig(tmp_path, limits=True) as rig:
        rig.portal["privacy_policy_url"] = "https://example.org/privacy"
        yield rig


async def checked(rig, **settings):
    """Whatever it finds, it only reads, never logs in to the gateway, and keeps the token."""
    check = rig.process(**settings)
    code = await check.spawn("check", "--online").exited()
    assert {each.method for each in rig.requests if each.process == check.name} <= {"GET"}
    assert not [
        each for each in rig.requests if each.process == check.name and "gateway" in each.path
    ]
    assert str(check.settings["token"]) not in check.output
    assert "Traceback" not in check.output
    return code, check.output


def defaults(scopes, permissions):
    return {"oauth2_install_params": {"scopes": scopes, "permissions": str(permissions.value)}}


def as_discord_returns(part):
    """It leaves out what is false or empty, and spells permissions as text."""
    kept = {key: value for key, value in part.items() if value is not False and value != []}
    if kept.get("default_member_permissions"):
        kept["default_member_permissions"] = str(kept["default_member_permissions"])
    if "options" in kept:
        kept["options"] = list(map(as_discord_returns, kept["options"]))
    return kept


@pytest.mark.parametrize("user_install", [False, True])
async def test_commands_are_current_after_a_start_and_until_one_differs(rig, user_install):
    rig.commands.user_install = user_install
    await rig.start()
    commands = rig.commands.registered = list(map(as_discord_returns, rig.commands.registered))
    code, output = await checked(rig)
    assert (code, "MEND" in output) == (0, False), output
    assert ("play in DMs" in output) == user_install

    war = next(each for each in commands if each["name"] == "war")
    next(each for each in war["options"] if each["name"] == "play")["options"].pop()
    next(each for each in commands if each["name"] == "stats")["name"] = "ping"
    code, output = await checked(rig)
    assert code == 1
    assert "missing: stats; out of date: war; left by another program: ping" in output


async def test_each_mistake_in_the_portal_is_named_with_its_remedy(rig):
    rig.portal |= {
        "privacy_policy_url": None,
        "bot_require_code_grant": True,
        "interactions_endpoint_url": "https://example.org/clicks",
        "integration_types_config": {"0": defaults(["applications.commands"], Permissions())},
    }
    code, output = await checked(rig)
    assert code == 1
    assert "set Privacy Policy URL" in output
    assert "Switch off Requires OAuth2 Code Grant" in output
    assert "Clear Interactions Endpoint URL" in output
    assert "does not ask for the scope bot, View Channels, Send Messages," in output
    assert not (rig.folder / "warbot.db").exists()

    rig.portal["integration_types_config"] = {"0": defaults(["bot"], PERMISSIONS), "1": None}
    assert "asks for all that the bot needs" in (await checked(rig))[1]
    rig.portal["integration_types_config"] = {"1": {}}
    assert "Tick Guild Install" in (await checked(rig))[1]


async def test_every_page_of_servers_is_read_within_the_rate_limit(rig):
    for _ in range(449):
        rig.guild()
    first, owned, last = rig.guilds[0], rig.guilds[200], rig.guilds[-1]
    first.permissions &= ~Permissions(embed_links=True, attach_files=True).value
    owned.permissions = Permissions(administrator=True).value
    last.permissions &= ~Permissions(send_messages_in_threads=True).value
    last.name = "Club\x1b[2J\n王"
    _, output = await checked(rig)
    assert f"Embed Links, Attach Files in 1 server:\n        Guild 0 ({first.id})" in output
    assert f"Send Messages in Threads in 1 server:\n        Club [2J 王 ({last.id})" in output
    assert "every permission that it needs in 448 servers" in output
    assert [each.status for each in rig.requests if each.path.endswith("/guilds")] == [200] * 3


async def test_a_call_that_is_limited_is_made_again(rig):
    rig.faults.fail("GET", "/users/@me/guilds", status=429)
    assert "every permission that it needs in 1 server" in (await checked(rig))[1]
    assert rig.rate_limited == 1


@pytest.mark.parametrize(("token", "told"), [("a.b.c", "Reset Token"), (None, "No token is set")])
async def test_a_token_that_does_not_work_is_the_last_finding(rig, token, told):
    code, output = await checked(rig, token=token)
    assert (code, told in output.splitlines()[-1]) == (1, True)


@pytest.mark.parametrize("settings", [{"token": "a.b.c"}, {"token": None}, {"pictures": "maybe"}])
async def test_a_service_with_a_wrong_token_or_setting_asks_not_to_be_restarted(rig, settings):
    bot = rig.process(**settings)
    assert await bot.spawn("run", "--service").exited() == 78
    assert "Traceback" not in bot.output


async def test_a_service_that_cannot_reach_discord_is_restarted(rig):
    rig.faults.fail("GET", "/users/@me", status=503, times=None)
    bot = rig.process()
    assert await bot.spawn("run", "--service").exited() == 1
    assert "Could not reach Discord" in bot.output
