"""Days in a row with a finished attempt, for members who move between time zones too."""

from itertools import pairwise, takewhile
from typing import NamedTuple

from sqlalchemy import Double, cast, exists, func, select

from bot.runtime.calendar import DAY, Calendar
from bot.storage.damage import LATEST_TIME, within
from bot.storage.database import Database
from bot.storage.schema import daily_attempts, daily_entries


class Visit(NamedTuple):
    """When an attempt was begun, and on which day of that place's calendar."""

    day: int
    begun_at: float
    day_ends_at: float

    @classmethod
    def at(cls, now: float, calendar: Calendar) -> "Visit":
        day = calendar.day_of(now)
        return cls(day, now, calendar.start_of(day + 1))

    def follows(self, earlier: "Visit") -> bool:
        """Going east skips a date. No day was missed if either one's calendar shows none."""
        return (
            self.day <= earlier.day + 1
            or self.begun_at < earlier.day_ends_at + DAY
            or earlier.begun_at >= self.day_ends_at - 2 * DAY
        )


async def streak(database: Database, user_id: int, now: Visit, seen_in: int | None = None) -> int:
    """The one that an attempt begun now would continue.

    A server in which they have never opened a deal is not told of it.
    """
    attempt, entry = daily_attempts.c, daily_entries.c
    midnight = cast(attempt.day, Double) * DAY  # Before time zones, every day was UTC's.
    query = select(
        attempt.day,
        func.coalesce(within(attempt.begun_at, 0, LATEST_TIME), midnight),
        func.coalesce(within(attempt.day_ends_at, 0, LATEST_TIME), midnight + DAY),
    ).where(attempt.user_id == user_id, attempt.day.between(0, LATEST_TIME // DAY))
    query = query.where(attempt.score.is_not(None)).order_by(attempt.day.desc())
    if seen_in:
        query = query.where(exists().where(entry.user_id == user_id, entry.guild_id == seen_in))
    async with database.read() as connection:
        visits = [now, *map(Visit._make, await connection.execute(query))]
    links = (later.follows(earlier) for later, earlier in pairwise(visits))
    return sum(takewhile(bool, links))
