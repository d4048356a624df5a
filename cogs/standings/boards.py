"""Which leaderboard someone is looking at. Days, weeks and months begin at midnight UTC."""

import re
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from bot.engine.modes import Mode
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
    def at(cls, now: float) -> "Season":
        date = datetime.fromtimestamp(now, UTC)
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

    def span(self, now: float = 0) -> Span:
        return Span(self.first_day.timestamp(), Season(self.month + 1).first_day.timestamp())


class Period(StrEnum):
    ALL = "all"
    MONTH = "month"
    WEEK = "week"
    LAST_MONTH = "last-month"
    TODAY = "today"  # The daily deal's own.

    def span(self, now: float) -> Span:
        today = datetime.fromtimestamp(now, UTC).replace(hour=0, minute=0, second=0, microsecond=0)
        monday = today - timedelta(days=today.weekday())
        match self:
            case Period.ALL:
                return Span(0, LATEST_TIME)
            case Period.MONTH | Period.LAST_MONTH:
                return Season(Season.at(now).month - (self is Period.LAST_MONTH)).span()
            case Period.WEEK:
                return Span(monday.timestamp(), (monday + timedelta(days=7)).timestamp())
            case Period.TODAY:
                return Span(today.timestamp(), (today + timedelta(days=1)).timestamp())


class Board(NamedTuple):
    by: Measure
    period: Period | Season
    mode: Mode | None = None
    variant: str | None = None  # Its code.

    @property
    def code(self) -> str:
        """Carried in the paging buttons, which is why they survive a restart."""
        variant = f".{self.variant}" if self.variant else ""
        return f"{self.by}.{self.period}.{self.mode or ''}{variant}"

    @classmethod
    def parse(cls, code: str) -> "Board":
        by, period, mode, variant, *_ = [*code.split("."), ""]
        when = Season.parse(period) or Period(period)
        return cls(Measure(by), when, Mode(mode) if mode else None, variant or None)

    async def page(
        self, database: Database, guild_id: int, now: float, number: int = 0, viewer: int = 0
    ) -> Page:
        since, until = self.period.span(now)
        return await leaderboard.page(
            database,
            guild_id,
            by=self.by,
            since=since,
            until=until,
            mode=self.mode,
            variant=self.variant,
            number=number,
            viewer=viewer,
        )
