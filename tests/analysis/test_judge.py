"""One judge is behind the hints, Review's marks and `hard`, so they never contradict."""

from statistics import median

import pytest

from benchmarks.advice import follow_advice
from bot.analysis import hard, judge
from bot.analysis.advice import Why, advise
from bot.analysis.guessing import sight_of
from bot.analysis.hindsight import Decision, marks
from bot.engine import notation
from bot.engine.computer import Level
from bot.engine.memory import Memory
from bot.engine.modes import Mode
from bot.engine.moves import choices
from tests.analysis.test_hard import WITH_CHOICES, decisions, rearranged
from tests.engine.table import deal

LOW, OTHER = "2S 3S 4S 5S 6S 7S 8S 9S 2C 3C 4C 5C", "2H 3H 4H 5H 6H 7H 8H 9H 2D 3D 4D 5D"


@pytest.mark.parametrize("mode", WITH_CHOICES)
def test_hidden_cards_and_the_seed_change_no_advice(mode):
    checked = 0
    for state, memory, seat, chance in decisions(mode, games=14, share=0.5):
        advice = advise(state, memory, seat)
        assert advice == advise(rearranged(state, seat, chance), memory, seat)
        assert advice.move in choices(state, seat)
        checked += 1
    assert checked > 40


@pytest.mark.parametrize("mode", WITH_CHOICES)
def test_hard_leaves_the_advice_only_where_the_hint_calls_it_close(mode):
    clear = 0
    for state, memory, seat, _ in decisions(mode, games=14, share=0.15):
        sight, advice = sight_of(state, memory, seat), advise(state, memory, seat)
        appraisal, move = judge.appraise(sight), hard.think(sight, 1_500)
        assert move in appraisal.sound
        assert advice.close or appraisal.is_best(move)
        assert hard.at_a_glance(sight) == advice.move
        clear += not advice.close
    assert clear


@pytest.mark.parametrize("mode", WITH_CHOICES)
@pytest.mark.slow
def test_review_praises_only_the_advice_and_blames_nothing_that_hard_might_play(mode):
    verdicts = set()
    for state, memory, seat, _ in decisions(mode, games=30, share=1):
        if judge.rounds_left(state) > 2:  # Longer games are slow to play out.
            continue
        sight, advice = sight_of(state, memory, seat), advise(state, memory, seat)
        sound = judge.appraise(sight).sound
        for move in choices(state, seat):
            for mark in marks([Decision(sight, move)], 1_500)[0]:
                better, worse = (move, mark.other) if mark.gain > 0 else (mark.other, move)
                assert judge.kind(better) == judge.kind(advice.move)
                assert worse not in sound
                verdicts.add(mark.gain > 0)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("piles", "wilds", "rounds", "move", "why"),
    [
        ((f"2D {LOW}", f"KH {OTHER}"), ("AS", "JH"), 1, "wild 1 AS", Why.PASSING_LOSES),
        ((f"2D {LOW}", "9D 3H"), ("JS", "AH"), 1, "pass 1", Why.PASSING_WINS),
        (("2D", f"3D {OTHER}"), ("JS", ""), 50, "wild 1 JS", Why.OUT_OF_PILE),
        ((f"10D {LOW}", f"AH {OTHER}"), ("AS", ""), 30, "wild 1 AS", Why.HIGH_CARD),
        ((f"7D {LOW}", f"9D {OTHER}"), ("AS", ""), 2, "wild 1 AS", Why.LITTLE_TIME),
        ((f"2D {LOW}", f"6D {OTHER}"), ("AS", ""), 50, "pass 1", Why.BETTER_POT),
        ((f"6C {LOW}", f"6D {OTHER}"), ("AS", ""), 50, "pass 1", Why.WAR_AHEAD),
        ((f"2D {LOW}", f"10D {OTHER}"), ("JS", "QH KH AH"), 50, "pass 1", Why.MAY_BE_TOPPED),
    ],
)
def test_the_reason_fits_the_table(piles, wilds, rounds, move, why):
    table = deal(*piles, wilds=wilds, rounds=rounds).flip()
    assert advise(table.state, Memory.blank(2), 0)[:2] == (notation.read(move), why)


def test_following_the_advice_beats_normal_and_leaves_choices_until_late():
    results = [follow_advice(Mode.WILD, Level.NORMAL, str(seed)) for seed in range(400)]
    assert sum(result.won for result in results) / 400 >= 0.58
    assert median(result.last_choice for result in results) >= 35
