"""Challenges, lobbies, resigning and rematches."""

import pytest

from tests.support import phases
from tests.support.club import labels, said, text_of


async def test_a_challenge_shows_the_rules_and_the_usual_length_and_pings_its_target(club):
    await club.slash(club.alice, "war play", opponent=club.bob)
    assert labels(club.table) == ["Accept", "Decline"]
    for words in ("Alice challenges Bob", "3 secret wild", "after 50 rounds", "about 3 minutes"):
        assert words in club.text
    assert club.pinged() == [club.bob.id]


async def test_accepting_turns_the_challenge_into_the_table(club):
    await club.duel()
    assert labels(club.table) == ["Flip", "Wild cards", "To next war", "Play to the end"]
    assert club.round == 1
    assert [message.content for message in club.public()] == [""]


async def test_only_the_person_challenged_can_accept(club):
    await phases.challenge(club)
    assert "for the players" in said(await club.click(club.carol, "Accept"))
    assert "for the players" in said(await club.click(club.carol, "Decline"))
    assert "already in" in said(await club.click(club.alice, "Accept"))
    assert "Accept" in labels(club.table)


@pytest.mark.parametrize(("who", "words"), [("bob", "declined"), ("alice", "called off")])
async def test_declining_frees_the_channel(club, who, words):
    await phases.challenge(club)
    await club.click(getattr(club, who), "Decline")
    assert words in club.text
    assert not club.table.components
    await club.duel()


async def test_nobody_can_challenge_themselves_another_bot_or_an_outsider(club):
    robot = club.guild.add_member(club.env.create_user("Robot", bot=True))
    outsider = club.env.create_user("Olive")
    for opponent, words in [(club.alice, "yourself"), (robot, "bots"), (outsider, "not in this")]:
        assert words in said(await club.slash(club.alice, "war play", opponent=opponent))
    assert club.public() == []


@pytest.mark.parametrize("phase", phases.LIVE)
async def test_a_busy_channel_links_to_its_table_and_says_how_to_free_it(club, phase):
    await phase(club)
    answer = said(await club.slash(club.carol, "war play"))
    assert f"/{club.channel.id}/{club.table.id}" in answer
    assert "/war-admin end" in answer


async def test_a_player_may_sit_at_a_table_in_every_channel_and_thread(club):
    await club.duel()
    thread = club.env.backend.create_thread(club.channel.id, "side table", club.alice.id)
    places = [club.guild.create_text_channel("second"), *club.channel.threads]
    assert places[1].id == thread.id
    for place in places:
        await club.slash(club.bob, "war play", place, opponent=club.computer)
        await club.click(club.bob, "Play to the end", club.table_in(place))
        assert labels(club.table_in(place))[-2:] == ["Rematch", "Review"]
    assert not club.over


async def test_repeated_challenges_are_posted_but_ping_once_in_ten_minutes(club):
    for _ in range(3):
        await phases.challenge(club)
        await club.click(club.alice, "Decline")
    assert (len(club.public()), club.pinged()) == (3, [club.bob.id])
    await club.wait(600)
    await phases.challenge(club)
    assert club.pinged() == [club.bob.id] * 2


async def test_a_lobby_seats_its_opener_and_up_to_seven_more(club):
    await club.slash(club.alice, "war play")
    assert labels(club.table, enabled=False) == ["Start"]
    assert "already have a seat" in said(await club.click(club.alice, "Join"))
    await club.click(club.bob, "Join")
    for _ in range(5):
        await club.click(club.alice, "Add computer")
    await club.click(club.carol, "Join")
    assert labels(club.table, enabled=False) == ["Add computer"]
    assert "seats are taken" in said(await club.click(club.admin, "Join"))
    assert "Two decks" in club.text
    await club.click(club.alice, "Start")
    assert club.text.count("13 cards") == 8


async def test_only_the_host_runs_the_lobby_and_the_next_person_takes_over(club):
    await phases.lobby(club)
    for label in ("Start", "Cancel", "Add computer"):
        assert "first player" in said(await club.click(club.bob, label))
    assert "no seat" in said(await club.click(club.carol, "Leave"))
    await club.click(club.alice, "Add computer")
    await club.click(club.alice, "Leave")
    assert "Bob starts the match" in club.text
    await club.click(club.bob, "Leave")
    assert "called off" in club.text


async def test_the_host_can_cancel_a_lobby(club):
    await phases.lobby(club)
    await club.click(club.alice, "Cancel")
    assert (club.match, labels(club.table)) == (None, [])


