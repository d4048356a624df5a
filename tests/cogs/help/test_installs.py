"""Where the commands are offered, with the application's User Install switched on and off."""

import pytest
from simcord.http import router

from tests.support.club import labels, said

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
