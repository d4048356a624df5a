"""Whether the score tells skill from luck: `python -m benchmarks.skill`. Seeded.

Each kind of player plays the same deals against `normal`. Ranks go by score, then by cards held,
and a tie counts as half.
"""

import argparse
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count, islice, pairwise
from statistics import fmean, quantiles
from typing import NamedTuple

from benchmarks.report import Row, markdown
from bot.analysis import hard, levels, skill
from bot.analysis.guessing import sight_of
from bot.analysis.playout import won
from bot.engine import computer, game
from bot.engine.computer import Level
from bot.engine.memory import Memory
from bot.engine.modes import MODES, Mode
from bot.engine.moves import FLIP, Choice, Move, choices, deciding
from bot.engine.rules import Rules
from bot.engine.state import State

Player = Callable[[State, Memory], Choice]
_PERSON, _COMPUTER = 0, 1
_OUTRANKS_AT_LEAST = 0.8


def _hard(state: State, memory: Memory) -> Choice:
    if levels.needs_thought(Level.HARD, state, _PERSON):
        return hard.think(sight_of(state, memory, _PERSON))
    return levels.at_once(Level.HARD, state, memory, _PERSON)


def _eager(state: State, _: Memory) -> Choice:
    moves = choices(state, _PERSON)
    return moves[len(moves) // 2 if state.rules.hand else 0]


PLAYERS: dict[str, Player] = {
    "hard": _hard,
    "normal": lambda state, _: computer.choose(state, _PERSON),
    "eager": _eager,
    # It never lays a wild, or always picks its lowest card.
    "never": lambda state, _: choices(state, _PERSON)[0 if state.rules.hand else -1],
}


class Attempt(NamedTuple):
    score: int
    cards: int
    won: bool
    marks: skill.Marks


def attempt(rules: Rules, seed: str, player: Player) -> Attempt:
    state, memory = game.deal(rules, 2, seed), Memory.blank(2)
    marks: skill.Marks = ()
    while not state.ending:
        move: Move = FLIP
        if _COMPUTER in deciding(state):
            move = computer.choose(state, _COMPUTER)
        elif deciding(state):
            move = player(state, memory)
        marks = skill.marked(marks, state, memory, _PERSON, move)
        memory.watch(move, state, game.play(state, move))
    score = skill.skill_of(marks, rules).score
    return Attempt(score, state.seats[_PERSON].count(), won(state, _PERSON), marks)


def seeds(rules: Rules, name: str, deals: int) -> list[str]:
    every = (f"{name}-{number}" for number in count())
    return list(islice((seed for seed in every if skill.offers_choice(rules, seed)), deals))


def outranks(ones: Sequence[tuple[int, ...]], others: Sequence[tuple[int, ...]]) -> float:
    return fmean((a > b) + (a == b) / 2 for a, b in zip(ones, others, strict=True))


def measure(rules: Rules, deals: Sequence[str]) -> list[Row]:
    played = {name: [attempt(rules, seed, how) for seed in deals] for name, how in PLAYERS.items()}
    means = {name: fmean(each.score for each in theirs) for name, theirs in played.items()}
    rows = []
    for name, theirs in played.items():
        low, *_, high = quantiles((each.score for each in theirs), n=10)
        wins = fmean(each.won for each in theirs)
        told = f"{means[name]:.0f} ({low:.0f} to {high:.0f}); {wins:.0%}"
        rows.append(Row(f"{name}: mean score (the middle 80%); games won", told))
    for better, worse in pairwise(played):
        pair = played[better], played[worse]
        by_skill = outranks(*([(each.score, each.cards) for each in theirs] for theirs in pair))
        by_cards = outranks(*([(each.cards,) for each in theirs] for theirs in pair))
        row = Row(f"{better} outranks {worse} (by cards)", f"{by_skill:.0%} ({by_cards:.0%})")
        if worse == "never":
            rows.append(replace(row, target="a higher mean", met=means[better] > means[worse]))
        else:
            met = by_skill >= _OUTRANKS_AT_LEAST and means[better] > means[worse]
            rows.append(replace(row, target=f"at least {_OUTRANKS_AT_LEAST:.0%}", met=met))
    return rows


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.skill", description=__doc__)
    parser.add_argument("--deals", type=int, default=400)
    parser.add_argument("--mode", type=Mode, choices=[Mode.WILD, Mode.HAND], default=Mode.WILD)
    parser.add_argument("--rounds", type=int, help="instead of the mode's own limit; 0 for none")
    parser.add_argument("--seed", default="report", help="the scale was fitted on 'fit'")
    asked = parser.parse_args()
    chosen = MODES[asked.mode]
    chosen = chosen if asked.rounds is None else replace(chosen, rounds=asked.rounds)
    measured = measure(chosen, seeds(chosen, asked.seed, asked.deals))
    print(markdown(measured))
    sys.exit(any(row.met is False for row in measured))
