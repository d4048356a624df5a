"""The engine's rounds a second, against a bare two-deque loop.

All play whole two-player `classic` games, dealing included. They take turns, timed by processor
time, and a ratio is the median of the ratios within turns. The target is held against the faster
of the two bare loops.
"""

import random
import secrets
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from statistics import median

from benchmarks import bare
from benchmarks.report import Row
from bot.engine import autoplay, game
from bot.engine.cards import DECK, rank
from bot.engine.modes import MODES, Mode

_MOST_TIMES_SLOWER = 21
_RANKS = [rank(card) for card in DECK]


def _engine() -> int:
    state = game.deal(MODES[Mode.CLASSIC], 2, secrets.token_hex(32))
    while not state.ending:
        game.play(state, autoplay.next_move(state))
    return state.rounds


def _deal() -> tuple[bare.Pile, bare.Pile]:
    random.shuffle(_RANKS)
    return deque(_RANKS[:26]), deque(_RANKS[26:])


def _tight() -> int:
    return bare.play(*_deal(), random.shuffle, random.getrandbits)


def _plain() -> int:
    return bare.play_shuffling(*_deal(), random.shuffle)


def _rounds_a_second(play: Callable[[], int], seconds: float) -> float:
    began, rounds = time.process_time(), 0
    while (taken := time.process_time() - began) < seconds:
        rounds += play()
    return rounds / taken


async def measure(folder: Path, quick: bool) -> list[Row]:
    turns, seconds = (3, 0.05) if quick else (9, 0.3)
    loops = (_engine, _tight, _plain)
    rates = [[_rounds_a_second(loop, seconds) for loop in loops] for _ in range(turns)]
    engine, tight, plain = map(median, zip(*rates, strict=True))
    slower, than_plain = (median(turn[loop] / turn[0] for turn in rates) for loop in (1, 2))
    return [
        Row(
            "The engine against the tightest bare loop",
            f"{slower:.1f}× slower ({engine:,.0f} rounds/s against {tight:,.0f})",
            f"at most {_MOST_TIMES_SLOWER}×",
            slower <= _MOST_TIMES_SLOWER,
        ),
        Row(
            "The engine against a bare loop that calls `random.shuffle` on every pot",
            f"{than_plain:.1f}× slower (against {plain:,.0f} rounds/s)",
        ),
    ]
