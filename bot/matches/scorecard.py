"""What a finished match did to its players' standings."""

from dataclasses import dataclass, field

from cogs.standings.queries.leaderboard import Record


@dataclass(frozen=True, slots=True)
class Scorecard:
    ratings: dict[int, tuple[int, int]] = field(default_factory=dict)  # By seat: before and after.
    head_to_head: dict[tuple[int, int], Record] = field(default_factory=dict)  # By pair of seats.
    too_short: bool = False  # For the win or draw that a person would have had on the boards.
    unrated: bool = False  # For someone, though its rules are rated and a person won or drew.
