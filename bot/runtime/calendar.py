"""When a place's days turn. A day is a date, counted from 1970, and so is the same everywhere."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

HOUR, DAY = 3_600, 86_400
_FIRST = datetime(1970, 1, 1, tzinfo=UTC)
_FURTHEST_WEST = 12 * HOUR


class Calendar(NamedTuple):
    zone: str = "UTC"

    def local(self, time: float) -> datetime:
        return datetime.fromtimestamp(time, ZoneInfo(self.zone))

    def day_of(self, time: float) -> int:
        return (self.local(time).date() - _FIRST.date()).days

    def start_of(self, day: int) -> float:
        return date_of(day).replace(tzinfo=ZoneInfo(self.zone)).timestamp()


def date_of(day: int) -> datetime:
    return _FIRST + timedelta(days=day)


def ended_everywhere(day: int) -> float:
    return (day + 1) * DAY + _FURTHEST_WEST
