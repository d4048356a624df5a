"""The next move of a game in which the computer plays every seat."""

from bot.engine import computer, speed
from bot.engine.moves import FLIP, Move, Slap, deciding
from bot.engine.state import State
from bot.engine.view import holding


def next_move(state: State) -> Move:
    if seats := deciding(state):
        return computer.choose(holding(state, seats[0]))
    if state.rules.speed and (slaps := reactions(state, state.playing)):
        return Slap(min(slaps, key=slaps.__getitem__))
    return FLIP


def reactions(state: State, seats: tuple[int, ...]) -> dict[int, int]:
    """After how many milliseconds the computer slaps this flip, for those seats where it does."""
    if not speed.cards_match(state):
        return {}
    times = {seat: computer.reaction_ms(state.chance.seed, state.rounds, seat) for seat in seats}
    return {seat: time for seat, time in times.items() if time is not None}
