"""No state that play can reach is mistaken for damage."""

import os
import random

import pytest

from bot.engine import autoplay
from bot.engine.conflicts import RulesError
from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode
from bot.engine.moves import Resign, TimeUp, legal_moves
from bot.engine.rules import FaceDown, OutOfCards, Pickup, Ties
from bot.matches import seating, snapshot
from bot.matches.match import Person, Venue
from bot.matches.settings import TableSettings
from bot.matches.update import MatchUpdate

MATCHES_A_MODE = int(os.environ.get("WAR_MATCHES", 25))


def any_match(mode, chance):
    while True:
        house = HouseRules(
            face_down=chance.choice([None, *FaceDown]),
            out_of_cards=chance.choice([None, *OutOfCards]),
            ties=chance.choice([None, *Ties]),
            pickup=chance.choice([None, Pickup.WON_PILE]),
            swap=chance.choice([None, True]),
            half_deck=chance.choice([None, True]),
            rounds=chance.choice([3, 40]),
            minutes=5,
        )
        guests = [seating.computer() for _ in range(chance.randint(1, 7))]
        try:
            return seating.propose(Venue(1, 2), mode, house, TableSettings(), Person(3, ""), guests)
        except RulesError:
            continue


@pytest.mark.parametrize("mode", Mode)
def test_every_state_of_a_match_is_read_back(mode, monkeypatch):
    chance = random.Random(mode.value)
    monkeypatch.setattr(seating, "new_seed", lambda: chance.randbytes(32).hex())
    for _ in range(MATCHES_A_MODE):
        step = MatchUpdate(any_match(mode, chance), 100)
        seating.open_table(step)
        while step.match.live:
            moves = [
                move for seat in (None, *step.game.playing) for move in legal_moves(step.game, seat)
            ]
            weights = [1 if isinstance(move, Resign | TimeUp) else 150 for move in moves]
            step.play(*chance.choices(moves, weights))
            read = snapshot.decode(snapshot.encode(step.match))
            assert read == step.match if step.match.live else read.game == step.game
        played, restored = step.match.story.chart[1:], read.story.chart[1:]
        assert all(a.counts is b.counts for a, b in zip(played, restored, strict=True)), "shared"


@pytest.mark.parametrize("mode", Mode)
def test_an_update_leaves_the_match_that_it_began_with_as_it_was(mode, monkeypatch):
    chance = random.Random(mode.value)
    monkeypatch.setattr(seating, "new_seed", lambda: chance.randbytes(32).hex())
    step = MatchUpdate(any_match(mode, chance), 100)
    seating.open_table(step)
    while step.match.live:
        step, before = MatchUpdate(step.match, 100), repr(step.match)
        step.play(autoplay.next_move(step.game))
        assert repr(step.before) == before
