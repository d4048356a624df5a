"""How long games by some rules usually last."""

from statistics import median_low
from typing import NamedTuple

from bot.analysis.playout import played_on
from bot.engine import game
from bot.engine.rules import Rules

GIVE_UP_AFTER = 2_000  # Rounds.
_MOST_GAMES, _FEWEST_GAMES, _MOST_CARDS = 200, 15, 200_000


class Length(NamedTuple):
    games: int
    median_rounds: int  # GIVE_UP_AFTER if half were given up.
    given_up: int


def usual_length(rules: Rules, seats: int, effort: float = 1) -> Length:
    rounds: list[int] = []
    given_up = 0
    while len(rounds) < _FEWEST_GAMES or (
        len(rounds) < _MOST_GAMES * effort and sum(rounds) * seats < _MOST_CARDS * effort
    ):
        end = played_on(game.deal(rules, seats, f"length/{len(rounds)}"), None, GIVE_UP_AFTER)
        rounds.append(min(end.rounds, GIVE_UP_AFTER))
        given_up += not end.ending
    return Length(len(rounds), median_low(rounds), given_up)
