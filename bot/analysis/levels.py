"""The one way from a computer's level to its move."""

from bot.analysis import hard
from bot.analysis.guessing import sight_of
from bot.engine import computer
from bot.engine.computer import Level
from bot.engine.memory import Memory
from bot.engine.moves import Choice, choices
from bot.engine.state import State


def needs_thought(level: Level, state: State, seat: int) -> bool:
    """If so, `hard.think` gives a better move than `at_once`, and takes a while."""
    return level is Level.HARD and hard.guesses_help(state) and len(choices(state, seat)) > 1


def at_once(level: Level, state: State, memory: Memory, seat: int) -> Choice:
    if level is Level.HARD and len(choices(state, seat)) > 1:
        return hard.at_a_glance(sight_of(state, memory, seat))
    return (computer.choose_idly if level is Level.EASY else computer.choose)(state, seat)
