"""What each house rule decides: one small function for each, read in one place."""

from collections.abc import Sequence
from typing import TypeVar

from bot.engine.cards import ACE, DECK, Card, rank
from bot.engine.rules import FaceDown, OutOfCards, Pickup, Ranking, Rules, Ties
from bot.engine.state import State

_T = TypeVar("_T")
_Seats = tuple[int, ...]
_STARTS_LEFT_OF_TAKER = {Pickup.WINNER_FIRST: 0, Pickup.LOSER_FIRST: 1}
# Asked about in every round, and Python 3.11 is slow to look a member up.
_TOP, _SHUFFLED, _WON_PILE = Ties.TOP, Pickup.SHUFFLED, Pickup.WON_PILE


def _ace_low(card: Card) -> int:
    return 1 if rank(card) == ACE else rank(card)


STRENGTH = {
    Ranking.ACE_HIGH: {card: rank(card) for card in DECK},
    Ranking.ACE_LOW: {card: _ace_low(card) for card in DECK},
    Ranking.LOW_WINS: {card: ACE - _ace_low(card) for card in DECK},
}


def best_of(state: State, seats: _Seats) -> _Seats:
    """Those of these seats who show the best card."""
    strength = STRENGTH[state.rules.ranking]
    best: _Seats = ()
    to_beat = 0
    for seat in seats:
        value = strength[state.showing[seat]]
        if value > to_beat:
            best, to_beat = (seat,), value
        elif value == to_beat:
            best += (seat,)
    return best


def opening_verdict(state: State) -> tuple[_Seats, tuple[_Seats, ...]]:
    """Who contends for the pot after the opening cards, and who fights a side war."""
    everyone = state.fighters
    best = best_of(state, everyone)
    if state.rules.ties is _TOP:
        return best, ()
    ties = _tied_groups(state, everyone)
    if not ties:
        return best, ()
    if state.rules.ties is Ties.PLAYED:
        return best, tuple(tie for tie in ties if tie != best)
    return (ties[0] if state.rules.ties is Ties.TRUMP else everyone), ()


def _tied_groups(state: State, seats: _Seats) -> list[_Seats]:
    """Every tie among these seats, best first."""
    if not seats:
        return []
    best = best_of(state, seats)
    lower = _tied_groups(state, tuple(seat for seat in seats if seat not in best))
    return [best, *lower] if len(best) > 1 else lower


def war_verdict(state: State) -> _Seats:
    """Who still contends for the pot after a war's face-up cards."""
    best = best_of(state, state.fighters)
    return state.fighters if len(best) > 1 and state.rules.ties is Ties.ALL else best


def stake(state: State) -> tuple[int, int | None]:
    """How many cards go face down in this war, and the roll that said so."""
    if state.rules.face_down is FaceDown.DIE:
        roll = state.chance.below(6) + 1
        return roll - 1, roll
    return int(state.rules.face_down), None


def muster(state: State, tied: _Seats, face_down: int) -> tuple[_Seats, bool]:
    """Who is left in this war, and whether they can fight it. If not, it is theirs as it lies."""
    counts = {seat: state.seats[seat].count() for seat in tied}
    if min(counts.values()) > face_down:
        return tied, True
    if state.rules.out_of_cards is OutOfCards.LOSE:
        if able := tuple(seat for seat in tied if counts[seat] > face_down):
            return able, len(able) > 1
        return tuple(seat for seat in tied if counts[seat] == max(counts.values())), False
    best = best_of(state, tied)
    if any(counts[seat] for seat in (best if len(best) > 1 else tied)):
        return tied, True
    return best, False


def pick_up(state: State, takers: Sequence[int]) -> int:
    """Move the pot to those who took it, and say how big it was."""
    pot = _gather(state, takers[0])
    if len(takers) > 1:
        _share(state, pot, list(takers))
        return len(pot)
    if state.rules.pickup is _SHUFFLED:
        state.chance.shuffle(pot)
    _winnings(state, takers[0]).extend(pot)
    return len(pot)


def _gather(state: State, taker: int) -> list[Card]:
    """Everyone's cards in the order played, going round the table from where the pickup starts."""
    pot: list[Card] = []
    for seat in in_pickup_order(state.seats, state.rules, taker):
        pot += seat.laid
        seat.laid = []
    return pot


def in_pickup_order(seats: list[_T], rules: Rules, taker: int) -> list[_T]:
    steps = _STARTS_LEFT_OF_TAKER.get(rules.pickup)
    return seats if steps is None else seats[taker + steps :] + seats[: taker + steps]


def _share(state: State, pot: list[Card], takers: list[int]) -> None:
    # Drawn by lot, so that no seat is always the one to get an odd card.
    state.chance.shuffle(takers)
    state.chance.shuffle(pot)
    for turn, taker in enumerate(takers):
        _winnings(state, taker).extend(pot[turn :: len(takers)])


def _winnings(state: State, taker: int) -> list[Card]:
    return state.seats[taker].won if kept_apart(state.rules) else state.seats[taker].pile


def kept_apart(rules: Rules) -> bool:
    """Whether winnings go to a won pile, which is shuffled before it is played."""
    return rules.swap or rules.pickup is _WON_PILE
