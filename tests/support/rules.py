"""Every choice of house rule, and finding out from the engine whether one matters."""

import random
from dataclasses import replace
from functools import lru_cache

from bot.engine.autoplay import next_move
from bot.engine.chance import Chance
from bot.engine.game import deal, play
from bot.engine.house_rules import HOUSE_RULES

CHOICES = [
    (name, value)
    for name, rule in HOUSE_RULES.items()
    for value in ((0, 7) if rule.is_limit else rule.values)
]
_GAMES, _ROUNDS = 40, 300


class _Forgetful(Chance):
    """Shuffles the same cards the same way, whatever their order and whatever came before.

    A fair shuffle forgets both, so a rule that changes only those has no effect.
    """

    def shuffle(self, items):
        items.sort()
        random.Random(f"{self.seed}{items}").shuffle(items)


def changes_the_game(before, after, seats):
    return any(
        _rounds(before, seats, str(seed)) != _rounds(after, seats, str(seed))
        for seed in range(_GAMES)
    )


@lru_cache(maxsize=2 * _GAMES + 1)  # Most comparisons share one side.
def _rounds(rules, seats, seed):
    game = deal(replace(rules, rounds=_ROUNDS), seats, seed)
    game.chance = _Forgetful(seed)
    rounds = []
    while not game.ending:
        rounds.append(play(game, next_move(game)))
    return rounds
