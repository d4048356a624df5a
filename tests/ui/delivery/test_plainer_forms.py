"""A message that Discord objects to is sent again without its names, or without its picture."""

import pytest

from tests.support import phases
from tests.support.club import said, text_of
from tests.support.knockout import Knockout

CALLBACK = "/interactions/*/callback"


def block(club, code=200000, path=CALLBACK, times=1):
    club.env.inject_error("POST", path, status=400, code=code, times=times)


@pytest.mark.parametrize("code", [200000, 200001, 240000])
@pytest.mark.parametrize("command", ["leaderboard", "stats"])
async def test_a_blocked_board_is_posted_without_names(club, command, code):
    await club.beat(club.alice, club.bob)
    block(club, code)
    answer = (await club.slash(club.alice, command)).response
    assert not answer.ephemeral
    assert "1 win" in text_of(answer)
    assert not any(name in text_of(answer) for name in ("Alice", "Bob"))


async def test_a_blocked_page_is_turned_without_names(club):
    for number in range(6):
        await club.beat(club.member(f"Won{number}"), club.member(f"Lost{number}"))
    board = (await club.slash(club.carol, "leaderboard")).response
    block(club)
    await club.click(club.carol, "Next", board)
    assert "Page 2 of 2" in text_of(club.public()[-1])
    assert "Lost" not in text_of(club.public()[-1])


async def test_a_blocked_daily_score_is_shared_without_the_name(club):
    table = (await club.slash(club.alice, "war daily")).response
    await club.click(club.alice, "Play to the end", table)
    block(club)
    await club.click(club.alice, "Share", table)
    assert "Player A ended with" in text_of(club.public()[-1])


async def test_a_blocked_ping_is_sent_without_names(club):
    await phases.flip(club)
    await club.wait(110)
    block(club, path="/webhooks/*")
    await club.wait(11)
    assert "The computer has sat in for Player B" in text_of(club.public()[-1])


async def test_a_blocked_review_is_shown_without_names(club):
    await club.beat(club.alice, club.bob)
    review = (await club.click(club.alice, "Review")).response
    block(club)
    mark = club.mark
    assert "went wrong" not in said(await club.click(club.alice, "Details", review))
    assert "Player A" in club.sent(mark)


async def test_a_blocked_question_about_a_player_is_asked_without_the_name(club):
    await club.beat(club.alice, club.bob)
    block(club)
    question = said(await club.slash(club.admin, "war-admin remove-player", player=club.alice))
    assert ("This deletes the results" in question, "Alice" in question) == (True, False)


async def test_a_blocked_bracket_is_shown_without_names(club):
    knockout = await Knockout(club, 3).sign_up()
    block(club)
    await club.click(club.bob, "Leave", knockout.message)
    assert ("Player" in knockout.text, "Alice" in knockout.text) == (True, False)


async def test_the_nameless_form_is_tried_only_once(club):
    block(club, times=2)
    assert "went wrong" in said(await club.slash(club.alice, "stats"))


@pytest.mark.parametrize("code", [50035, 240000])
async def test_a_thread_whose_name_is_refused_takes_the_plain_one(club, code):
    await club.duel()
    busy = (await club.slash(club.carol, "war play")).response
    block(club, code, "/channels/*/threads")
    await club.click(club.carol, "Play in a thread", busy)
    assert [thread.name for thread in club.threads()] == ["Wild Card War"]


async def test_one_refused_upload_spares_every_kind_of_message_in_that_server(pictured):
    club = pictured
    block(club, 400001)
    daily = (await club.slash(club.alice, "war daily")).response
    mark = club.mark
    await club.click(club.alice, "Flip", daily)
    await club.solo()
    assert len(club.calls_since(mark)) == 2
    assert not any(message.attachments for message in club.channel.history(viewer=club.alice))

    elsewhere = club.env.create_guild("Elsewhere")
    dave, channel = club.member("Dave", elsewhere), elsewhere.create_text_channel("war")
    assert (await club.slash(dave, "war daily", channel)).response.message.attachments
