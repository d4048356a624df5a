"""A contest as it stands: what was asked for, who has played, and how they rank."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode, make_rules
from bot.engine.rules import MIN_SEATS, Rules
from bot.matches.settings import TableSettings
from bot.matches.view import Label, Venue
from bot.runtime.calendar import HOUR, Calendar

OWNER = "contest"
MOST_DEALS, USUAL_HOURS, MOST_HOURS, LONGEST_NAME = 5, 24, 168, 32
MOST_HOSTED = 5  # At once, by one member.
LEAGUE_WEEKS, LEAGUE_LEADERS, MOST_QUIET_WEEKS = 10, 10, 3


class Stage(StrEnum):
    WAITING = "waiting"  # A weekly one, for its day.
    OPEN = "open"
    ENDED = "ended"
    CANCELLED = "cancelled"


@dataclass(frozen=True, slots=True)
class Plan:
    """Its fields' names are stored. It names nobody."""

    venue: Venue
    mode: Mode
    house: HouseRules
    variant: Label | None
    settings: TableSettings
    hours: int
    opens_at: float
    seeds: tuple[str, ...]  # One for each deal.
    name: str = ""
    weekly: bool = False
    week: int = 1
    last_week: bool = False  # Its league was stopped while it was open.
    quiet_weeks: int = 0  # In a row, just before this one.
    pair: bool = False  # It ends when two have played.
    invited: bool = False  # Only its host and guest may play.
    put_off: float = 0  # Seconds, in a week whose usual hour the clocks skip.

    @property
    def deals(self) -> int:
        return len(self.seeds)

    @property
    def ends_at(self) -> float:
        return self.opens_at + self.hours * HOUR

    @property
    def repeats(self) -> bool:
        return self.weekly and not self.last_week

    @property
    def rules(self) -> Rules:
        return make_rules(self.mode, self.house, MIN_SEATS)

    def a_week_on(self, calendar: Calendar, now: float) -> "Plan":
        """At the same local hour. A week that has gone by altogether is left out."""
        plan = self
        while plan is self or plan.ends_at <= now:
            usual = calendar.local(plan.opens_at) + timedelta(weeks=1, seconds=-plan.put_off)
            put_off = (calendar.local(usual.timestamp()) - usual).total_seconds()  # By the wall.
            plan = replace(plan, opens_at=usual.timestamp(), put_off=put_off)
        return replace(plan, week=self.week + 1)


class Attempt(NamedTuple):
    user_id: int
    deal: int  # From 0.
    name: str
    match_id: str | None  # None once it has been pruned.
    skill: int | None  # None if it is unranked.
    cards: int | None  # None unless it was finished in time.


class Standing(NamedTuple):
    place: int
    user_id: int
    name: str
    skill: int
    cards: int


@dataclass(frozen=True)
class Contest:
    id: str
    series: str  # The id of a weekly contest's first week, and otherwise its own.
    plan: Plan
    host_id: int | None  # None once they are forgotten, as is the guest.
    guest_id: int | None = None
    stage: Stage = Stage.OPEN
    seq: int = 0  # Rises whenever its card should change.
    shown: int | None = None  # The `seq` that its card shows.
    message_id: int | None = None
    told: int = 0  # Messages of its result that have been posted.
    settled: bool = False  # Nothing is left to do but by a click.
    attempts: Sequence[Attempt] = ()  # In order of user and deal.
    excluded: Collection[int] = ()  # They may play, but are in no ranking and nobody beats them.

    @property
    def over(self) -> bool:
        return self.stage in (Stage.ENDED, Stage.CANCELLED)

    @property
    def invited(self) -> list[int]:
        return [each for each in (self.host_id, self.guest_id) if each and self.plan.invited]

    @cached_property
    def played(self) -> dict[int, str]:
        """The names of all who have finished a deal."""
        return {each.user_id: each.name for each in self.attempts if each.cards is not None}

    @cached_property
    def done(self) -> dict[int, str]:
        """The names of those who have finished every deal."""
        last = [each for each in self.attempts if each.deal == self.plan.deals - 1]
        return {each.user_id: each.name for each in last if each.cards is not None}

    @cached_property
    def ranking(self) -> list[Standing]:
        """While it is open, only of those who have finished."""
        counted = [each for each in self.attempts if self.over or each.user_id in self.done]
        return ranked(
            (each for each in counted if each.user_id not in self.excluded), self.plan.deals
        )

    @property
    def unranked(self) -> dict[int, str]:
        """The names of those who played, and have no score in the final ranking."""
        scored = {each.user_id for each in self.ranking}.union(self.excluded)
        return {id: name for id, name in self.played.items() if self.over and id not in scored}

    @property
    def winner_id(self) -> int | None:
        """First place alone, and with someone to beat."""
        first = [each.user_id for each in self.ranking if each.place == 1]
        return first[0] if len(first) == 1 and len(self.played.keys() - self.excluded) > 1 else None

    def is_due(self, now: float) -> bool:
        everyone = len(self.invited) if self.plan.invited else MIN_SEATS
        complete = self.plan.pair and len(self.done) >= everyone
        return self.stage is Stage.OPEN and (complete or now >= self.plan.ends_at)

    def belongs_to(self, user_id: int) -> bool:
        return user_id in (self.host_id, self.guest_id)

    def attempts_of(self, user_id: int) -> list[Attempt]:
        return [each for each in self.attempts if each.user_id == user_id]

    def without_names(self) -> "Contest":
        plan = replace(self.plan, name="", variant=None)
        return replace(self, plan=plan, attempts=[a._replace(name="") for a in self.attempts])


def ranked(attempts: Iterable[Attempt], deals: int) -> list[Standing]:
    """By skill over so many deals, and then by cards. One that is unplayed or unranked adds 0."""
    scored = defaultdict[int, list[Attempt]](list)
    for attempt in attempts:
        if attempt.skill is not None:
            scored[attempt.user_id].append(attempt)
    return placed(
        Standing(
            0,
            user_id,
            theirs[-1].name,
            round(sum(each.skill or 0 for each in theirs) / deals),
            sum(each.cards or 0 for each in theirs),
        )
        for user_id, theirs in scored.items()
    )


def league(weeks: Iterable[Sequence[Standing]]) -> list[Standing]:
    """Each week's skill added up, given oldest first."""
    totals: dict[int, Standing] = {}
    for _, user_id, name, skill, cards in (standing for week in weeks for standing in week):
        if old := totals.get(user_id):
            skill, cards = old.skill + skill, old.cards + cards
        totals[user_id] = Standing(0, user_id, name, skill, cards)
    return placed(totals.values())


def contenders(unrounded: Mapping[int, float]) -> list[int]:
    """Who may be among a league's leaders, given everyone's skill before each week is rounded.

    Rounding moves a week by half a point at most, so it closes a gap by a point a week at most.
    """
    last_leader = min(sorted(unrounded.values())[-LEAGUE_LEADERS:], default=0)
    return [user for user, skill in unrounded.items() if last_leader - skill < LEAGUE_WEEKS + 1]


def placed(standings: Iterable[Standing]) -> list[Standing]:
    places: dict[tuple[int, int], int] = {}
    in_order = sorted(standings, key=lambda each: (-each.skill, -each.cards, each.user_id))
    return [
        Standing(places.setdefault((skill, cards), place), user_id, name, skill, cards)
        for place, (_, user_id, name, skill, cards) in enumerate(in_order, 1)
    ]
