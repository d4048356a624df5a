"""Whether Review's odds come true: `python -m benchmarks.calibration`. It is seeded.

`normal` plays both seats of 2,000 `wild` matches. Each gives two forecasts for its first seat, made
as Review makes them: the deal's odds, and one point of the chart, after a round drawn by lot.
"""

import argparse
from contextlib import closing
from functools import partial
from math import inf, sqrt

from bot.analysis.odds import chance_to_win
from bot.analysis.playout import won
from bot.analysis.review import CHART_GAMES, DEAL_GAMES
from bot.engine import autoplay, game
from bot.engine.chance import Chance
from bot.engine.memory import Memory
from bot.engine.modes import MODES, Mode
from bot.runtime.workers import Workers, cores

Forecast = tuple[float, bool]


def forecasts(mode: Mode, effort: float, number: int) -> tuple[Forecast, Forecast | None]:
    """At the deal, and later unless the match was over by then."""
    state, memory = game.deal(MODES[mode], 2, f"calibration/{number}"), Memory.blank(2)
    later = 1 + Chance(f"calibration/{number}/round").below(state.rules.rounds - 1)
    games, chances = {0: DEAL_GAMES, later: CHART_GAMES}, {}
    while not state.ending:
        if state.rounds in games and not state.layers:
            count = round(games.pop(state.rounds) * effort)
            chances[state.rounds] = chance_to_win(state, memory, 0, count, inf).mean
        memory.watch(move := autoplay.next_move(state), state, game.play(state, move))
    result = won(state, 0)
    return (chances[0], result), (chances[later], result) if later in chances else None


def tenths(made: list[Forecast]) -> dict[int, tuple[int, float, float, float]]:
    """For each tenth: how many, their mean forecast, the share won, and its standard error."""
    table = {}
    for tenth in range(10):
        if some := [each for each in made if min(int(each[0] * 10), 9) == tenth]:
            given, share = (sum(column) / len(some) for column in zip(*some, strict=True))
            table[tenth] = len(some), given, share, sqrt(given * (1 - given) / len(some))
    return table


def main() -> None:
    from benchmarks import calibration  # A worker cannot find a function of `__main__`.

    parser = argparse.ArgumentParser(prog="python -m benchmarks.calibration", description=__doc__)
    parser.add_argument("--matches", type=int, default=2_000)
    parser.add_argument("--mode", type=Mode, choices=[Mode.WILD, Mode.HAND], default=Mode.WILD)
    asked = parser.parse_args()
    with closing(Workers(cores())) as workers:
        work = partial(calibration.forecasts, asked.mode, 1)
        made = list(workers.map(work, range(asked.matches)))
    tables = [tenths(list(filter(None, column))) for column in zip(*made, strict=True)]
    print("| Given | Deals | Mean given | Won | Chart points | Mean given | Won |")
    print("|---|---|---|---|---|---|---|")
    for tenth in range(10):
        cells = [f"{10 * tenth} to {10 * tenth + 10}%"]
        for table in tables:
            count, given, share, error = table.get(tenth, (0, 0, 0, 0))
            cells += [str(count), f"{given:.1%}", f"{share:.1%} ± {100 * error:.1f}"]
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
