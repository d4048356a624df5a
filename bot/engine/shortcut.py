"""The commonest round in one step: two players, two ranks, and nothing else happens.

It is no rule of its own. `rounds.flip` leaves exactly the same state, in three times as long, and
a test holds the two together. `hard` and `Review` play thousands of such rounds for one answer.
"""

from bot.engine.policies import STRENGTH
from bot.engine.round_end import next_round
from bot.engine.rules import Pickup
from bot.engine.state import Layer, Round, State

_SHUFFLED = Pickup.SHUFFLED
_ALONE = ((0,), (1,))
_build = tuple.__new__  # A named tuple's own constructor costs twice as much.


def plays_the_round(state: State) -> bool:
    """Flip and award the pot, or leave the game as it is and return False."""
    rules = state.rules
    if state.layers or len(state.seats) != 2 or rules.swap or rules.pickup is not _SHUFFLED:
        return False
    one, two = state.seats
    ones, twos = one.pile, two.pile
    if len(ones) < 2 or len(twos) < 2:
        return False
    strength, first, second = STRENGTH[rules.ranking], ones[0], twos[0]
    lead = strength[first] - strength[second]
    if not lead or (two if lead > 0 else one).wilds:
        return False

    del ones[0], twos[0]
    pot = (first, second) if state.chance.below(2) else (second, first)
    (ones if lead > 0 else twos).extend(pot)
    state.rounds += 1
    state.showing = cards = {0: first, 1: second}
    state.fighters, state.side_wars, state.passed = state.due, (), ()
    state.contenders = takers = _ALONE[lead < 0]
    layers = (_build(Layer, (cards, {}, None, (), (), (), (), None)),)
    counts = (len(ones) + len(one.wilds), len(twos) + len(two.wilds))  # Nobody has a won pile.
    state.last = _build(Round, (state.rounds, layers, (), takers, 2, counts, (), False))
    next_round(state)
    return True
