"""Which leaderboard someone is looking at."""

from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from bot.engine.modes import Mode
from bot.storage.leaderboard import Measure


class Period(StrEnum):
    ALL = "all"
    MONTH = "month"
    WEEK = "week"

    def start(self, now: float) -> float:
        """Months and weeks begin at midnight UTC, and weeks on Monday."""
        today = datetime.fromtimestamp(now, UTC).replace(hour=0, minute=0, second=0, microsecond=0)
        match self:
            case Period.ALL:
                return 0
            case Period.MONTH:
                return today.replace(day=1).timestamp()
            case Period.WEEK:
                return (today - timedelta(days=today.weekday())).timestamp()


class Board(NamedTuple):
    by: Measure
    period: Period
    mode: Mode | None

    @property
    def code(self) -> str:
        """Carried in the paging buttons, which is why they survive a restart."""
        return f"{self.by}.{self.period}.{self.mode or ''}"

    @classmethod
    def parse(cls, code: str) -> "Board":
        by, period, mode = code.split(".")
        return cls(Measure(by), Period(period), Mode(mode) if mode else None)
