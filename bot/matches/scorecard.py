"""What a finished match did to its players' standings."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.engine.computer import Level
from bot.engine.house_rules import HouseRules

FEWEST_ROUNDS = 10  # In fewer, luck or an obliging friend decides.
RATED_MATCHES_A_DAY = 5  # Between any two people.
ESTABLISHED_AFTER = 5  # Rated matches.


def is_provisional(rated_matches: int) -> bool:
    """Of a rating that this many of its owner's results have moved."""
    return rated_matches < ESTABLISHED_AFTER


@dataclass(frozen=True, slots=True)
class Record:
    wins: int = 0
    losses: int = 0
    draws: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws

    def __add__(self, other: "Record") -> "Record":
        return Record(self.wins + other.wins, self.losses + other.losses, self.draws + other.draws)


class NextOpponent(NamedTuple):
    level: Level
    house: HouseRules


@dataclass(frozen=True, slots=True)
class Scorecard:
    ratings: dict[int, tuple[int, int]] = field(default_factory=dict)  # By seat: before and after.
    head_to_head: dict[tuple[int, int], Record] = field(default_factory=dict)  # By pair of seats.
    provisional: frozenset[int] = frozenset()  # The seats whose ratings are.
    climb: tuple[int, int] | None = None  # The winner's seat, and their new, better rank in wins.
    too_short: bool = False  # For the win or draw that a person would have had on the boards.
    unrated: bool = False  # For someone, though its rules are rated and a person won or drew.
    # An excluded member played, so that it counts for nobody, or else moves no rating.
    uncounted: bool = False
    ratings_withheld: bool = False
    # By seat: the names of their new badges, still to be translated, and the rarest first.
    badges: dict[int, list[str]] = field(default_factory=dict)
    next_opponent: NextOpponent | None = None  # For a lone winner.
    first_win_over_hard: bool = False