async def test_a_doubled_click_adds_one_computer(club):
    await club.slash(club.alice, "war play")
    with club.lagging():
        await club.click(club.alice, "Add computer")
    await club.click(club.alice, "Add computer")
    assert len(club.match.players) == 2


async def test_a_lobby_refuses_a_player_for_whom_there_are_no_wilds(club):
    await club.slash(club.alice, "war play", decks=1)
    for _ in range(4):
        await club.click(club.alice, "Add computer")
    assert "All the seats are taken" in said(await club.click(club.bob, "Join"))
    assert len(club.match.players) == 5


@pytest.mark.parametrize("phase", phases.PLAYING)
async def test_resigning_needs_a_confirmation_and_is_a_loss(club, phase):
    await phase(club)
    begun = club.match.game.rounds > 0
    question = (await club.slash(club.bob, "war resign")).response
    assert question.ephemeral
    assert not club.over
    await club.click(club.bob, "Resign", question)
    assert ("Alice wins" if begun else "Nobody wins") in club.text
    assert "resigned" in club.text
    assert "Bob · 0 wins, 1 loss" in await club.board()
    assert labels(question) == []


@pytest.mark.parametrize("phase", [phases.challenge, phases.lobby])
async def test_resigning_before_the_deal_is_only_leaving(club, phase):
    await phase(club)
    await club.resign(club.bob)
    assert "Bob" not in club.text
    assert "Nobody is on this board" in await club.board()


async def test_agreeing_to_leave_a_lobby_does_not_resign_the_match_that_it_became(club):
    await phases.lobby(club)
    question = (await club.slash(club.bob, "war resign")).response
    await club.click(club.alice, "Start")
    await club.click(club.bob, "Resign", question)
    assert "counts as a loss" in question.content
    assert not club.over


async def test_an_old_confirmation_never_resigns_a_later_match(club):
    await club.duel()
    question = (await club.slash(club.bob, "war resign")).response
    await phases.play_out(club)
    await club.duel()
    await club.click(club.bob, "Resign", question)
    assert "match is over" in question.content
    assert not club.over


async def test_commands_that_need_a_match_say_when_there_is_none(club):
    for command in ("war table", "war resign", "war-admin end"):
        assert "no match in this channel" in said(await club.slash(club.admin, command))
    await club.duel()
    assert "no seat" in said(await club.slash(club.carol, "war resign"))


async def test_someone_who_resigns_or_is_out_holds_nobody_up_and_everyone_is_placed(club):
    club.stack("AS KS QS 2S", "3H 4H 5H", "2D", "4C 5C 6C")
    await club.lobby([club.alice, club.bob, club.carol, club.admin], mode="classic")
    for player in (club.alice, club.bob, club.carol, club.admin):
        await club.click(player, "Flip")
    assert "Carol is out of cards" in club.text
    assert "You are out" in said(await club.click(club.carol, "Flip"))
    await club.both("Flip")
    await club.resign(club.admin)
    assert club.round == 2
    await club.both("Flip")
    assert club.over
    assert club.sql("SELECT place FROM results ORDER BY seat") == [(1,), (2,), (4,), (3,)]


@pytest.mark.parametrize("second_click", ["Rematch", "Accept"])
async def test_a_rematch_keeps_the_rules_and_needs_everyone(club, second_click):
    club.stack("AS", "2H", "3D")
    await club.lobby([club.alice, club.bob, club.carol], mode="low", face_down="3", rounds=9)
    for player in (club.alice, club.bob, club.carol):
        await club.click(player, "Flip")
    summary = club.table
    assert "for the players" in said(await club.click(club.admin, "Rematch"))
    await club.click(club.bob, "Rematch")
    assert "Bob wants a rematch" in club.text
    assert "already in" in said(await club.click(club.bob, "Rematch", summary))
    for player in (club.alice, club.carol):
        assert club.match.game is None
        await club.click(player, second_click, summary if second_click == "Rematch" else None)
    rules = club.match.game.rules
    assert (rules.ranking, rules.face_down, rules.rounds) == ("low-wins", "3", 9)
    assert "Alice wins" in text_of(club.public()[0])


async def test_a_rematch_with_the_computer_starts_at_once(club):
    await club.slash(club.alice, "war play", opponent=club.computer)
    await club.click(club.alice, "Play to the end")
    await club.click(club.alice, "Rematch")
    assert "Flip" in labels(club.table)


async def test_a_rematch_waits_its_turn_for_the_channel(club):
    await phases.summary(club)
    summary = club.table
    await club.slash(club.carol, "war play")
    assert "already has a match" in said(await club.click(club.alice, "Rematch", summary))
