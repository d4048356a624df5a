"""A busy channel offers to open the match that was asked for in a new thread."""

import itertools

import discord
import pytest

from bot.engine.computer import Level
from bot.engine.house_rules import HOUSE_RULES, HouseRules
from bot.engine.modes import Mode
from bot.matches.view import Venue
from bot.ui.delivery.rights import rights_in
from bot.ui.delivery.threads import Threads
from bot.ui.delivery.transport import Transport
from bot.ui.frames.buttons import Click
from bot.ui.frames.request import Request
from tests.support.club import labels, said, text_of


async def turned_away(club, **options):
    if not club.env.bot.core.live.in_channel(club.channel.id):
        await club.slash(club.carol, "war play")
    return (await club.slash(club.alice, "war play", **options)).response


async def test_the_thread_has_the_very_match_that_its_button_holds_even_after_a_restart(club):
    answer = await turned_away(club)
    asked = Request(Mode.HAND, HouseRules(rounds=7), Level.HARD, club.computer.id)
    club.lay_buttons(answer.message, {"Play in a thread": asked.click("thread").custom_id})
    await club.restart()
    await club.click(club.alice, "Play in a thread", answer)
    (thread,) = club.threads()
    assert thread.name == "Hand of Three · Alice and Nyx"
    assert (text_of(answer), labels(answer)) == (f"Your match is in <#{thread.id}>.", [])
    assert "Carol" in club.text
    club.channel = thread
    assert "Round 1 of 7" in club.text
    await club.click(club.alice, "Play to the end")
    assert club.over


async def test_a_challenge_pings_its_guest_there_and_a_lobby_opens(club):
    await club.click(
        club.alice, "Play in a thread", await turned_away(club, opponent=club.bob, rounds=7)
    )
    await club.click(club.alice, "Play in a thread", await turned_away(club))
    challenge, lobby = map(club.table_in, club.threads())
    assert "Alice challenges Bob" in text_of(challenge)
    assert "7 rounds" in text_of(challenge)
    assert club.pinged() == [club.bob.id]
    assert "Join" in labels(lobby)


async def test_a_rematch_that_finds_the_channel_taken_moves_to_a_thread(club):
    await club.lobby([club.alice, club.bob], computers=1, level="easy", rounds=2)
    await club.both("Play to the end")
    summary = club.table
    await club.slash(club.carol, "war play")
    answer = (await club.click(club.alice, "Rematch", summary)).response
    await club.click(club.alice, "Play in a thread", answer)
    assert "Pip" in club.threads()[0].name
    assert "wants a rematch" in text_of(club.table_in(club.threads()[0]))


async def test_from_a_busy_thread_the_new_one_is_made_beside_it(club):
    await club.click(club.alice, "Play in a thread", await turned_away(club))
    answer = (await club.slash(club.bob, "war play", club.threads()[0])).response
    await club.click(club.bob, "Play in a thread", answer)
    assert len(club.threads()) == 2


async def test_a_double_click_makes_one_thread(club):
    answer = await turned_away(club)
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=2)
    await club.alice.click(answer, label="Play in a thread")
    club.env.backend.faults.clear()
    await club.click(club.alice, "Play in a thread", answer)
    assert len(club.threads()) == 1


async def test_without_the_right_there_is_no_button(club):
    club.channel = channel_without(club, "create_public_threads")
    answer = await turned_away(club)
    assert labels(answer) == []
    assert "in a thread or another channel" in text_of(answer)


async def test_a_refusal_names_the_permission_and_the_button_works_once_it_is_given(club):
    answer = await turned_away(club)
    club.env.inject_error("POST", "/channels/*/threads", status=403, code=50013)
    assert "Create Public Threads" in said(await club.click(club.alice, "Play in a thread", answer))
    await club.click(club.alice, "Play in a thread", answer)
    assert len(club.threads()) == 1


async def test_an_outage_is_not_blamed_on_permissions(club):
    answer = await turned_away(club)
    club.env.inject_error("POST", "/channels/*/threads", status=503)
    assert "Try again" in said(await club.click(club.alice, "Play in a thread", answer))
    await club.click(club.alice, "Play in a thread", answer)
    assert len(club.threads()) == 1


def channel_without(club, *rights):
    denied = discord.PermissionOverwrite(**dict.fromkeys(rights, False))
    return club.guild.create_text_channel("no", overwrites={club.guild.default_role: denied})


def threads_of(club):
    bot = club.env.bot
    return Threads(bot, Transport(bot, bot.metrics, bot.core.shards))


@pytest.mark.parametrize(
    ("denied", "in_channel", "in_thread", "may_make"),
    [
        ("add_reactions", True, True, True),
        ("send_messages", False, True, True),
        ("send_messages_in_threads", True, False, False),
        ("create_public_threads", True, True, False),
        ("view_channel", False, False, False),
    ],
)
async def test_a_thread_and_its_channel_each_need_their_own_rights(
    club, denied, in_channel, in_thread, may_make
):
    channel, threads = channel_without(club, denied), threads_of(club)
    await club.env.settle()
    here, thread = Venue(club.guild.id, channel.id), Venue(club.guild.id, 1, channel.id)
    assert (threads.may_post(here), threads.may_post(thread)) == (in_channel, in_thread)
    assert threads.may_make(here) == threads.may_make(thread) == may_make


@pytest.mark.parametrize("denied", ["attach_files", "send_messages"])
async def test_a_thread_may_embed_and_attach_whatever_send_messages_says(club, denied):
    channel = channel_without(club, denied)
    await club.env.settle()
    allowed = rights_in(club.env.bot, Venue(club.guild.id, 1, channel.id))
    assert (allowed.embed_links, allowed.attach_files) == (True, denied != "attach_files")


async def test_an_open_thread_is_archived_with_one_call_and_a_closed_one_with_none(club):
    await club.click(club.alice, "Play in a thread", await turned_away(club))
    (thread,), threads, mark = club.threads(), threads_of(club), club.mark
    for _ in range(2):
        assert await threads.archive(thread.id) is None
        await club.env.settle()
    assert [call.json for call in club.calls_since(mark)] == [{"archived": True}]


async def test_a_name_that_automod_blocks_is_left_out(club):
    answer = await turned_away(club)
    club.env.inject_error("POST", "/channels/*/threads", status=400, code=200001)
    await club.click(club.alice, "Play in a thread", answer)
    assert [thread.name for thread in club.threads()] == ["Wild Card War"]


async def test_one_member_cannot_fill_a_channel_with_threads(club):
    for _ in range(5):
        result = await club.click(club.alice, "Play in a thread", await turned_away(club))
    assert "very often" in said(result)
    assert len(club.threads()) == 4


@pytest.mark.parametrize("end", [0, -1])
def test_any_request_fits_in_a_buttons_id_and_comes_back_whole(end):
    whole = HouseRules(**{name: rule.values[end] for name, rule in HOUSE_RULES.items()})
    for parts in itertools.product(
        Mode, [whole, HouseRules()], Level, [None, 2**63 - 1], [None, "0" * 12]
    ):
        custom_id = Request(*parts).click("thread").custom_id
        assert len(custom_id) <= 100
        assert Request.parse(Click.parse(custom_id)) == Request(*parts)
