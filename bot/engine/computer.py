"""The computer player. It chooses from what its own seat can see, and nothing more."""

from bot.engine.cards import ACE, rank
from bot.engine.chance import Chance
from bot.engine.moves import Move, Pass, Pick, Wild
from bot.engine.policies import STRENGTH
from bot.engine.view import Holding

_LAST_ROUNDS = 5
_WORTH_A_WILD = 10
_FASTEST_SLAP_MS, _SLOWEST_SLAP_MS = 1_000, 2_100
_MISSES_ONE_MATCH_IN = 8


def choose(own: Holding) -> Move:
    """The move of a seat that must pick, or play a wild or pass."""
    if picks := [move for move in own.moves if isinstance(move, Pick)]:
        strength = STRENGTH[own.rules.ranking]
        return max(picks, key=lambda pick: strength[pick.card])
    for move in own.moves:
        if isinstance(move, Pass) or (isinstance(move, Wild) and _worth_it(own, move)):
            return move
    raise ValueError("this seat has nothing to decide")


def _worth_it(own: Holding, wild: Wild) -> bool:
    if own.rules.rounds and own.round > own.rules.rounds - _LAST_ROUNDS:
        return True
    best = max(map(rank, own.face_up))
    cards_lie_face_down = own.pot > len(own.face_up)
    # Only an ace can capture an ace, so ace wilds are kept for that, and for wars.
    return cards_lie_face_down or best >= (ACE if rank(wild.card) == ACE else _WORTH_A_WILD)


def reaction_ms(seed: str, flip: int, seat: int) -> int | None:
    """How long it takes to slap this match, a person's lag included; None if it misses it."""
    chance = Chance(f"{seed}/slap/{flip}/{seat}")
    if chance.below(_MISSES_ONE_MATCH_IN) == 0:
        return None
    return _FASTEST_SLAP_MS + chance.below(_SLOWEST_SLAP_MS - _FASTEST_SLAP_MS)
