"""The odds and the verdicts on choices."""

from dataclasses import replace
from math import inf, sqrt

import pytest

from benchmarks.calibration import forecasts
from bot.analysis import review
from bot.analysis.guessing import sight_of
from bot.analysis.hindsight import Decision, marks
from bot.analysis.odds import chance_to_win
from bot.analysis.review import Played
from bot.engine import game, notation
from bot.engine.memory import Memory
from bot.engine.modes import MODES, Mode
from bot.engine.moves import Resign
from bot.engine.rules import Rules
from tests.engine.table import deal, play_out


def played(rules, seed, seats=2):
    state = game.deal(rules, seats, seed)
    return Played(rules, seats, seed, play_out(state)), state


def test_forecasts_come_true_as_often_as_they_say():
    made = [each for n in range(150) for each in forecasts(Mode.WILD, 0.04, n) if each]
    for half in (False, True):
        some = [(chance, won) for chance, won in made if (chance > 0.5) == half]
        expected, error = sum(c for c, _ in some), sqrt(sum(c * (1 - c) for c, _ in some))
        assert abs(sum(won for _, won in some) - expected) < 3.5 * error
        assert abs(expected / len(some) - 0.5) > 0.15, "the forecasts say nothing"


def test_the_deals_odds_follow_the_aces():
    """Published simulations give 13% with no ace of a classic deal, and 87% with all four."""
    found = {}
    for seed in map(str, range(60)):
        aces = sum(card >= 56 for card in game.deal(Rules(), 2, seed).seats[0].pile)
        if aces in (0, 4) and aces not in found:
            found[aces] = review.odds(played(Rules(), seed)[0], 0, 0.15).deal.chance
    assert found[0] < 0.3 < 0.7 < found[4]


@pytest.mark.parametrize(("mode", "seats"), [(Mode.WILD, 2), (Mode.HAND, 3), (Mode.SWAP, 2)])
def test_the_chart_runs_from_the_deal_to_the_result_and_turns_towards_it(mode, seats):
    match, end = played(replace(MODES[mode], rounds=30), "chart", seats)
    winner = next(number for number, seat in enumerate(end.seats) if seat.place == 1)
    odds = review.odds(match, winner, 0.25)
    rounds = [point.round for point in odds.chart]
    assert rounds == sorted(set(rounds))
    assert (odds.chart[0], odds.chart[-1][:2]) == (odds.deal, (end.rounds, 1))
    assert odds.turning is None or odds.turning[0].chance < odds.turning[1].chance
    assert review.odds(match, winner, 0.25) == odds


def test_a_turning_point_is_still_there_when_many_more_games_are_played():
    """In t19 the chart's own games show a swing of 11 points, which is really one of 5."""
    checked = 0
    for seed in ("t2", "t4", "t10", "t19"):
        match, end = played(MODES[Mode.WILD], seed)
        if turning := review.odds(match, 0).turning:
            before, after = (
                chance_to_win(*position, 0, 2_000, inf, "check").mean
                for position in review._positions(match, end, [point.round for point in turning])
            )
            assert abs(after - before) > 0.08
            assert [point.chance for point in turning] == pytest.approx([before, after], abs=0.06)
            checked += 1
    assert checked


def test_a_log_that_is_not_of_its_deal_gets_no_odds():
    match, _ = played(MODES[Mode.WILD], "one")
    for spoiled in (match._replace(seed="other"), match._replace(lines=match.lines[:-1])):
        assert review.odds(spoiled, 0) is None
        assert review.choices_of(spoiled, 0, []).made == 0


def judged(table, line):
    sight = sight_of(table.state, Memory.blank(2), 0)
    return marks([Decision(sight, notation.read(line))], 5_000)[0]


def test_the_choice_that_decides_a_match_is_blamed_or_praised():
    table = deal("2S 3S", "KH 3H", wilds=("AS", "JH"), rounds=1).flip()
    (blame,), (praise,) = judged(table, "pass 1"), judged(table, "wild 1 AS")
    assert (blame.other, blame.gain, blame.round) == (notation.read("wild 1 AS"), -1, 1)
    assert (praise.other, praise.gain) == (notation.read("pass 1"), 1)


def test_a_choice_is_judged_by_what_could_be_known_and_not_by_what_was_there():
    tables = [deal("2S 3S", "9H 3H", wilds=("KS", held), rounds=1).flip() for held in ("JH", "AH")]
    assert judged(tables[0], "wild 1 KS") == judged(tables[1], "wild 1 KS") != []


def test_nothing_is_said_of_a_choice_that_changes_nothing():
    assert (
        judged(deal("2S 3S 4S 5S 6S 7S", "KH", wilds=("AS", ""), rounds=1).flip(), "pass 1") == []
    )


def test_choices_made_for_the_player_are_not_theirs():
    match, _ = played(MODES[Mode.HAND], "mine")
    assert review.choices_of(match, 0, [], 0.01).made > 20
    assert review.choices_of(match, 0, [review.Unchosen(3, 0, 99)], 0.01).made <= 3


def test_the_odds_of_a_deal_do_not_depend_on_how_it_was_played():
    rules = replace(MODES[Mode.WILD], rounds=12)
    whole, _ = played(rules, "5", seats=3)
    state = game.deal(rules, 3, "5")
    first = notation.write(Resign(2), state, game.play(state, Resign(2)))
    resigned = Played(rules, 3, "5", (first, *play_out(state)))
    assert review.odds(resigned, 2, 0.1).deal == review.odds(whole, 2, 0.1).deal
