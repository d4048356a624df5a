"""Playing a guessed game on with the real engine, and `normal` in every seat."""

from dataclasses import dataclass
from math import sqrt

from bot.engine import autoplay, game
from bot.engine.moves import Move
from bot.engine.rules import MAX_ROUNDS
from bot.engine.state import State


def played_on(state: State, first: Move | None = None, rounds: int = MAX_ROUNDS) -> State:
    """A copy of the game, at its end or so many rounds later."""
    state, stop = state.copy(), state.rounds + rounds
    if first:
        game.make(state, first)
    while not state.ending and (state.rounds < stop or (state.layers and not state.rules.speed)):
        game.make(state, autoplay.next_move(state))
    return state


def lead(state: State, seat: int) -> int:
    """In cards, over the best of the others."""
    counts = [each.count() for each in state.seats]
    return counts.pop(seat) - max(counts)


def won(state: State, seat: int) -> bool:
    """A shared first place is a draw."""
    return [number for number, each in enumerate(state.seats) if each.place == 1] == [seat]


@dataclass(slots=True)
class Average:
    """Of samples, with its standard error."""

    count: int = 0
    total: float = 0
    squares: float = 0

    def add(self, sample: float) -> None:
        self.count += 1
        self.total += sample
        self.squares += sample * sample

    @property
    def mean(self) -> float:
        return self.total / max(self.count, 1)

    @property
    def error(self) -> float:
        spread = max(self.squares - self.total * self.mean, 0) / max(self.count - 1, 1)
        return sqrt(spread / max(self.count, 1))
