"""Which leaderboard someone is looking at. Days, weeks and months turn in the server's zone."""

import re
from datetime import UTC, datetime
from enum import StrEnum
from typing import NamedTuple

from bot.engine.modes import Mode
from bot.runtime.calendar import Calendar, date_of
from bot.storage.damage import LATEST_TIME
from bot.storage.database import Database
from cogs.standings.queries import leaderboard
from cogs.standings.queries.leaderboard import Measure, Page


class Span(NamedTuple):
    since: float
    until: float


class Season(NamedTuple):
    """A month, counted from January of the year 0."""

    month: int

    @classmethod
    def at(cls, now: float, calendar: Calendar) -> "Season":
        date = calendar.local(now)
        return cls(date.year * 12 + date.month - 1)

    @classmethod
    def parse(cls, text: str) -> "Season | None":
        """From "2026-01", or from a suggestion's label, which Discord may send in its place."""
        text = re.sub(r"\A[^(]*\((.*)\)\Z", r"\1", text.strip())
        found = re.fullmatch(r"(20\d\d)[-/. ](0?[1-9]|1[0-2])", text, re.ASCII)
        return cls(int(found[1]) * 12 + int(found[2]) - 1) if found else None

    def __str__(self) -> str:
        return f"{self.first_day:%Y-%m}"

    @property
    def first_day(self) -> datetime:
        return datetime(self.month // 12, self.month % 12 + 1, 1, tzinfo=UTC)

    def span(self, calendar: Calendar, now: float = 0) -> Span:
        firsts = self.first_day, Season(self.month + 1).first_day
        return Span(*(calendar.start_of(Calendar().day_of(day.timestamp())) for day in firsts))


class Period(StrEnum):
    ALL = "all"
    MONTH = "month"
    WEEK = "week"
    LAST_MONTH = "last-month"
    TODAY = "today"  # The daily deal's own.

    @classmethod
    def usual(cls, by: Measure) -> "Period":
        return cls.TODAY if by is Measure.DAILY else cls.ALL

    def span(self, calendar: Calendar, now: float) -> Span:
        today = calendar.day_of(now)
        monday = today - date_of(today).weekday()
        match self:
            case Period.ALL:
                return Span(0, LATEST_TIME)
            case Period.MONTH | Period.LAST_MONTH:
                month = Season.at(now, calendar).month - (self is Period.LAST_MONTH)
                return Season(month).span(calendar)
            case Period.WEEK:
                return Span(calendar.start_of(monday), calendar.start_of(monday + 7))
            case Period.TODAY:
                return Span(calendar.start_of(today), calendar.start_of(today + 1))


class Board(NamedTuple):
    by: Measure
    period: Period | Season
    mode: Mode | None = None
    variant: str | None = None  # Its code.

    @property
    def code(self) -> str:
        """Carried in its buttons and menus, which is why they survive a restart."""
        variant = f".{self.variant}" if self.variant else ""
        return f"{self.by}.{self.period}.{self.mode or ''}{variant}"

    @classmethod
    def parse(cls, code: str) -> "Board":
        by, period, mode, variant, *_ = [*code.split("."), ""]
        when = Season.parse(period) or Period(period)
        return cls(Measure(by), when, Mode(mode) if mode else None, variant or None)

    async def page(
        self,
        database: Database,
        guild_id: int,
        calendar: Calendar,
        now: float,
        number: int = 0,
        viewer: int = 0,
    ) -> Page:
        since, until = self.period.span(calendar, now)
        return await leaderboard.page(
            database,
            guild_id,
            by=self.by,
            since=since,
            until=until,
            calendar=calendar,
            mode=self.mode,
            variant=self.variant,
            number=number,
            viewer=viewer,
            now=now,
        )
