"""The running tally of a game, from which its final summary and statistics are told."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.cards import ACE, rank
from bot.engine.state import Round, State
from bot.engine.values import shared

_MOST_POINTS = 64


class Point(NamedTuple):
    """Everyone's cards after a round, and how many rounds had come to war by then."""

    round: int
    counts: tuple[int, ...]
    wars: int


def _point(round: int, counts: tuple[int, ...], wars: int) -> Point:
    """The chart is most of a match's memory, and the same points recur in many of them."""
    return shared(Point(round, shared(counts), wars))


@dataclass(slots=True)
class Tally:
    """Each list but `chart` has one entry for each seat."""

    aces_dealt: list[int]  # Secret until the game is over.
    wars_won: list[int]
    wilds_played: list[int]
    biggest_pot: list[int]
    furthest_behind: list[int]
    chart: list[Point]  # Evenly spaced, but for the newest point.
    stride: int = 1
    wars: int = 0
    biggest_unwon_pot: int = 0  # Shared, or given up by a resignation.

    @classmethod
    def begin(cls, dealt: State) -> "Tally":
        seats = dealt.seats
        aces = [sum(rank(card) == ACE for card in s.pile + s.hand + s.wilds) for s in seats]
        zeros = [0] * len(seats)
        start = Point(0, tuple(seat.count() for seat in seats), 0)
        return cls(aces, zeros[:], zeros[:], zeros[:], zeros[:], [start])

    def add(self, round: Round, *, forfeited: bool = False) -> None:
        """A round that a resignation ended is nobody's feat."""
        self.wars += round.wars > 0
        if len(round.takers) == 1 and not forfeited:
            taker = round.takers[0]
            self.wars_won[taker] += round.won_at_war
            self.biggest_pot[taker] = max(self.biggest_pot[taker], round.pot)
        else:
            self.biggest_unwon_pot = max(self.biggest_unwon_pot, round.pot)
        for wild in round.wilds:
            self.wilds_played[wild.seat] += 1
        self.note_counts(round.counts)
        self._plot(_point(round.number, round.counts, self.wars))

    def note_counts(self, counts: Sequence[int]) -> None:
        lead = max(counts)
        for seat, count in enumerate(counts):
            if lead - count > self.furthest_behind[seat]:
                self.furthest_behind[seat] = lead - count

    def compact(self) -> None:
        """For one that has been read back."""
        self.chart = [_point(*point) for point in self.chart]

    def _plot(self, point: Point) -> None:
        """Thin the chart as it grows, so that a long match is no bigger to store."""
        chart = self.chart
        if len(chart) > 1 and chart[-1].round - chart[-2].round < self.stride:
            chart.pop()
        elif len(chart) > _MOST_POINTS:
            del chart[1::2]
            self.stride *= 2
        chart.append(point)

    def copy(self) -> "Tally":
        growing = (self.wars_won, self.wilds_played, self.biggest_pot, self.furthest_behind)
        won, played, biggest, behind = map(list, growing)
        totals = (self.stride, self.wars, self.biggest_unwon_pot)
        return Tally(self.aces_dealt, won, played, biggest, behind, self.chart[:], *totals)
