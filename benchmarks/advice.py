"""How someone fares who presses only the blue button: `python -m benchmarks.advice`. Seeded.

Two players, at the mode's own limit. A draw is not a win.
"""

import argparse
import sys
from dataclasses import replace
from math import sqrt
from statistics import median
from typing import NamedTuple

from benchmarks.report import Row, markdown
from bot.analysis import hard, levels
from bot.analysis.advice import advise
from bot.analysis.guessing import sight_of
from bot.analysis.judge import kind
from bot.analysis.playout import won
from bot.engine import game
from bot.engine.computer import Level
from bot.engine.memory import Memory
from bot.engine.modes import MODES, Mode
from bot.engine.moves import FLIP, Move, Pass, choices, deciding

_WINS_AT_LEAST, _LAST_CHOICE_AT_LEAST = 0.58, 35
_PERSON, _COMPUTER = 0, 1


class Result(NamedTuple):
    won: bool
    last_choice: int  # The last round in which there was more than one thing to do.


def follow_advice(mode: Mode, level: Level, seed: str) -> Result:
    state, memory, last_choice = game.deal(MODES[mode], 2, seed), Memory.blank(2), 0
    while not state.ending:
        move: Move = FLIP
        if _COMPUTER in deciding(state):  # At a table, it does not wait for the person.
            if levels.needs_thought(level, state, _COMPUTER):
                move = hard.think(sight_of(state, memory, _COMPUTER))
            else:
                move = levels.at_once(level, state, memory, _COMPUTER)
        elif advice := advise(state, memory, _PERSON):
            move = advice.move
            if len({kind(each) for each in choices(state, _PERSON)}) > 1:
                last_choice = state.rounds + (not state.layers)
        elif deciding(state):
            move = Pass(_PERSON)
        memory.watch(move, state, game.play(state, move))
    return Result(won(state, _PERSON), last_choice)


def measure(mode: Mode, level: Level, games: int) -> list[Row]:
    results = [follow_advice(mode, level, f"advice-{number}") for number in range(games)]
    share = sum(result.won for result in results) / games
    last = median(result.last_choice for result in results)
    name, wins = (
        f"`{mode}` against `{level}`",
        f"{share:.1%} ± {100 * sqrt(share * (1 - share) / games):.1f}",
    )
    rows = [
        Row(f"{name}: wins", wins),
        Row(f"{name}: median round of the last choice", f"{last:g}"),
    ]
    if level is Level.NORMAL:
        rows[0] = replace(
            rows[0], target=f"at least {_WINS_AT_LEAST:.0%}", met=share >= _WINS_AT_LEAST
        )
    if (mode, level) == (Mode.WILD, Level.NORMAL):
        rows[1] = replace(
            rows[1], target=f"at least {_LAST_CHOICE_AT_LEAST}", met=last >= _LAST_CHOICE_AT_LEAST
        )
    return rows


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.advice", description=__doc__)
    parser.add_argument("--games", type=int, default=4_000)
    parser.add_argument("--level", type=Level, choices=list(Level), default=Level.NORMAL)
    asked = parser.parse_args()
    measured = [
        row for mode in (Mode.WILD, Mode.HAND) for row in measure(mode, asked.level, asked.games)
    ]
    print(markdown(measured))
    sys.exit(any(row.met is False for row in measured))
