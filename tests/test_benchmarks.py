"""The benchmarks' yardstick and arithmetic. Nothing here is timed."""

import random
from collections import deque

import pytest

from benchmarks import bare, stock
from benchmarks.load import held_up, pictured
from benchmarks.report import Row, markdown, percentile
from benchmarks.table import Press
from bot.engine import autoplay, game
from bot.engine.cards import DECK, rank
from bot.engine.chance import Chance
from bot.engine.rules import Pickup, Rules
from bot.engine.state import Ending


def press(sent_at=0.0, latency=0.01, missed=False, new_round=True, uploaded=0):
    return Press(sent_at, latency, False, missed, new_round, uploaded)


def engine_game(piles, pickup, seed):
    state = game.lay_out(Rules(pickup=pickup), Chance(seed), piles)
    while not state.ending:
        game.play(state, autoplay.next_move(state))
    left = [[rank(card) for card in seat.pile] for seat in state.seats]
    return state.rounds, [[], []] if state.ending is Ending.DEADLOCK else left


@pytest.mark.parametrize("cards", [8, 16, 52])  # Few ranks make many wars, and last cards in them.
@pytest.mark.parametrize("tight", [True, False])
def test_given_the_same_chance_a_bare_loop_plays_the_engines_game(cards, tight):
    for number in range(40):
        deck = random.Random(number).sample(DECK[:cards], cards)
        piles, seed = [deck[::2], deck[1::2]], stock.seed(number)
        one, two = (deque(map(rank, pile)) for pile in piles)
        chance = Chance(seed)
        if tight:
            rounds = bare.play(one, two, chance.shuffle, lambda _, c=chance: 1 - c.below(2))
        else:
            rounds = bare.play_shuffling(one, two, chance.shuffle)
        assert (rounds, [list(one), list(two)]) == engine_game(piles, Pickup.SHUFFLED, seed)


def test_a_percentile_is_a_value_that_was_seen():
    assert [percentile(range(100, 0, -1), percent) for percent in (0, 50, 99)] == [1, 50, 99]
    assert percentile([1, 2, 9], 99) == 9


def test_only_a_picture_that_comes_with_its_round_counts():
    late = press(new_round=False, uploaded=9_000)
    assert pictured([press(uploaded=9_000), press(), late]) == 0.5


def test_clicks_are_held_up_if_five_times_slower_or_missed():
    def met(during):
        return held_up("", [press(0.5, 0.01), during, press(9, 2.0)], [(2, 3)], [(0, 1)]).met

    assert met(press(2.5, 0.04))
    assert not met(press(2.5, 0.06))
    assert not met(press(2.5, 0.01, missed=True))


def test_the_table_marks_a_miss_and_passes_no_verdict_without_a_target():
    lines = markdown([Row("Text", "0.2", "0.3", met=False), Row("Idle", "90 MB")]).splitlines()
    assert lines[2:] == ["| Text | 0.2 | 0.3 | **no** |", "| Idle | 90 MB |  |  |"]
