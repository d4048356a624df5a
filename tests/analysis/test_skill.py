"""The score for skill."""

from dataclasses import replace
from statistics import fmean

import pytest

from benchmarks.skill import PLAYERS, attempt, measure, seeds
from bot.analysis import levels, skill
from bot.engine import game
from bot.engine.computer import Level
from bot.engine.memory import Memory
from bot.engine.modes import MODES, Mode
from bot.engine.moves import FLIP, choices, deciding
from bot.matches import seating

WILD, HAND = MODES[Mode.WILD], MODES[Mode.HAND]


def advised(state, memory):
    return levels.at_once(Level.HARD, state, memory, 0)


@pytest.mark.parametrize(("rules", "deals"), [(WILD, 80), (HAND, 30)])
def test_on_one_deal_the_stronger_player_outranks_the_weaker(rules, deals):
    assert [row for row in measure(rules, seeds(rules, "test", deals)) if row.met is False] == []


@pytest.mark.parametrize(
    "rules",
    [
        replace(WILD, swap=True),
        replace(WILD, rounds=0),
        replace(HAND, swap=True),
        replace(HAND, rounds=100),
    ],
)
def test_under_house_rules_the_play_that_scores_100_is_the_play_that_wins(rules):
    deals = seeds(rules, "test", 40 if rules.hand else 200)
    played = [
        [attempt(rules, seed, player) for seed in deals]
        for player in (advised, PLAYERS["normal"], PLAYERS["never"])
    ]
    best, *others = (fmean(each.won for each in theirs) for theirs in played)
    assert {each.score for each in played[0]} == {100}
    assert best > max(others)


@pytest.mark.parametrize("rules", [WILD, HAND])
def test_a_mark_is_the_same_however_the_hidden_cards_lie(rules):
    state, memory, compared = game.deal(rules, 2, "hidden"), Memory.blank(2), 0
    while not state.ending:
        seats = deciding(state)
        other = state.copy()
        for seat in other.seats:
            seat.pile.reverse()
        his = other.seats[1]
        for held in (his.hand, his.wilds) if len(his.pile) > 3 else ():
            held[:], his.pile[: len(held)] = his.pile[: len(held)], held[:]
        for move in choices(state, 0) if 0 in seats else ():
            marks = skill.marked((), state, memory, 0, move)
            assert marks == skill.marked((), other, memory, 0, move)
            compared += len(marks)
        move = choices(state, seats[0])[-1] if seats else FLIP
        memory.watch(move, state, game.play(state, move))
    assert compared > 20


@pytest.mark.parametrize("rules", [WILD, HAND])
@pytest.mark.parametrize("player", ["normal", "eager", "never"])
def test_the_costs_add_up_to_what_the_score_lacks_and_a_best_move_costs_nothing(rules, player):
    for seed in seeds(rules, "costs", 15):
        played = attempt(rules, seed, PLAYERS[player])
        costs = list(zip(played.marks, skill.costs(played.marks, played.score), strict=True))
        assert sum(cost for _, cost in costs) == 100 - played.score
        assert not any(cost for mark, cost in costs if mark.grade is skill.Grade.BEST)


def test_a_deal_with_almost_no_choice_is_skipped_but_not_for_ever(monkeypatch):
    dull = next(seed for seed in map(str, range(99)) if not skill.offers_choice(WILD, seed))
    [lively] = seeds(WILD, "lively", 1)
    monkeypatch.setattr(seating, "new_seed", iter([dull, dull, lively]).__next__)
    assert seating.new_scored_seed(WILD) == lively
    monkeypatch.setattr(seating, "new_seed", lambda: dull)
    assert seating.new_scored_seed(WILD) == dull
