"""After a round: the pot is picked up, players go out, piles are swapped, the game may end."""

from bot.engine import piles, policies
from bot.engine.rules import MAX_ROUNDS
from bot.engine.state import Ending, Phase, Round, State

_FLIP, _PICK = Phase.FLIP, Phase.PICK  # Python 3.11 is slow to look a member up.


def award(state: State, takers: tuple[int, ...]) -> None:
    pot = policies.pick_up(state, takers)
    out = put_out(state)
    deadlock = len(takers) > 1 and len(state.playing) == len(takers)
    swapped = state.rules.swap and not deadlock and _swap_if_due(state)

    counts = tuple([seat.count() for seat in state.seats])
    state.last = Round(state.rounds, state.layers, state.wilds, takers, pot, counts, out, swapped)
    state.layers = state.wilds = ()
    if deadlock:
        finish(state, Ending.DEADLOCK)
    else:
        next_round(state)


def put_out(state: State) -> tuple[int, ...]:
    """Ready everyone's cards for the next round. Those with none go out, and share a place."""
    out: tuple[int, ...] = ()
    for number in state.playing:
        seat = state.seats[number]
        if state.rules.hand:
            piles.refill_hand(state, seat)
        if not seat.pile:
            piles.restock(state, seat)
            if not seat.count():
                out += (number,)
    if out:
        unseat(state, out)
    return out


def unseat(state: State, leaving: tuple[int, ...]) -> None:
    state.playing = tuple(seat for seat in state.playing if seat not in leaving)
    for seat in leaving:
        state.seats[seat].place = len(state.playing) + 1


def _swap_if_due(state: State) -> bool:
    """Pass piles to the left, once, however many of them ended. Hands and wilds stay."""
    if not state.pile_ended or len(state.playing) < 2:
        return False
    passed = {state.left_of(seat): state.seats[seat].copy() for seat in state.playing}
    for number, giver in passed.items():
        seat = state.seats[number]
        seat.pile, seat.won = giver.pile, giver.won
        if state.rules.hand:
            piles.refill_hand(state, seat)
    state.pile_ended = False
    return True


def next_round(state: State) -> None:
    """Wait for the next round's cards, unless the game is decided."""
    rules = state.rules
    if len(state.playing) < 2:
        finish(state, Ending.LAST_CARD)
    elif rules.speed:
        state.phase = Phase.SLAP
    elif (limit := limit_reached(state)) and (state.rounds >= MAX_ROUNDS or _one_leads(state)):
        finish(state, limit)
    else:
        state.due = state.playing
        state.phase = _PICK if rules.hand else _FLIP


def limit_reached(state: State) -> Ending | None:
    if state.time_up:
        return Ending.TIME_LIMIT
    if 0 < state.rules.rounds <= state.rounds:
        return Ending.ROUND_LIMIT
    return Ending.MAX_ROUNDS if state.rounds >= MAX_ROUNDS else None


def _one_leads(state: State) -> bool:
    counts = [state.seats[seat].count() for seat in state.playing]
    return counts.count(max(counts)) == 1


def finish(state: State, ending: Ending) -> None:
    """Place those still in by their cards. Equal counts share a place, and so does a deadlock."""
    counts = {seat: state.seats[seat].count() for seat in state.playing}
    for seat, count in counts.items():
        ahead = sum(other > count for other in counts.values())
        state.seats[seat].place = 1 if ending is Ending.DEADLOCK else ahead + 1
    state.phase, state.ending, state.due, state.layers = Phase.OVER, ending, (), ()
