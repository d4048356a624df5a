"""The /war-admin commands."""

import pytest

from tests.support import phases
from tests.support.club import said, text_of


async def settings(club, **options):
    return said(await club.slash(club.admin, "war-admin settings", **options))


@pytest.mark.parametrize("phase", phases.LIVE)
async def test_a_moderator_can_end_any_match_with_no_result(club, phase):
    await phase(club)
    moderator = club.member("Mo", manage_messages=True)
    assert "channel is free" in said(await club.slash(moderator, "war-admin end"))
    assert "moderator ended" in club.text
    assert (club.match, club.sql("SELECT * FROM results")) == (None, [])


async def test_permissions_are_checked_even_when_discord_shows_the_commands_to_all(club):
    await club.duel()
    assert "war-admin end" not in club.carol.available_commands(club.channel)
    (command,) = [c for c in await club.env.bot.tree.fetch_commands() if c.name == "war-admin"]
    club.guild.set_command_permissions(command, {club.carol: True})
    assert "Manage Messages" in said(await club.slash(club.carol, "war-admin end"))
    moderator = club.member("Mo", manage_messages=True)
    for command in ("war-admin settings", "war-admin reset-leaderboard"):
        assert "Manage Server" in said(await club.slash(moderator, command))
    assert club.match


async def test_the_usual_game_applies_unless_players_ask_for_another(club):
    await settings(club, mode="classic", face_down="3")
    await club.restart()
    assert "Classic War\nA war lays 3" in await settings(club)
    for asked, expected in [
        ({}, ("classic", "3")),
        ({"face_down": "1"}, ("classic", "1")),
        ({"mode": "high-stakes"}, ("high-stakes", "die")),
        ({"mode": "speed"}, ("speed", "1")),
    ]:
        await club.duel(**asked)
        assert (club.match.mode, club.match.rules.face_down) == expected
        await club.slash(club.admin, "war-admin end")
    assert "Usual game\nWild Card War\nLanguage" in await settings(club, reset=True)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"ranking": "low-wins"}, "aces to be high"),
        ({"rounds": 99_999}, "10,000"),
        ({"ping_after": 500}, "must rise"),
        ({"ping_after": 1}, "from 15"),
        ({"close_after": 10**9}, "86,400"),
    ],
)
async def test_settings_that_make_no_sense_are_refused_whole(club, options, words):
    before = await settings(club)
    assert words in await settings(club, pictures=False, **options)
    assert await settings(club) == before


async def test_play_can_be_kept_to_some_channels_and_their_threads(club):
    await phases.summary(club)
    games = club.guild.create_text_channel("games")
    club.env.backend.create_thread(games.id, "side table", club.alice.id)
    await settings(club, allow_channel=games)
    assert games.mention in said(await club.slash(club.alice, "war play"))
    assert games.mention in said(await club.click(club.alice, "Rematch"))
    for place in (games, *games.threads):
        assert not (await club.slash(club.alice, "war play", place)).response.ephemeral
    assert "any channel" in await settings(club, remove_channel=games)


async def test_a_deleted_channel_drops_off_the_list(club):
    games = club.guild.create_text_channel("games")
    await settings(club, allow_channel=games)
    club.env.backend.delete_channel(games.id)
    assert "any channel" in await settings(club)
    await club.duel()


async def test_idle_times_can_be_changed(club):
    await settings(club, ping_after=15, sit_in_after=30, close_after=60)
    await phases.flip(club)
    await club.wait(31)
    assert "The computer plays for Bob" in club.text
    await club.wait(30)
    assert club.match is None


async def test_a_server_can_turn_pictures_off(pictured):
    await settings(pictured, pictures=False)
    await pictured.duel()
    assert pictured.table.attachments == []
    assert "Attach Files" not in pictured.text


@pytest.mark.parametrize("keep", [False, True])
async def test_a_wars_summary_stays_as_its_own_message_only_if_asked_for(club, keep):
    await settings(club, keep_wars=keep)
    await phases.war(club)
    await club.click(club.bob, "Flip")
    extra = [text_of(message).splitlines()[0] for message in club.public()[1:]]
    assert extra == ["⚔️ War in round 1"] * keep


async def test_resetting_the_leaderboard_needs_a_confirmation_and_the_permission_still(club):
    await club.beat(club.alice, club.bob, mode="wild")
    question = (await club.slash(club.admin, "war-admin reset-leaderboard")).response
    role = club.guild.roles["Ada"]
    club.env.backend.remove_member_role(club.guild.id, club.admin.id, role.id)
    assert "Manage Server" in said(await club.click(club.admin, "Reset leaderboard", question))
    assert "Alice" in await club.board()
    club.env.backend.add_member_role(club.guild.id, club.admin.id, role.id)
    await club.click(club.admin, "Reset leaderboard", question)
    assert "Alice" not in await club.board() + await club.board(by="rating")


@pytest.mark.parametrize("command", ["void", "remove-player", "reset-leaderboard"])
async def test_a_result_that_is_taken_out_keeps_nothing_but_who_sat_where(club, command):
    await club.rated(club.alice, club.bob)
    [(match_id,)] = club.sql("SELECT id FROM matches")
    options = {"void": {"match": match_id}, "remove-player": {"player": club.alice}}
    await club.confirm(club.admin, f"war-admin {command}", **options.get(command, {}))
    figures = "wars_won, biggest_pot, rating_before, rating_after, rounds, cards, resigned"
    [kept] = club.sql(f"SELECT {figures} FROM results WHERE user_id = ?", club.alice.id)
    assert not any(kept)
