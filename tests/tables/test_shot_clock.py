"""With three or more people, nobody waits long for the slowest."""

import re

import pytest

from tests.support.club import labels, said

PILES = ("KS 2S 3S 4S 5S 6S 7S 8S", "9H 3H 4H 5H 6H 7H 8H 2H", "2D 4D 5D 6D 7D 8D 9D 3D")


async def three(club, holding=(), **options):
    club.stack(*PILES, holding=holding)
    await club.lobby([club.alice, club.bob, club.carol], **{"mode": "classic", **options})


async def test_the_first_click_starts_a_countdown_after_which_the_cards_are_turned(club):
    await three(club)
    await club.wait(40)
    assert "⏰" not in club.text
    await club.click(club.alice, "Flip")
    ends = int(re.search(r"⏰ Play goes on anyway <t:(\d+):R>", club.text)[1])
    assert ends == pytest.approx(club.env.now().timestamp() + 15, abs=1)
    await club.wait(10)
    await club.click(club.bob, "Flip")
    assert f"<t:{ends}:R>" in club.text
    await club.wait(4.9)
    assert "The cards are dealt" in club.text
    await club.wait(1)
    assert "Alice takes 3 cards" in club.text
    assert "Play goes on anyway" not in club.text
    await club.wait(30)
    assert club.round == 1


async def test_the_absentee_passes_on_wilds_and_keeps_them(club):
    await three(club, holding=("", "", "AD"), mode="wild")
    for who in (club.alice, club.bob, club.carol):
        await club.click(who, "Flip")
    await club.both("Flip")
    await club.wait(16)
    assert club.round == 2
    assert "played a wild" not in club.text
    assert "1 wild" in club.text


async def test_in_hand_a_card_is_picked_for_them(club):
    await three(club, mode="hand")
    await club.play_card(club.alice, "2♠", "My hand")
    await club.wait(16)
    assert "Bob 9♥" in club.text
    assert "Bob takes 3 cards" in club.text


async def test_someone_who_stays_away_is_still_pinged_and_then_sat_in_for(club):
    await club.lobby([club.alice, club.bob, club.carol], mode="classic", ties="all")
    for _ in range(4):
        assert club.pinged() == []
        await club.both("Flip")
        await club.wait(16)
    assert club.pinged() == [club.carol.id]
    for _ in range(4):
        await club.both("Flip")
        await club.wait(16)
    assert "The computer plays for Carol" in club.text


async def test_a_click_ends_their_absence(club):
    await club.lobby([club.alice, club.bob, club.carol], mode="classic", ties="all")
    for turn in range(8):
        await club.both("Flip")
        await (club.click(club.carol, "Flip") if turn % 3 == 2 else club.wait(16))
    assert club.pinged() == []


async def test_downtime_does_not_run_it_down(club):
    await three(club)
    await club.click(club.alice, "Flip")
    await club.restart(down_for=600)
    await club.wait(5)
    assert "The cards are dealt" in club.text
    await club.wait(12)
    assert "Alice takes 3 cards" in club.text


async def test_two_people_and_a_computer_have_none(club):
    await club.lobby([club.alice, club.bob], computers=1)
    await club.click(club.alice, "Flip")
    await club.wait(30)
    assert "The cards are dealt" in club.text
    assert "⏰" not in club.text


@pytest.mark.parametrize(("seconds", "turned"), [(0, False), (40, False), (5, True)])
async def test_an_admin_sets_it_or_turns_it_off(club, seconds, turned):
    await club.slash(club.admin, "war-admin settings", shot_clock=seconds)
    await three(club)
    await club.click(club.alice, "Flip")
    await club.wait(20)
    assert ("takes 3 cards" in club.text) == turned


@pytest.mark.parametrize("seconds", [-1, 601])
async def test_a_time_out_of_range_is_refused(club, seconds):
    assert "must be from 1 to 600" in said(
        await club.slash(club.admin, "war-admin settings", shot_clock=seconds)
    )


async def test_a_war_of_hands_has_no_countdown_until_a_fighter_has_picked(club):
    club.stack(PILES[0], PILES[1].replace("9H", "KH"), PILES[2])
    await club.lobby([club.alice, club.bob, club.carol], mode="hand")
    for who, card in ((club.alice, "K♠"), (club.bob, "K♥"), (club.carol, "2♦")):
        await club.play_card(who, card, "My hand")
    assert ("War!" in club.text, "⏰" in club.text) == (True, False)
    panel = await club.panel(club.alice, "My hand")
    await club.click(club.alice, labels(panel)[0], panel)
    assert "⏰" in club.text


async def test_two_people_who_are_left_have_no_shot_clock(club):
    await three(club)
    await club.resign(club.carol)
    await club.click(club.alice, "Flip")
    assert "⏰" not in club.text


async def test_nobody_is_told_that_it_is_their_move_during_a_race(club):
    await club.lobby([club.alice, club.bob, club.carol], mode="speed")
    await club.both("Flip")
    for _ in range(32):
        await club.wait(2)
    assert (club.match.racing, club.pinged()) == (True, [])
