"""Speed War: cards heap up until two in one flip match and somebody slaps."""

from bot.engine import piles
from bot.engine.cards import rank
from bot.engine.round_end import award, finish, limit_reached
from bot.engine.state import Ending, Layer, State


def flip(state: State) -> None:
    """Cover the last flip with a new one, or end the game if that was the last."""
    if limit := limit_reached(state):
        stop(state, limit)
        return
    if len(_able_to_flip(state)) < 2:
        _take_back(state)
    cards = {seat: piles.draw(state, state.seats[seat]) for seat in _able_to_flip(state)}
    for seat, card in cards.items():
        state.seats[seat].laid.append(card)
    state.rounds += 1
    state.layers, state.false_slaps = (Layer(cards, {}),), ()


def cards_match(state: State) -> bool:
    cards = state.layers[0].up.values() if state.layers else ()
    return len({rank(card) for card in cards}) < len(cards)


def slap(state: State, seat: int) -> None:
    if cards_match(state):
        award(state, (seat,))
        return
    state.false_slaps += (seat,)
    if state.seats[seat].count():
        state.seats[state.left_of(seat)].pile.append(piles.draw(state, state.seats[seat]))


def stop(state: State, ending: Ending) -> None:
    _take_back(state)
    finish(state, ending)


def _able_to_flip(state: State) -> list[int]:
    return [seat for seat in state.playing if state.seats[seat].count()]


def _take_back(state: State) -> None:
    for seat in state.seats:
        state.chance.shuffle(seat.laid)
        if seat.resigned:
            state.aside += tuple(seat.laid)
        else:
            seat.pile += seat.laid
        seat.laid = []
