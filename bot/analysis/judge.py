"""The one judge of choices, behind the hints, Review's marks and `hard`.

It values each choice by a formula, from one seat's `Sight`, at once and always alike.
"""

from math import inf
from typing import NamedTuple

from bot.analysis import hand_instinct, wild_instinct
from bot.analysis.guessing import Sight
from bot.engine import game
from bot.engine.cards import rank
from bot.engine.moves import Choice, Pass
from bot.engine.round_end import limit_reached
from bot.engine.state import State

_STANDARD_ERRORS = 1.3
# How far the formula may be out, in cards of lead.
_DOUBT_WITH_WILDS, _DOUBT_WITH_A_HAND, _DOUBT_AS_A_HAND_ENDS = 2, 0.2, 0.7
_LAST_ROUNDS = 5


class Appraisal(NamedTuple):
    worth: dict[Choice, float]  # In cards of lead.
    doubt: float

    @property
    def best(self) -> Choice:
        return max(self.worth, key=self.worth.__getitem__)

    @property
    def sound(self) -> list[Choice]:
        """The best, and those too close to it to call. `hard` plays no other."""
        least = self.worth[self.best] - _STANDARD_ERRORS * self.doubt
        return [move for move, worth in self.worth.items() if worth > least]

    def is_best(self, move: Choice) -> bool:
        """Its twin in another suit is as good."""
        return kind(move) == kind(self.best) and self.worth[move] == self.worth[self.best]


def appraise(sight: Sight) -> Appraisal:
    state = sight.state
    if state.rules.hand:
        doubt = _DOUBT_AS_A_HAND_ENDS if nearly_over(state) else _DOUBT_WITH_A_HAND
        return Appraisal(hand_instinct.appraise(sight), doubt)
    worth = wild_instinct.appraise(sight)
    # The formula knows neither that a match can be decided, nor that wilds can become a pile.
    if wins := passing_wins(sight):
        worth = {move: 0 if isinstance(move, Pass) else -inf for move in worth}
    elif len(worth) > 1 and (wins is False or out_of_pile(sight)):
        worth[Pass(sight.seat)] = -inf
    return Appraisal(worth, _DOUBT_WITH_WILDS)


def kind(move: Choice) -> int:
    """Cards of one rank are one choice."""
    return 0 if isinstance(move, Pass) else rank(move.card)


def rounds_left(state: State) -> float:
    return state.rules.rounds - state.rounds if state.rules.rounds else inf


def nearly_over(state: State) -> bool:
    return rounds_left(state) <= _LAST_ROUNDS


def passing_wins(sight: Sight) -> bool | None:
    """None unless a pass ends a match of two. Only counts decide that, and counts are public."""
    state = sight.state
    if not limit_reached(state) or len(state.playing) > 2 or len(state.contenders) > 1:
        return None
    end = state.copy()
    game.make(end, Pass(sight.seat))
    return end.seats[sight.seat].place == 1 if end.ending else None


def out_of_pile(sight: Sight) -> bool:
    own = sight.state.seats[sight.seat]
    return not (own.pile or own.won)
