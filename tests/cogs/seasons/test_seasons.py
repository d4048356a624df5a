"""Months as seasons: looking them up, announcing their winners, and the champion's role."""

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.support.club import labels, open_club, said, text_of


async def arranged(club):
    """It is the last minutes of March 2030, and Alice has won."""
    await club.skip_to(2030, 3, 31, 23, 50)
    club.news, club.role = club.guild.create_text_channel("news"), club.guild.create_role("Champ")
    club.owner = club.member("Olga", manage_guild=True, manage_messages=True, manage_roles=True)
    club.env.backend.edit_role(club.guild.id, club.role.id, {"position": 0})
    await club.env.settle()
    answer = await club.slash(club.owner, "war-admin seasons", channel_=club.news, role=club.role)
    assert "The champion gets" in said(answer)
    await club.beat(club.alice, club.bob)


def holders(club):
    members = club.env.backend.guilds[club.guild.id].members
    people = (club.alice, club.bob, club.carol)
    return [who.name for who in people if club.role.id in members[who.id].role_ids]


def announcements(club):
    return [text_of(message) for message in club.public(club.news)]


async def test_winners_are_announced_once_and_the_role_moves(either_database, monkeypatch):
    async with open_club(monkeypatch, database=either_database, pictures=False) as club:
        await arranged(club)
        await club.wait(590)
        assert announcements(club) == []
        await club.wait(20)
        (march,) = announcements(club)
        assert f"{club.alice.mention} is the champion of March 2030!" in march
        assert "🥇 Alice · 1 win, 0 losses" in march
        assert "Bob" not in march
        assert holders(club) == ["Alice"]

        await club.beat(club.bob, club.carol)
        await club.skip_to(2030, 7, 4)  # Down at midnight, and then two months without a match.
        await club.restart()
        assert len(announcements(club)) == 2
        assert "April 2030" in announcements(club)[1]
        assert holders(club) == ["Bob"]
        await club.confirm(club.bob, "forget-me")
        assert holders(club) == []


async def test_level_winners_share_the_title(club):
    await arranged(club)
    await club.beat(club.carol, club.bob)
    await club.wait(610)
    assert "are the champions" in announcements(club)[0]
    assert holders(club) == ["Alice", "Carol"]


async def test_a_kill_after_the_post_does_not_repeat_it(club):
    await arranged(club)
    await club.wait(610)
    club.sql("UPDATE seasons SET month = month - 1, claimed_at = ?", club.now)
    await club.restart(down_for=3_600)
    assert len(announcements(club)) == 1
    assert club.sql("SELECT month, claimed_at FROM seasons") == [(2030 * 12 + 3, None)]


async def test_a_month_that_another_process_has_claimed_is_left_to_it_for_a_while(club):
    await arranged(club)
    await club.wait(595)
    club.sql("UPDATE seasons SET claimed_at = ?", club.now)
    await club.wait(30)
    assert announcements(club) == []
    await club.wait(70)
    assert len(announcements(club)) == 1


async def test_trouble_at_discord_only_delays_it(club):
    await arranged(club)
    club.env.inject_error("*", "/channels/*/messages", status=503, code=0, times=1)
    await club.wait(610)
    assert announcements(club) == []
    await club.wait(70)
    assert len(announcements(club)) == 1


async def test_a_role_that_has_gained_rights_since_is_not_handed_out(club):
    await arranged(club)
    rights = discord.Permissions(ban_members=True).value
    club.env.backend.edit_role(club.guild.id, club.role.id, {"permissions": rights})
    await club.wait(610)
    assert "could not hand over" in announcements(club)[0]
    assert holders(club) == []


@pytest.mark.parametrize(
    "right",
    ["administrator", "manage_messages", "moderate_members", "manage_events", "mute_members"],
)
async def test_a_role_with_rights_is_refused(club, right):
    role = club.guild.create_role("Mods", permissions=discord.Permissions(**{right: True}))
    owner = club.member("Olga", administrator=True)
    answer = await club.slash(owner, "war-admin seasons", channel_=club.channel, role=role)
    assert "moderation or management rights" in said(answer)
    assert club.sql("SELECT * FROM seasons") == []


