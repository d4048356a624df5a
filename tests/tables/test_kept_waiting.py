"""A clock runs whenever someone is kept waiting, and nobody loses a match they never played."""

import pytest

from bot.engine.modes import Mode
from tests.support.club import labels, text_of


async def alice_is_at_war_with_a_computer(club):
    filler = " 2D 3D 4D 5D 6D"
    club.stack(*(top + filler for top in ("KS", "2H", "3H", "KH", "4H")))
    await club.lobby([club.alice, club.bob, club.carol], computers=2, mode="classic")
    for player in (club.alice, club.bob, club.carol):
        await club.click(player, "Flip")
    assert "Waiting for Alice to" in club.text


async def test_a_war_with_a_computer_has_a_shot_clock_for_those_who_sit_it_out(club):
    await alice_is_at_war_with_a_computer(club)
    before = club.match.prompt
    assert "Play goes on anyway" in club.text
    await club.wait(16)
    assert club.match.prompt > before


async def test_without_a_shot_clock_that_war_brings_a_ping_and_then_the_computer(club):
    await club.slash(club.admin, "war-admin settings", shot_clock=0)
    await alice_is_at_war_with_a_computer(club)
    await club.wait(61)
    assert club.pinged() == [club.alice.id]
    await club.wait(61)
    assert "The computer plays for Alice" in club.text


@pytest.mark.parametrize("how", ["out of cards", "resigned"])
async def test_the_last_person_in_cannot_walk_away_with_the_others_places(club, how):
    bobs = "2H" if how == "out of cards" else "2H 3H 4H"
    club.stack("AS KS QS JS", bobs, "3D 4D 5D 6D")
    await club.lobby([club.alice, club.bob], computers=1, mode="classic")
    await club.both("Flip")
    if how == "resigned":
        await club.resign(club.bob)
    await club.wait(61)
    assert club.pinged() == [club.alice.id]
    await club.wait(61)
    assert club.over
    assert club.sql("SELECT place FROM results ORDER BY seat") == [(1,), (3,), (2,)]


async def test_those_who_are_out_start_no_shot_clock_for_a_table_that_is_only_chatting(club):
    club.stack("AS KS QS", "2H", "3D 4D 5D", "4C 5C 6C")
    people = [club.alice, club.bob, club.carol, club.admin]
    await club.lobby(people, mode="classic", decks=1)
    for player in people:
        await club.click(player, "Flip")
    await club.wait(59)
    assert (club.round, "Bob is out" in club.text) == (1, True)


@pytest.mark.parametrize("mode", list(Mode))
@pytest.mark.parametrize("computers", [0, 1])
@pytest.mark.parametrize("looks", [False, True])
async def test_whoever_never_turns_a_card_closes_the_match_with_no_result(
    club, mode, computers, looks
):
    await club.lobby([club.alice, club.bob], computers, mode=mode.value)
    await club.click(club.alice, "Play to the end")
    if looks:  # At their cards, which is not playing them.
        for label in {"Wild cards", "My hand"} & {*labels(club.table)}:
            await club.panel(club.bob, label)
    await club.wait(61)
    assert "closes with no result" in text_of(club.public()[-1])
    await club.wait(61)
    assert "Someone never turned a card" in club.text
    assert (club.match, club.sql("SELECT * FROM results")) == (None, [])


async def test_one_person_gets_no_win_over_two_whom_the_shot_clock_played_for(club):
    await club.lobby([club.alice, club.bob, club.carol])
    await club.click(club.alice, "Play to the end")
    await club.wait(125)
    assert (club.match, club.sql("SELECT * FROM results")) == (None, [])


@pytest.mark.parametrize("mode", list(Mode))
@pytest.mark.parametrize("people", [3, 4])
async def test_a_rematch_that_someone_declines_is_dealt_as_it_was_accepted(club, mode, people):
    *players, leaver = [club.alice, club.bob, club.carol, club.admin][:people]
    await club.lobby([*players, leaver], mode=mode.value)
    for player in (*players, leaver):
        await club.click(player, "Play to the end")
    await club.click(club.alice, "Rematch")
    offered = club.match.rules
    for player in players[1:]:
        await club.click(player, "Accept")
    await club.click(leaver, "Decline")
    assert club.match.game.rules == offered


async def test_a_challenge_that_discord_shows_late_still_gets_its_five_minutes(club):
    club.env.inject_error("*", "*", status=503, times=None)
    await club.alice.slash(club.channel, "war play", opponent=club.bob)
    await club.wait(100)
    club.env.backend.faults.clear()
    await club.wait(100)
    shown_at = club.table.created_at.timestamp()
    assert f"<t:{round(shown_at + 300.5)}:R>" in club.text
    await club.wait(shown_at + 295 - club.env.now().timestamp())
    await club.click(club.bob, "Accept")
    assert "The cards are dealt" in club.text
