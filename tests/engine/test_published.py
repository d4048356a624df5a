"""Other people's deals and statistics. docs/fairness.md has the sources and the larger runs."""

import json
import os
from math import sqrt
from pathlib import Path

import pytest

from bot.analysis.simulation import Setup, add_up, play_game
from bot.engine.cards import ACE, DECK, rank
from tests.engine.table import deal, rules_of

OUTSIDE = os.environ.get("WAR_OUTSIDE")
DEALS = json.loads(Path(OUTSIDE, "deals.json").read_text(encoding="utf-8")) if OUTSIDE else []
NO_DEALS = pytest.param(None, marks=pytest.mark.skip("WAR_OUTSIDE does not name the deals' folder"))


@pytest.mark.parametrize("case", [pytest.param(c, id=c["name"]) for c in DEALS] or [NO_DEALS])
def test_a_published_deal_comes_out_exactly(case):
    rules = {name.replace("-", "_"): str(value) for name, value in case["rules"].items()}
    table, expected = deal(*case["piles"], **rules), case["expected"]
    stop = expected.get("after_rounds")
    while not table.state.ending and not (table.state.last and table.state.last.number == stop):
        table.flip()
    found = {
        "winner": table.places.index(1) + 1 if table.places.count(1) == 1 else None,
        "rounds": table.last.number,
        "after_rounds": table.last.number,
        "piles": table.piles,
        "counts": table.counts,
    }
    assert {name: found[name] for name in expected} == expected


def figures(games, setup):
    return add_up([play_game(setup, number)[0] for number in range(games)], setup.players)


def about(share, games):
    """Within three standard errors."""
    return pytest.approx(share, abs=3 * sqrt(share * (1 - share) / games))


def test_games_last_as_long_as_norvig_found():
    found = figures(800, Setup(rules_of(face_down="3", out_of_cards="lose"), 2, "norvig"))
    # Lengths have a standard deviation of about 235, so three standard errors are 25.
    assert found.mean_cards_laid == pytest.approx(294, abs=25)
    assert found.median_cards_laid == pytest.approx(224, abs=25)


def test_the_first_flip_ties_3_times_in_51():
    found = figures(5_000, Setup(rules_of(rounds=1), 2, "norvig"))
    assert found.first_flip_ties / found.games == about(3 / 51, found.games)


@pytest.mark.parametrize(("face_down", "share"), [("1", 0.809), ("3", 0.655)])
def test_four_aces_beat_the_other_48_as_often_as_hectorpefo_found(face_down, share):
    aces = tuple(card for card in DECK if rank(card) == ACE)
    rest = tuple(card for card in DECK if rank(card) != ACE)
    rules = rules_of(face_down=face_down, out_of_cards="lose")
    found = figures(400, Setup(rules, 2, "aces", (aces, rest), shuffle_piles=True))
    assert found.wins[0] / found.games == about(share, found.games)
