"""What a report counts: each week's play, what is played, and who meets whom."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import nsmallest
from itertools import combinations
from statistics import median_low
from typing import NamedTuple

from bot.engine.computer import Level
from bot.engine.modes import Mode
from bot.engine.rules import MAX_SEATS
from bot.matches.scorecard import FEWEST_ROUNDS
from bot.runtime.calendar import Calendar, date_of

WEEKS = 12
_USUAL_PAIRS, _MOST_PAIRS = 5, 8
_FEWEST_TO_MARK, _ONE_SIDED = 5, 0.8


class Seat(NamedTuple):
    """Rounds, cards and resigning are None for a match that was pruned before they were kept."""

    match_id: str
    ended_at: float
    mode: str
    variant: str
    level: str
    rounds: int | None
    user_id: int | None  # None for the computer, and negative for someone forgotten.
    outcome: str
    ranked: bool
    place: int | None  # None if they left before the first card.
    cards: int | None
    resigned: bool | None
    rating_before: int | None
    rating_after: int | None

    @property
    def is_member(self) -> bool:
        return (self.user_id or 0) > 0

    @property
    def computer(self) -> Level:
        return Level(self.level or Level.NORMAL)


@dataclass(slots=True)
class Week:
    monday: int
    matches: int = 0
    deals: int = 0  # Daily deals and contests' deals.
    players: set[int] = field(default_factory=set)


@dataclass(slots=True)
class Pair:
    """Two members' matches at the same table. A win is finishing ahead of the other."""

    matches: int = 0
    first_won: int = 0
    second_won: int = 0
    resigned: int = 0
    short: int = 0  # Resigned, or no longer than a rating needs.
    rounds: list[int] = field(default_factory=list)
    margins: list[int] = field(default_factory=list)

    def add(self, first: Seat, second: Seat) -> None:
        one, other = (seat.place or MAX_SEATS + 1 for seat in (first, second))
        resigned = bool(first.resigned or second.resigned)
        self.matches += 1
        self.first_won += one < other
        self.second_won += other < one
        self.resigned += resigned
        if first.rounds is not None and first.cards is not None and second.cards is not None:
            self.short += resigned or first.rounds <= FEWEST_ROUNDS
            self.rounds.append(first.rounds)
            self.margins.append(abs(first.cards - second.cards))

    @property
    def medians(self) -> tuple[int, int] | None:
        """Of its rounds, and of the cards between the two at the end."""
        return (median_low(self.rounds), median_low(self.margins)) if self.rounds else None

    @property
    def looks_farmed(self) -> bool:
        one_sided = max(self.first_won, self.second_won) >= _ONE_SIDED * self.matches
        return self.matches >= _FEWEST_TO_MARK and one_sided and 2 * self.short >= self.matches


class Figures:
    """Of the last twelve weeks, which begin on Mondays. The last of them is still going."""

    def __init__(self, calendar: Calendar, now: float) -> None:
        today = calendar.day_of(now)
        monday = today - date_of(today).weekday()
        self.calendar = calendar
        self.weeks = [Week(monday - 7 * ago) for ago in reversed(range(WEEKS))]
        self.starts = [calendar.start_of(week.monday) for week in self.weeks]
        self.modes, self.variants = Counter[Mode](), Counter[str]()
        self.against_computer = Counter[Level]()
        self.daily_deals = self.contests = self.contest_deals = 0
        self.pairs = defaultdict[tuple[int, int], Pair](Pair)

    @property
    def matches(self) -> int:
        return self.modes.total()

    @property
    def players(self) -> int:
        return len(set[int]().union(*(week.players for week in self.weeks)))

    def add(self, seats: Sequence[Seat]) -> None:
        """One match. It is ignored if it is too old."""
        match = seats[0]
        if match.ended_at < self.starts[0]:
            return
        week = self.weeks[bisect_right(self.starts, match.ended_at) - 1]
        members = {seat.user_id or 0: seat for seat in seats if seat.is_member}
        week.matches += 1
        week.players.update(members)
        self.modes[Mode(match.mode)] += 1
        if match.variant:
            self.variants[match.variant] += 1
        people = [seat for seat in seats if seat.user_id is not None]
        if len(people) == 1 < len(seats) and not people[0].ranked:
            self.against_computer[match.computer] += 1
        for one, other in combinations(sorted(members), 2):
            self.pairs[one, other].add(members[one], members[other])

    def add_deals(self, week: int, user_id: int, count: int) -> None:
        self.weeks[week].deals += count
        self.weeks[week].players.add(user_id)

    def closest_pairs(self) -> list[tuple[tuple[int, int], Pair]]:
        """Those who met most, and then any others who look like farmers."""

        def order(ids: tuple[int, int]) -> tuple[int, tuple[int, int]]:
            return -self.pairs[ids].matches, ids

        farmed = [ids for ids, pair in self.pairs.items() if pair.looks_farmed]
        shown = [*nsmallest(_USUAL_PAIRS, self.pairs, order), *sorted(farmed, key=order)]
        return [(ids, self.pairs[ids]) for ids in dict.fromkeys(shown)][:_MOST_PAIRS]
