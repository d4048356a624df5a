"""A seat's chance to win, given who holds which cards but not the order that they lie in."""

from collections import Counter
from dataclasses import replace

from bot.analysis.guessing import HIDDEN, Sight, guess
from bot.analysis.playout import Average, played_on, won
from bot.engine.chance import Chance
from bot.engine.memory import Memory
from bot.engine.state import State


def chance_to_win(
    state: State, memory: Memory, seat: int, most_games: int, most_cards: float, sample: str = ""
) -> Average:
    """Between rounds. It stops at so many games, or once they have turned up so many cards.

    Another name for the `sample` gives other games.
    """
    fogged = _fogged(state, memory, seat)
    chance, wins = Chance(fogged.seed + sample), Average()
    while wins.count < most_games and most_cards > 0:
        end = played_on(guess(fogged, [], chance))
        wins.add(won(end, seat))
        most_cards -= (end.rounds - state.rounds) * len(state.playing)
    return wins


def _fogged(state: State, memory: Memory, viewer: int) -> Sight:
    """Every hand and wild is shown. Each pile's unseen cards are one packet, above the others."""
    memory, seats = memory.copy(), []
    for number, seat in enumerate(state.seats):
        for card in seat.hand:
            memory.forget(number, card)
        packets = memory.packets[number]
        unseen = Counter(seat.pile + seat.won) - Counter(c for packet in packets for c in packet)
        packets.insert(0, tuple(sorted(unseen.elements())))
        seats.append(replace(seat, pile=[HIDDEN] * len(seat.pile), won=[HIDDEN] * len(seat.won)))
    return Sight(replace(state, seats=seats, chance=Chance(""), last=None), memory, viewer)
