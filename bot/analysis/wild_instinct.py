"""What each wild looks to be worth, in cards of lead, before anything is played out.

The constants were fitted by playing `wild` against `normal` and against eager play.
"""

from math import comb

from bot.analysis.guessing import Sight
from bot.analysis.swaps import staying_ours
from bot.engine.cards import ACE, JACK, KING, QUEEN, Card, rank
from bot.engine.moves import Choice, Wild, choices
from bot.engine.rules import MAX_ROUNDS

_EDGE_PER_RANK, _MIDDLE_RANK = 0.16, 8
_MOST_OUTINGS, _HEAD_START = 2.6, 6
_KEPT = {JACK: 4.0, QUEEN: 5.0, KING: 6.0, ACE: 8.2}
_ROUNDS_TO_FIND_A_POT, _LONGER_FOR_EACH_OTHER_WILD, _PATIENCE = 33, 0.55, 0.64
_ANSWERS = 0.8  # How often a rival who can top a wild does.
_DRAWING_A_WILD_OUT = 0.6
# A long match of two goes to whoever holds the top cards. With so many rounds left, these begin
# to count, and count in full.
_LONG, _LONGEST = 50, 150
_LASTING = {KING: 3, ACE: 10}
_KEPT_IN_THE_LONG_RUN = {JACK: 3, QUEEN: 3, KING: 3, ACE: 10}


def appraise(sight: Sight) -> dict[Choice, float]:
    moves = choices(sight.state, sight.seat)
    return {move: _playing(sight, move.card) if isinstance(move, Wild) else 0 for move in moves}


def _playing(sight: Sight, wild: Card) -> float:
    """What this wild gains over passing, now and each time that the pot's cards come round."""
    state, own = sight.state, sight.state.seats[sight.seat]
    left = max((state.rules.rounds or MAX_ROUNDS) - state.rounds, 0)
    rivals = [state.seats[seat] for seat in state.playing if seat != sight.seat]
    ours = _outings(left, len(own.pile) + len(own.won))
    theirs = _outings(left, sum(len(seat.pile) + len(seat.won) for seat in rivals) / len(rivals))

    far = min(max((left - _LONG) / (_LONGEST - _LONG), 0), 1) if len(rivals) == 1 else 0

    laid = [card for seat in state.seats for card in seat.laid]
    pot = sum(1 + (ours + theirs) * _edge(card) + far * _lasting(card) for card in laid)
    by_passing = pot / len(state.contenders) if sight.seat in state.contenders else 0
    if_it_holds = pot + ours * _edge(wild)
    if_topped = (
        _DRAWING_A_WILD_OUT * min(left / _ROUNDS_TO_FIND_A_POT, 1) - 1 - theirs * _edge(wild)
    ) - far * _lasting(wild)
    topped = _ANSWERS * chance_of_a_higher_wild(sight, wild)
    gain = (1 - topped) * if_it_holds + topped * if_topped - by_passing
    staying = staying_ours(state)  # A wild that is kept is never swapped away.
    keeping = _keeping(wild, left, len(own.wilds)) + far * _KEPT_IN_THE_LONG_RUN.get(rank(wild), 0)
    return staying * gain - (1 - staying) - keeping


def _outings(rounds_left: int, pile: float) -> float:
    """How often a card that goes under such a pile will be turned up again."""
    return min(max((rounds_left + _HEAD_START) / max(pile, 1) - 0.5, 0), _MOST_OUTINGS)


def _edge(card: Card) -> float:
    """What it gains on average each time that it is turned up. A hidden card gains nothing."""
    return _EDGE_PER_RANK * (rank(card) - _MIDDLE_RANK) if card else 0


def _lasting(card: Card) -> float:
    return _LASTING.get(rank(card), 0) if card else 0


def _keeping(wild: Card, rounds_left: int, held: int) -> float:
    """The hope of a better pot, which fades as the limit nears."""
    needed = _ROUNDS_TO_FIND_A_POT * (1 + _LONGER_FOR_EACH_OTHER_WILD * (held - 1))
    return _KEPT.get(rank(wild), 0) * float(min(rounds_left / needed, 1) ** _PATIENCE)


def chance_of_a_higher_wild(sight: Sight, wild: Card) -> float:
    state = sight.state
    spent = {sight.seat, *(played.seat for played in state.wilds)}
    held = sum(len(state.seats[seat].wilds) for seat in state.fighters if seat not in spent)
    if not held:
        return 0
    courts = [rank(card) for card in sight.unseen() if rank(card) >= JACK]
    no_higher = sum(court <= rank(wild) for court in courts)
    return 1 - comb(no_higher, held) / comb(len(courts), held) if held <= len(courts) else 0
