"""The `hard` computer. It starts from the judge, then tries close calls on guesses at the cards.

It leaves its first choice only as far as the guesses outweigh their own sampling error.
"""

from math import inf, sqrt, tanh
from time import perf_counter

from bot.analysis import judge
from bot.analysis.guessing import Sight, guess
from bot.analysis.playout import Average, lead, played_on
from bot.engine import game
from bot.engine.chance import Chance
from bot.engine.moves import Choice, choices, deciding
from bot.engine.state import State

EFFORT = 3_000  # Cards turned up in all the games that it plays out for one choice.

_LOOK_AHEAD = 50
_FIRST_GUESSES = 12
_LEFT_BEHIND = 1.3  # By so many standard errors, and a choice is tried no more.
_RIVALS_PICK_AT_RANDOM_ONE_TIME_IN = 3
_SAFE_LEAD_WITH_WILDS, _SAFE_LEAD_WITH_A_HAND = 8, 4  # A bigger lead than about this adds little.


def at_a_glance(sight: Sight) -> Choice:
    return judge.appraise(sight).best


def guesses_help(state: State) -> bool:
    """Until a match with hands is nearly over, they are mostly noise."""
    return not state.rules.hand or judge.nearly_over(state)


def think(sight: Sight, effort: int = EFFORT, until: float = inf) -> Choice:
    """`until` is a time of `perf_counter`, which all processes share."""
    appraisal = judge.appraise(sight)
    (worth, doubt), first = appraisal, appraisal.best
    safe_lead = _SAFE_LEAD_WITH_A_HAND if sight.state.rules.hand else _SAFE_LEAD_WITH_WILDS
    gains = {move: Average() for move in appraisal.sound if move != first}  # Each over the first.
    unseen, chance = sight.unseen(), Chance(sight.seed)

    def belief(move: Choice, errors: float = 0) -> float:
        gain, expected = gains[move], worth[move] - worth[first]
        noise = max(gain.error, 1 / gain.count) ** 2 if gain.count >= _FIRST_GUESSES else inf
        trust = doubt**2 / (doubt**2 + noise)
        return expected + trust * (gain.mean - expected) + errors * doubt * sqrt(1 - trust)

    while effort > 0 and perf_counter() < until:
        gains = {move: gain for move, gain in gains.items() if belief(move, _LEFT_BEHIND) > 0}
        if not gains:
            break
        state = guess(sight, unseen, chance)
        _allow_for_whims(state, sight.seat, chance)
        ends = {move: played_on(state, move, _LOOK_AHEAD) for move in (first, *gains)}
        scores = {m: tanh(lead(end, sight.seat) / safe_lead) for m, end in ends.items()}
        for move, gain in gains.items():
            gain.add(safe_lead * (scores[move] - scores[first]))
        effort -= sum(end.rounds - state.rounds + 2 for end in ends.values()) * len(state.playing)
    return max((move for move in gains if belief(move) > 0), key=belief, default=first)


def _allow_for_whims(state: State, own_seat: int, chance: Chance) -> None:
    """Counting on a rival to play their best card would be a trick against `normal` alone."""
    for seat in deciding(state) if state.rules.hand else ():
        if seat != own_seat and chance.below(_RIVALS_PICK_AT_RANDOM_ONE_TIME_IN) == 0:
            moves = choices(state, seat)
            game.make(state, moves[chance.below(len(moves))])
