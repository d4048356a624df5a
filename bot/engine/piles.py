"""Taking cards from a seat: its pile first, then its won pile, and last its wilds."""

from bot.engine.cards import Card
from bot.engine.rules import HAND_SIZE
from bot.engine.state import Seat, State


def restock(state: State, seat: Seat) -> None:
    """Make a new pile for a seat whose pile has run out."""
    if seat.won:
        seat.pile, seat.won = seat.won, []
    else:
        seat.pile, seat.wilds = seat.wilds, []
    state.chance.shuffle(seat.pile)


def draw(state: State, seat: Seat) -> Card:
    if not seat.pile:
        restock(state, seat)
    card = seat.pile.pop(0)
    if not seat.pile:
        state.pile_ended = True
    return card


def refill_hand(state: State, seat: Seat) -> None:
    while len(seat.hand) < HAND_SIZE and (seat.pile or seat.won):
        seat.hand.append(draw(state, seat))


def draw_unseen(state: State, seat: Seat) -> Card:
    """A card to lay face down in a war."""
    if not state.rules.hand:
        return draw(state, seat)
    # From the pile instead, two players could hoard their best cards and never finish.
    card = seat.hand.pop(state.chance.below(len(seat.hand)))
    refill_hand(state, seat)
    return card
