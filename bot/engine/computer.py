"""The computer's levels, and the two that choose by rule of thumb from their own seat's cards."""

from enum import StrEnum
from typing import NamedTuple

from bot.engine.cards import ACE, rank
from bot.engine.chance import Chance
from bot.engine.moves import Choice, Pass, Wild, choices
from bot.engine.policies import STRENGTH
from bot.engine.state import State

_LAST_ROUNDS = 5
_WORTH_A_WILD = 10
_EASY_REMEMBERS_WILDS_ONE_TIME_IN = 8


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"  # Also the one that sits in, and plays to the end.
    HARD = "hard"


class _Reflexes(NamedTuple):
    fastest_ms: int
    slowest_ms: int
    misses_one_in: int


_REFLEXES = {
    Level.EASY: _Reflexes(1_700, 2_400, 3),
    Level.NORMAL: _Reflexes(1_000, 2_100, 8),
    Level.HARD: _Reflexes(650, 1_200, 25),
}


def choose(state: State, seat: int) -> Choice:
    """What `normal` does in a seat that must pick, or play a wild or pass."""
    moves = choices(state, seat)
    if state.rules.hand:
        strength = STRENGTH[state.rules.ranking]
        return max(moves, key=lambda pick: 0 if isinstance(pick, Pass) else strength[pick.card])
    lowest = moves[0]
    return lowest if isinstance(lowest, Wild) and _worth_it(state, lowest) else moves[-1]


def _worth_it(state: State, wild: Wild) -> bool:
    if state.rules.rounds and state.rounds > state.rules.rounds - _LAST_ROUNDS:
        return True
    if any(cards for layer in state.layers[1:] for cards in layer.down.values()):
        return True
    face_up = [card for layer in state.layers for card in layer.up.values()]
    best = rank(max(face_up + [played.card for played in state.wilds]))
    # Only an ace can capture an ace, so ace wilds are kept for that, and for wars.
    return best >= (ACE if rank(wild.card) == ACE else _WORTH_A_WILD)


def choose_idly(state: State, seat: int) -> Choice:
    """What `easy` does: any card of its hand, and a wild only when it happens to think of one."""
    moves = choices(state, seat)
    whim = Chance(f"{state.rounds}/{sorted(state.showing.values())}/{moves}")
    if state.rules.hand or whim.below(_EASY_REMEMBERS_WILDS_ONE_TIME_IN) == 0:
        return moves[whim.below(len(moves))]
    return moves[-1]


def reaction_ms(seed: str, flip: int, seat: int, level: Level = Level.NORMAL) -> int | None:
    """How long it takes to slap this match, a person's lag included; None if it misses it."""
    chance, reflexes = Chance(f"{seed}/slap/{flip}/{seat}"), _REFLEXES[level]
    if chance.below(reflexes.misses_one_in) == 0:
        return None
    return reflexes.fastest_ms + chance.below(reflexes.slowest_ms - reflexes.fastest_ms)
