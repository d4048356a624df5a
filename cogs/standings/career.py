"""What a member's results add up to beyond the boards' totals, taken one match at a time."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from heapq import nsmallest
from typing import NamedTuple

from bot.engine.computer import Level
from bot.engine.modes import Mode
from bot.matches.scorecard import Record
from cogs.standings.queries.results import Outcome

_MOST_POINTS = 64
_ONE = {Outcome.WIN: Record(1), Outcome.LOSS: Record(0, 1), Outcome.DRAW: Record(0, 0, 1)}


class Played(NamedTuple):
    """A member's result."""

    id: int
    mode: Mode
    outcome: Outcome
    ranked: bool
    level: Level
    points: int | None  # That it moved their rating by. None if it was not rated.
    lead: dict[int, int]  # By rival: how many places ahead of them they finished.


@dataclass(slots=True)
class Career:
    """It is stored by these names. All but `against_computer` count matches between people."""

    last_id: int = 0  # Of the latest result in it.
    by_mode: dict[Mode, Record] = field(default_factory=dict)
    against_computer: dict[Level, Record] = field(default_factory=dict)
    rated_matches: int = 0
    gained: int = 0  # Rating points, in all.
    # `gained` at the start and after every `stride` rated matches. It is thinned as it grows.
    trail: list[int] = field(default_factory=lambda: [0])
    stride: int = 1
    # Wins, losses and draws. There may be thousands, and tuples are read far quicker than Records.
    rivals: dict[int, tuple[int, int, int]] = field(default_factory=dict)

    def add(self, results: Iterable[Played]) -> None:
        for played in results:
            self.last_id, one = played.id, _ONE[played.outcome]
            for rival, lead in played.lead.items():
                wins, losses, draws = self.rivals.get(rival, (0, 0, 0))
                self.rivals[rival] = wins + (lead > 0), losses + (lead < 0), draws + (lead == 0)
            if played.points is not None:
                self._rate(played.points)
            if not played.ranked:
                before = self.against_computer.get(played.level, Record())
                self.against_computer[played.level] = before + one
                continue
            self.by_mode[played.mode] = self.by_mode.get(played.mode, Record()) + one

    def ratings_up_to(self, rating: int) -> tuple[int, ...]:
        """Counted back from today's, as past boards are, so a void match leaves no step."""
        trail = [*self.trail, self.gained] if self.rated_matches % self.stride else self.trail
        return tuple(rating - self.gained + gained for gained in trail)

    def most_met(self, count: int) -> list[int]:
        met = [(-sum(record), rival) for rival, record in self.rivals.items()]
        return [rival for _, rival in nsmallest(count, met)]

    def _rate(self, points: int) -> None:
        self.rated_matches += 1
        self.gained += points
        if self.rated_matches % self.stride == 0:
            self.trail.append(self.gained)
        if len(self.trail) > _MOST_POINTS:
            self.trail, self.stride = self.trail[::2], self.stride * 2
