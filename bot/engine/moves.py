"""The moves, and the one function that says which of them are legal."""

from dataclasses import dataclass
from functools import cache

from bot.engine.cards import Card, rank
from bot.engine.rounds import lowest_wild, may_answer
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


Choice = Pick | Wild | Pass
Move = Flip | TimeUp | Choice | Slap | Resign

FLIP = Flip()
_FLIPPING = (Phase.FLIP, Phase.SLAP)
# A long game offers the same few hundred moves over and over, and they are slow to build.
_pick, _wild, _pass, _resign = cache(Pick), cache(Wild), cache(Pass), cache(Resign)


def legal_moves(state: State, seat: int | None) -> list[Move]:
    """What this seat may do now; for None, what the table itself may do."""
    if seat is None:
        moves: list[Move] = [FLIP] if state.phase in _FLIPPING else []
        if state.rules.minutes and not state.time_up and not state.ending:
            moves.append(TimeUp())
        return moves
    if state.ending or seat not in state.playing:
        return []
    if seat in deciding(state):
        return [*choices(state, seat), _resign(seat)]
    if state.phase is Phase.SLAP and state.layers and seat not in state.false_slaps:
        return [Slap(seat), _resign(seat)]
    return [_resign(seat)]


def choices(state: State, seat: int) -> list[Choice]:
    """Those of a seat that is `deciding`: lowest card first, and passing last."""
    cards = state.seats[seat]
    if state.rules.hand:
        return [_pick(seat, card) for card in sorted(set(cards.hand))]
    lowest = lowest_wild(state)
    wilds = [_wild(seat, card) for card in sorted(set(cards.wilds)) if rank(card) >= lowest]
    return [*wilds, _pass(seat)]


def deciding(state: State) -> tuple[int, ...]:
    """Seats that must pick a card, or play a wild or pass, in the order that computers do it."""
    if state.phase in _FLIPPING or state.ending:
        return ()
    if state.rules.hand:
        return tuple([seat for seat in state.due if state.seats[seat].pick is None])
    # Whoever commits a wild first can be topped, so seat order would favour the last seat.
    return tuple(sorted(may_answer(state), key=state.showing.__getitem__))
