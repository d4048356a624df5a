"""How often each level wins: `python -m benchmarks.levels`. Seeded, so any machine agrees.

Two players, at the mode's own limit, with half the games from each seat. A draw is not a win.
"""

import argparse
import sys
from math import sqrt

from benchmarks.report import Row, markdown
from bot.analysis.simulation import Setup, on_all_cores
from bot.engine.computer import Level
from bot.engine.modes import MODES, Mode

_HARD_AT_LEAST = {Mode.WILD: 0.60, Mode.HAND: 0.55}
_EASY_AT_MOST = 0.35


def share_won(mode: Mode, level: Level, against: str, games: int) -> float:
    wins = 0
    for seat in (0, 1):
        other = frozenset({1 - seat})
        setup = Setup(
            MODES[mode],
            2,
            f"seat-{seat + 1}",
            levels=(level, Level.NORMAL) if seat == 0 else (Level.NORMAL, level),
            random_seats=other if against == "random" else frozenset(),
            eager_seats=other if against == "eager" else frozenset(),
        )
        wins += sum(outcome.winner == seat for outcome in on_all_cores(setup, games // 2))
    return wins / games


def measure(mode: Mode, games: int) -> list[Row]:
    def row(level: Level, against: str, target: str = "", least: float = 0, most: float = 1) -> Row:
        share = shares[level, against] = share_won(mode, level, against, games)
        figure = f"{share:.1%} ± {100 * sqrt(share * (1 - share) / games):.1f}"
        met = least <= share <= most if target else None
        print(f"{mode}: {level} against {against}: {figure}", file=sys.stderr)
        return Row(f"`{mode}`: `{level}` against {against}", figure, target, met)

    shares: dict[tuple[Level, str], float] = {}
    rows = [
        row(Level.EASY, "normal", f"at most {_EASY_AT_MOST:.0%}", most=_EASY_AT_MOST),
        row(Level.HARD, "normal", f"at least {_HARD_AT_LEAST[mode]:.0%}", _HARD_AT_LEAST[mode]),
    ]
    for plan in ("random", "eager"):
        rows.append(row(Level.NORMAL, plan))
        rows.append(row(Level.HARD, plan, "at least `normal`'s", shares[Level.NORMAL, plan]))
    return rows


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.levels", description=__doc__)
    parser.add_argument("--games", type=int, default=2_000)
    parser.add_argument("--mode", type=Mode, choices=list(_HARD_AT_LEAST))
    asked = parser.parse_args()
    modes = [asked.mode] if asked.mode else _HARD_AT_LEAST
    measured = [row for mode in modes for row in measure(mode, asked.games)]
    print(markdown(measured))
    sys.exit(any(row.met is False for row in measured))
