"""Days in a row with a finished attempt, for members who move between time zones too."""

from collections.abc import Iterable
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from sqlalchemy import ColumnElement, Double, Table, cast, exists, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.runtime.calendar import DAY, Calendar
from bot.storage.damage import LATEST_TIME, within
from bot.storage.database import Database
from bot.storage.exclusions import not_excluded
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
    entry, theirs = daily_entries.c, daily_attempts.c.user_id == user_id
    if seen_in:
        theirs &= exists().where(entry.user_id == user_id, entry.guild_id == seen_in)
    async with database.read() as connection:
        return _unbroken([now, *await _visits(connection, theirs)])


async def server_streak(database: Database, guild_id: int, day: int) -> int:
    """Days in a row, up to its latest by this one, on which a member finished in time."""
    attempt, entry, any_entry = daily_attempts.c, daily_entries.c, daily_entries.alias().c
    here = (entry.guild_id == guild_id) & ~entry.late
    here &= (attempt.user_id == entry.user_id) & (attempt.day == entry.day)
    here &= not_excluded(guild_id, entry.user_id)
    opened = select(any_entry.day).where(any_entry.guild_id == guild_id)
    each = opened.where(any_entry.day.between(0, day)).distinct().subquery().c
    finished = exists().where(here, entry.day == each.day, attempt.score.is_not(None))
    async with database.long_read() as connection:
        query = select(each.day).where(finished).order_by(each.day.desc())
        days = (await connection.scalars(query)).all()
        for length, (later, earlier) in enumerate(pairwise(days), 1):
            if later > earlier + 1:  # Only then do the times of those days' attempts matter.
                both = await _visits(connection, here & entry.day.in_([later, earlier]))
                if not _unbroken(both):
                    return length
    return len(days)


async def _visits(connection: AsyncConnection, which: ColumnElement[bool]) -> list[Visit]:
    """One for each day with a finished attempt, the latest first."""
    return await visits_in(connection, daily_attempts, which & daily_attempts.c.score.is_not(None))


async def visits_in(
    connection: AsyncConnection, table: Table, which: ColumnElement[bool], most: int | None = None
) -> list[Visit]:
    """One for each day, the latest first, from a table that has a visit's columns."""
    attempt = table.c
    midnight = cast(attempt.day, Double) * DAY  # Before time zones, every day was UTC's.
    query = select(
        attempt.day,
        func.min(func.coalesce(within(attempt.begun_at, 0, LATEST_TIME), midnight)),
        func.max(func.coalesce(within(attempt.day_ends_at, 0, LATEST_TIME), midnight + DAY)),
    ).where(which, attempt.day.between(0, LATEST_TIME // DAY))
    query = query.group_by(attempt.day).order_by(attempt.day.desc())
    rows = await connection.execute(query.limit(most))
    return [*map(Visit._make, rows)]


def longest_run(visits: Iterable[Visit]) -> int:
    """The most days in a row."""
    days = sorted({visit.day: visit for visit in visits}.values())
    links = (later.follows(earlier) for earlier, later in pairwise(days))
    return max((len([*run]) for joined, run in groupby(links) if joined), default=0) + bool(days)


def _unbroken(visits: list[Visit]) -> int:
    """How many lead up to the first."""
    return sum(takewhile(bool, (later.follows(earlier) for later, earlier in pairwise(visits))))
