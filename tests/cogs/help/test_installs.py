"""Where the commands are offered, with the application's User Install switched on and off."""

import pytest
from simcord.http import router

from bot.cli.run import _welcome
from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode
from bot.ui.i18n import Languages
from cogs.help.pages import page_frame
from cogs.help.topic import Topic
from tests.support.club import buttons_of, labels, said

_ON = [{"0": {}, "1": {}}, {"1": {"oauth2_install_params": None}}]
_OFF = [None, {}, {"0": {}}]
_SERVERS, _EVERYWHERE = ([0], [0], False), ([0, 1], [0, 1, 2], True)
_PLAYERS = ["war", "leaderboard", "stats", "forget-me", "Challenge to War"]


@pytest.fixture
def start_with(club, monkeypatch):
    """Restarts the bot, whose application now has this `integration_types_config`."""
    routes, path = router._ROUTES["GET"], ["oauth2", "applications", "@me"]
    answer = next(handler for template, handler in routes if template == path)

    async def start(installs):
        ours = (path, lambda request: answer(request) | {"integration_types_config": installs})
        monkeypatch.setitem(router._ROUTES, "GET", [ours, *routes])
        await club.restart()

    return start


def _offered(club):
    syncs = [call for call in club.env.http_requests if call.path.endswith("/commands")]
    return {
        each["name"]: (each["integration_types"], each["contexts"], each["dm_permission"])
        for each in [call for call in syncs if call.method == "PUT"][-1].json
    }


@pytest.mark.parametrize("installs", _ON)
async def test_user_install_takes_all_but_war_admin_everywhere(club, start_with, installs):
    await start_with(installs)
    assert _offered(club) == dict.fromkeys(_PLAYERS, _EVERYWHERE) | {"war-admin": _SERVERS}


@pytest.mark.parametrize("installs", _OFF)
async def test_the_next_start_without_it_keeps_commands_in_servers(club, start_with, installs):
    await start_with(_ON[0])
    await start_with(installs)
    assert _offered(club) == dict.fromkeys([*_PLAYERS, "war-admin"], _SERVERS)


@pytest.mark.parametrize("installs", [*_ON, *_OFF])
async def test_the_home_card_links_to_the_install_only_if_it_is_on(club, start_with, installs):
    await start_with(installs)
    await club.slash(club.alice, "war help")
    card = club.public()[-1]
    link = (
        f"https://discord.com/oauth2/authorize?client_id={club.env.bot.application_id}"
        "&scope=applications.commands&integration_type=1"
    )
    assert [each.url for each in buttons_of(card) if each.url] == [link] * (installs in _ON)
    assert len(card.components) == 3


async def test_the_start_up_lines_say_how_to_switch_it_on_or_give_the_link(club, start_with):
    off = _welcome(club.env.bot).splitlines()
    await start_with(_ON[0])
    on = _welcome(club.env.bot).splitlines()
    assert off[1] == on[1]
    assert "tick User Install" in off[2]
    assert on[3].endswith("&scope=applications.commands&integration_type=1")


@pytest.mark.parametrize("in_chat", [False, True])
def test_only_a_servers_help_speaks_of_tournaments_and_of_this_server(in_chat):
    topic = Topic(Mode.WILD, HouseRules(), in_chat=in_chat)
    text = page_frame(Languages().english, topic, "more")[0].embeds[0].description
    assert ("tournament" in text, "server" in text) == (not in_chat, not in_chat)


async def test_the_members_menu_challenges_them_to_the_usual_game(club):
    await club.slash(club.admin, "war-admin settings", mode="short")
    await club.alice.context_menu(club.channel, "Challenge to War", club.bob)
    assert "Accept" in labels(club.table)
    assert club.pinged() == [club.bob.id]
    await club.click(club.bob, "Accept")
    assert club.match.mode == "short"


async def test_the_members_menu_refuses_what_war_play_refuses(club):
    typed = await club.slash(club.alice, "war play", opponent=club.alice)
    picked = await club.alice.context_menu(club.channel, "Challenge to War", club.alice)
    assert said(picked) == said(typed)


@pytest.mark.parametrize("change", [{}, {"options": []}, {"description": "Another program's"}])
async def test_a_start_registers_the_commands_again_only_if_they_were_changed(club, change):
    [stats] = [each for each in club.env.backend.commands[None].values() if each["name"] == "stats"]
    stats.update(change)
    mark = club.mark
    await club.restart()
    assert any(call.method == "PUT" for call in club.calls_since(mark)) == bool(change)
