"""A move as one line of text, the same in the move log and in a match's record.

Seats count from 1. A flip lists the cards it turned up: `flip 9S QH`, `wild 1 KS`, `pass 2`.
"""

from bot.engine.cards import code, parse_card
from bot.engine.moves import FLIP, Flip, Move, Pass, Pick, Resign, Slap, TimeUp, Wild
from bot.engine.state import Round, State

_SEAT_MOVES: dict[str, type[Pass | Slap | Resign]] = {"pass": Pass, "slap": Slap, "resign": Resign}
_CARD_MOVES: dict[str, type[Pick | Wild]] = {"pick": Pick, "wild": Wild}
# These words are in every stored log and record, so they never change.
_WORDS = {Flip: "flip", TimeUp: "timeup"} | {
    kind: word for word, kind in (_SEAT_MOVES | _CARD_MOVES).items()
}
_SEATS = {str(seat + 1): seat for seat in range(8)}


def write(move: Move, after: State, finished: Round | None) -> str:
    """The line for a move, given the state that it led to and the round that it finished."""
    word = _WORDS[type(move)]
    match move:
        case Flip():
            layers = finished.layers if finished else after.layers
            turned = next((layer.up for layer in reversed(layers) if layer.up), {})
            return " ".join([word, *map(code, turned.values())])
        case TimeUp():
            return word
        case Pick(seat, card) | Wild(seat, card):
            return f"{word} {seat + 1} {code(card)}"
        case _:
            return f"{word} {move.seat + 1}"


def read(line: str) -> Move:
    match line.split():
        case ["flip", *_]:
            return FLIP
        case ["timeup"]:
            return TimeUp()
        case [word, seat] if word in _SEAT_MOVES and seat in _SEATS:
            return _SEAT_MOVES[word](_SEATS[seat])
        case [word, seat, card] if word in _CARD_MOVES and seat in _SEATS:
            return _CARD_MOVES[word](_SEATS[seat], parse_card(card))
    raise ValueError("it is not a move")