async def test_a_role_that_the_admin_or_the_bot_could_not_hand_out_is_refused(club):
    await arranged(club)

    async def refusal(who, role):
        await club.env.settle()
        return said(await club.slash(who, "war-admin seasons", role=role))

    assert "could not hand out that role yourself" in await refusal(club.admin, club.role)
    assert "everyone's" in await refusal(club.owner, club.guild.default_role)
    managing = {club.role: discord.PermissionOverwrite(manage_messages=True)}
    staff = club.guild.create_text_channel("staff", overwrites=managing)
    assert "management rights" in await refusal(club.owner, club.role)
    club.env.backend.delete_channel(staff.id)
    club.env.backend.edit_role(club.guild.id, club.role.id, {"position": 500})
    assert "yourself" in await refusal(club.owner, club.role)
    club.env.backend.edit_role(club.guild.id, club.guild.roles["Olga"].id, {"position": 600})
    assert "I cannot hand out" in await refusal(club.owner, club.role)


async def test_it_is_shown_and_turned_off_by_admins_only(club):
    moderator = club.member("Mo", manage_messages=True)
    assert "Manage Server" in said(await club.slash(moderator, "war-admin seasons"))
    assert "not announced" in said(await club.slash(club.admin, "war-admin seasons"))
    await arranged(club)
    assert club.news.mention in said(await club.slash(club.admin, "war-admin seasons"))
    await club.slash(club.admin, "war-admin seasons", off=True)
    await club.wait(610)
    assert announcements(club) == []


async def test_past_seasons_are_looked_up_and_the_current_board_says_when_it_turns_over(club):
    await club.skip_to(2030, 1, 31, 23, 59)
    await club.beat(club.alice, club.bob)
    assert "turns over: <t:1896134400:f>" in await club.board(period="month")
    await club.skip_to(2030, 2, 1)
    await club.beat(club.carol, club.bob)
    january = await club.board(period="last-month")
    assert january == await club.board(season="2030-01")
    assert ("Alice" in january, "Carol" in january, "turns over" in january) == (True, False, False)
    assert "January 2030" in january
    offered = await club.alice.autocomplete(club.channel, "leaderboard", "season", "")
    assert [choice["value"] for choice in offered] == ["2030-02", "2030-01"]
    for typed in ("2030-03", "2030-13", "last", "20300-01"):
        assert "written like" in said(await club.slash(club.alice, "leaderboard", season=typed))


async def test_a_role_that_could_not_be_taken_off_is_said_so_and_tried_again(club):
    await arranged(club)
    await club.wait(610)
    await club.beat(club.bob, club.carol)
    club.env.inject_error("DELETE", "/guilds/*/members/*/roles/*", status=403, code=50013)
    await club.skip_to(2030, 5, 2)
    await club.wait(1)
    assert "could not hand over" in announcements(club)[1]
    await club.beat(club.carol, club.bob)
    await club.skip_to(2030, 6, 2)
    await club.wait(1)
    assert holders(club) == ["Carol"]


async def test_more_level_champions_than_fit_on_a_page_all_get_the_title(club):
    await arranged(club)
    others = [club.member(f"P{number}") for number in range(11)]
    for other in others:
        await club.beat(other, club.bob)
    await club.wait(610)
    assert all(who.mention in announcements(club)[0] for who in [club.alice, *others])
    assert len(club.sql("SELECT * FROM champions")) == 12


def taking_off(club, command):
    return f"war-admin {command}", {"player": club.alice} if command == "remove-player" else {}


@pytest.mark.parametrize("command", ["remove-player", "reset-leaderboard"])
async def test_a_champion_who_is_taken_off_the_boards_loses_the_role(club, command):
    await arranged(club)
    await club.wait(610)
    await club.confirm(club.admin, "war-admin remove-player", player=club.bob)
    assert holders(club) == ["Alice"]
    command, whose = taking_off(club, command)
    asked = (await club.slash(club.admin, command, **whose)).response
    assert "champion's role" in text_of(asked)
    await club.click(club.admin, labels(asked)[0], asked)
    assert (holders(club), club.traces_of(club.alice)) == ([], ["results", "members"])


