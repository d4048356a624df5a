"""The moves, and the one function that says which of them are legal."""

from dataclasses import dataclass
from functools import cache

from bot.engine.cards import Card
from bot.engine.rounds import beats_the_table, may_answer
from bot.engine.state import Phase, State


@dataclass(frozen=True, slots=True)
class Flip:
    """Everyone who is due turns a card. Nobody chooses anything, so it is the table's move."""

    seat: None = None


@dataclass(frozen=True, slots=True)
class TimeUp:
    seat: None = None


@dataclass(frozen=True, slots=True)
class Pick:
    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class Wild:
    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class Pass:
    seat: int


@dataclass(frozen=True, slots=True)
class Slap:
    seat: int


@dataclass(frozen=True, slots=True)
class Resign:
    seat: int


Move = Flip | TimeUp | Pick | Wild | Pass | Slap | Resign

FLIP = Flip()
_FLIPPING = (Phase.FLIP, Phase.SLAP)
# A long hand game offers the same few hundred picks over and over, and they are slow to build.
_pick = cache(Pick)


def legal_moves(state: State, seat: int | None) -> list[Move]:
    """What this seat may do now; for None, what the table itself may do."""
    if seat is None:
        moves: list[Move] = [FLIP] if state.phase in _FLIPPING else []
        if state.rules.minutes and not state.time_up and not state.ending:
            moves.append(TimeUp())
        return moves
    if state.ending or seat not in state.playing:
        return []

    cards = state.seats[seat]
    moves = []
    if seat in deciding(state):
        if state.phase is Phase.PICK:
            moves += [_pick(seat, card) for card in sorted(set(cards.hand))]
        else:
            wilds = [card for card in sorted(set(cards.wilds)) if beats_the_table(state, card)]
            moves += [*(Wild(seat, card) for card in wilds), Pass(seat)]
    elif state.phase is Phase.SLAP and state.layers and seat not in state.false_slaps:
        moves.append(Slap(seat))
    return [*moves, Resign(seat)]


def deciding(state: State) -> tuple[int, ...]:
    """Seats that must pick a card, or play a wild or pass, in the order that computers do it."""
    if state.phase is Phase.WILD:
        # Whoever commits a wild first can be topped, so seat order would favour the last seat.
        return tuple(sorted(may_answer(state), key=state.showing.__getitem__))
    if state.phase is Phase.PICK:
        return tuple([seat for seat in state.due if state.seats[seat].pick is None])
    return ()
