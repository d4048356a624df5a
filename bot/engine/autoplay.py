"""The next move of a game in which the computer plays every seat."""

from collections.abc import Mapping

from bot.engine import computer, speed
from bot.engine.computer import Level
from bot.engine.moves import FLIP, Move, Slap, deciding
from bot.engine.state import State


def next_move(state: State) -> Move:
    """With `normal` in every seat."""
    if seats := deciding(state):
        return computer.choose(state, seats[0])
    if state.rules.speed:
        return slap_or_flip(state, dict.fromkeys(state.playing, Level.NORMAL))
    return FLIP


def slap_or_flip(state: State, levels: Mapping[int, Level]) -> Move:
    slaps = reactions(state, levels)
    return Slap(min(slaps, key=slaps.__getitem__)) if slaps else FLIP


def reactions(state: State, levels: Mapping[int, Level]) -> dict[int, int]:
    """After how many milliseconds the computer slaps this flip, for those seats where it does."""
    if not speed.cards_match(state):
        return {}
    seed, flip = state.chance.seed, state.rounds
    times = {seat: computer.reaction_ms(seed, flip, seat, level) for seat, level in levels.items()}
    return {seat: time for seat, time in times.items() if time is not None}