@pytest.mark.parametrize("command", ["remove-player", "reset-leaderboard"])
async def test_an_admin_is_told_of_a_role_that_stayed_on_and_can_try_again(club, command):
    await arranged(club)
    await club.wait(610)
    club.env.inject_error("DELETE", "/guilds/*/members/*/roles/*", status=403, code=50013)
    command, whose = taking_off(club, command)
    answer = said(await club.confirm(club.admin, command, **whose))
    assert f"could not take the champion's role from {club.alice.mention}" in answer
    assert "could not" not in said(await club.confirm(club.admin, command, **whose))
    assert holders(club) == []


async def status(club, **options):
    await club.env.settle()
    return said(await club.slash(club.owner, "war-admin seasons", **options))


async def deny(club, channel, **rights):
    """To everyone, the bot included. With no rights named, nothing is denied any more."""
    denied = Overwrite(club.guild.id, 0, 0, discord.Permissions(**rights).value)
    club.env.backend.set_overwrite(channel.id, denied)
    await club.env.settle()


async def test_a_deleted_channel_is_named_and_its_months_are_announced_in_the_next(club):
    await arranged(club)
    club.env.backend.delete_channel(club.news.id)
    assert "channel for each month's winners was deleted" in (shown := await status(club))
    assert club.news.mention not in shown
    await club.wait(610)
    assert holders(club) == ["Alice"]
    await club.beat(club.bob, club.carol)
    await club.skip_to(2030, 5, 2)
    assert "March 2030" in await status(club)
    assert holders(club) == ["Bob"]

    club.news, mark = club.guild.create_text_channel("new"), club.mark
    assert "The champion gets" in await status(club, channel_=club.news)
    await club.wait(70)
    march, april = announcements(club)
    assert ("March 2030" in march, "goes with the title" in march) == (True, False)
    assert ("April 2030" in april, "goes with the title" in april) == (True, True)
    assert not [call for call in club.calls_since(mark) if str(club.alice.id) in call.path]
    assert holders(club) == ["Bob"]
    assert "⚠️" not in await status(club)


@pytest.mark.parametrize("right", ["view_channel", "send_messages"])
async def test_a_month_waits_in_silence_for_a_missing_permission_and_then_catches_up(club, right):
    await arranged(club)
    await deny(club, club.news, **{right: True})
    assert f"I cannot post in {club.news.mention}" in await status(club)
    mark = club.mark
    await club.wait(1_200)
    assert not [call for call in club.calls_since(mark) if str(club.news.id) in call.path]
    await deny(club, club.news)
    await club.wait(70)
    assert (len(announcements(club)), holders(club)) == (1, ["Alice"])


@pytest.mark.parametrize("code", [50013, 200000])
async def test_a_refusal_is_not_tried_again_until_an_admin_looks(club, code):
    await arranged(club)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=code, times=None)
    await club.wait(610)
    mark = club.mark
    await club.wait(3_600)
    assert club.calls_since(mark) == []
    club.env.backend.faults.clear()
    assert "March 2030 are still to be announced" in await status(club)
    await club.wait(1)
    assert len(announcements(club)) == 1


async def test_what_has_become_of_the_role_is_named(club):
    await arranged(club)
    backend, role = club.env.backend, (club.guild.id, club.role.id)
    backend.edit_role(*role, {"position": 500})
    assert "I need Manage Roles" in await status(club)
    backend.edit_role(*role, {"permissions": discord.Permissions(ban_members=True).value})
    assert "moderation or management rights" in await status(club)
    backend.delete_role(*role)
    assert "role was deleted" in (shown := await status(club))
    assert "The champion gets" not in shown


async def test_no_role_is_a_prize_while_a_channel_that_it_may_moderate_is_hidden(club):
    await arranged(club)
    staff = club.guild.create_text_channel("staff")
    await deny(club, staff, view_channel=True)  # All that Discord tells of a hidden channel.
    other = club.guild.create_role("Other")
    club.env.backend.edit_role(club.guild.id, other.id, {"position": 0})
    for answer in (await status(club, role=other), await status(club)):
        assert ("Give me View Channel" in answer, staff.mention in answer) == (True, True)
    assert club.sql("SELECT role_id FROM seasons") == [(club.role.id,)]
    await club.wait(610)
    assert ("could not hand over" in announcements(club)[0], holders(club)) == (True, [])
    await deny(club, staff)
    assert "The champion gets" in await status(club, role=other)
