"""When a place's days turn. A day is a date, counted from 1970, and so is the same everywhere."""

from datetime import UTC, datetime, timedelta
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

HOUR, DAY = 3_600, 86_400
_FIRST = datetime(1970, 1, 1, tzinfo=UTC)
_FURTHEST_WEST = 12 * HOUR


class Calendar(NamedTuple):
    zone: str = "UTC"

    def local(self, time: float) -> datetime:
        return datetime.fromtimestamp(time, ZoneInfo(self.zone))

    def day_of(self, time: float) -> int:
        return (self.local(time).date() - _FIRST.date()).days

    def start_of(self, day: int, hour: int = 0) -> float:
        return date_of(day).replace(hour=hour, tzinfo=ZoneInfo(self.zone)).timestamp()


@cache
def zones() -> frozenset[str]:
    """Every IANA name. The two that are left out are files of the host, and name no place."""
    return frozenset(available_timezones() - {"localtime", "Factory"})


def date_of(day: int) -> datetime:
    return _FIRST + timedelta(days=day)


def ended_everywhere(day: int) -> float:
    return (day + 1) * DAY + _FURTHEST_WEST
