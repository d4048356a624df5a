"""Speed War: the bot turns the cards, and people slap."""

import re

import pytest

from bot.engine import computer
from tests.support.club import labels, said


@pytest.fixture
async def racing(club):
    """Alice and Bob, one flip before a match."""
    await club.duel("2S 7S 3S 4S 5S", "9H 7H 8H 6H KH", mode="speed")
    assert labels(club.table, enabled=False) == ["Slap"]
    await club.both("Flip")
    return club


async def test_once_all_are_ready_the_cards_turn_by_themselves(racing):
    assert (racing.round, labels(racing.table, enabled=False)) == (1, ["Flip"])
    await racing.wait(2.4)
    assert racing.round == 1
    await racing.wait(0.2)
    assert racing.round == 2
    await racing.wait(2.5)
    assert "The heap holds 6 cards" in racing.text  # An unslapped match stays in it.


async def test_the_first_slap_takes_the_heap_and_its_margin_is_shown(racing):
    await racing.wait(3)
    await racing.click(racing.bob, "Slap")
    await racing.wait(0.125)
    await racing.click(racing.alice, "Slap")
    assert "Bob slapped first by 125 ms, and takes 4 cards" in racing.text
    assert "Too late" in said(await racing.click(racing.alice, "Slap"))
    await racing.wait(2.6)
    assert racing.round == 3


async def test_a_lone_slap_wins_after_a_moment(racing):
    await racing.wait(4.9)
    await racing.click(racing.alice, "Slap")
    await racing.wait(0.5)
    assert "Alice slapped, and takes 4 cards" in racing.text


async def test_a_false_slap_gives_away_one_card_once_a_flip(racing):
    for _ in range(2):
        await racing.click(racing.alice, "Slap")
    for words in ("Alice slapped wrongly", "2♠ · 3 cards", "9♥ · 5 cards"):
        assert words in racing.text


@pytest.mark.parametrize(
    ("flip", "after", "words"),
    [
        (2, 0.25, "Too late"),  # A match, but nobody reacts that fast.
        (2, 0.35, "Alice slapped, and takes 4"),
        (3, 0.1, "Too late"),  # It covers a match, which a lagging screen still shows.
        (3, 0.95, "Too late"),
        (3, 1.05, "Alice slapped wrongly"),
        (4, 0.25, "Too late"),
        (4, 0.35, "Alice slapped wrongly"),
    ],
)
async def test_a_slap_too_soon_to_be_a_reaction_is_for_the_flip_before_and_costs_nothing(
    racing, flip, after, words
):
    await racing.wait(2.5 * (flip - 1) + after)
    seq, answer = racing.match.seq, await racing.click(racing.alice, "Slap")
    if words == "Too late":
        assert "costs nothing" in said(answer)
        assert racing.match.seq == seq
    else:
        await racing.wait(0.5)
        assert words in racing.text


async def test_a_slap_brings_back_a_table_that_no_timer_can_edit(racing):
    racing.env.inject_error("PATCH", "*", status=403, code=50001, times=None)
    await racing.restart()
    await racing.wait(60)
    await racing.click(racing.alice, "Slap")
    racing.env.backend.faults.clear()
    await racing.wait(2.6)
    assert racing.round == 2


async def test_level_leaders_draw_at_the_limit(club):
    await club.duel(mode="speed", rounds=3)
    await club.both("Flip")
    await club.wait(8)
    assert "It's a draw" in club.text


async def against_the_computer(club):
    club.seed(1)
    club.stack("7S 2S", "7H 3H")
    await club.slash(club.alice, "war play", opponent=club.computer, mode="speed")
    await club.click(club.alice, "Flip")
    return computer.reaction_ms(club.match.game.chance.seed, 1, 1) / 1000


@pytest.mark.parametrize("wrong_by", [0, -2.5, 2.5, 7_200])
async def test_a_quick_person_beats_the_computer_whatever_the_hosts_clock_says(club, wrong_by):
    club.set_host_clock(wrong_by)
    await club.restart()
    reaction = await against_the_computer(club)
    await club.wait(0.6)
    await club.click(club.alice, "Slap")
    margin = re.search(r"Alice slapped first by ([\d,]+) ms", club.text)[1]
    assert int(margin.replace(",", "")) == pytest.approx(reaction * 1000 - 600, abs=2)


async def test_the_computer_beats_a_slow_one(club):
    await club.wait(await against_the_computer(club) + 0.1)
    await club.click(club.alice, "Slap")
    assert "Otto slapped first" in club.text


async def test_the_computer_slaps_by_itself(club):
    await club.wait(await against_the_computer(club) + 0.45)
    assert "Otto slapped, and takes 2 cards" in club.text


async def test_no_card_is_turned_while_nobody_can_see_the_table(racing):
    racing.env.inject_error("PATCH", "*", status=403, code=50013, times=None)
    await racing.wait(60)
    assert racing.match.game.rounds == 2
    await racing.click(racing.alice, "Slap")  # Aimed at the first flip, so it is late.
    racing.env.backend.faults.clear()
    await racing.click(racing.alice, "Slap")
    await racing.wait(2.6)
    assert racing.round == 3


async def test_a_race_asks_discord_when_its_flip_was_shown(club):
    await club.duel(mode="speed")
    await club.both("Flip")
    response = [call for call in club.env.http_requests if call.path.endswith("/callback")][-1]
    assert "with_response" in response.params
