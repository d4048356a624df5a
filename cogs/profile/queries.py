"""What a profile reads beside the standings: names, and skill."""

from collections.abc import Collection

from sqlalchemy import select

from bot.runtime.calendar import Calendar
from bot.storage.damage import LATEST_TIME, as_text
from bot.storage.database import Database
from bot.storage.schema import contest_attempts, contests, daily_attempts, daily_entries, members
from cogs.contests.contest import Stage
from cogs.profile.skill import DAYS, Scored

_attempt = contest_attempts.c


async def names(database: Database, guild_id: int, user_ids: Collection[int]) -> dict[int, str]:
    """Empty for anyone of whom this server keeps nothing."""
    enrolled = select(members.c.user_id, as_text(members.c.name))
    enrolled = enrolled.where(members.c.guild_id == guild_id, members.c.user_id.in_(user_ids))
    async with database.read() as connection:
        found = {row[0]: row[1] for row in await connection.execute(enrolled)}
        if missing := {*user_ids} - {*found}:  # A contest enrols nobody.
            entered = select(_attempt.user_id, as_text(_attempt.name)).join(contests)
            entered = entered.where(contests.c.guild_id == guild_id, _attempt.user_id.in_(missing))
            rows = await connection.execute(entered.order_by(contests.c.ends_at))
            found |= {row[0]: row[1] for row in rows}
    return {user_id: found.get(user_id, "") for user_id in user_ids}


async def scored_deals(
    database: Database, guild_id: int, user_id: int, calendar: Calendar, today: int
) -> list[Scored]:
    """This server's, the latest first. An open contest keeps its scores from those yet to play."""
    first, entry, daily = today - DAYS + 1, daily_entries.c, daily_attempts.c
    days = select(entry.day, daily.skill).where(
        (entry.guild_id == guild_id) & (entry.user_id == user_id) & ~entry.late,
        (daily.user_id == entry.user_id) & (daily.day == entry.day),
        entry.day.between(first, today),
        daily.skill.between(0, 100),
    )
    deals = select(_attempt.ended_at, _attempt.skill).join(contests)
    deals = deals.where(
        (contests.c.guild_id == guild_id) & (contests.c.stage == Stage.ENDED),
        _attempt.user_id == user_id,
        _attempt.ended_at.between(calendar.start_of(first), LATEST_TIME),
        _attempt.skill.between(0, 100),
    )
    async with database.read() as connection:
        found = [Scored(day, False, skill) for day, skill in await connection.execute(days)]
        for ended_at, skill in await connection.execute(deals):
            found.append(Scored(calendar.day_of(ended_at), True, skill))
    return sorted(found, reverse=True)
