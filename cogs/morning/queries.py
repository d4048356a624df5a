"""Where each server's morning post goes, and on which days its members have played."""

from typing import NamedTuple

from sqlalchemy import exists, select

from bot.runtime.calendar import DAY
from bot.storage import servers
from bot.storage.damage import LATEST_TIME
from bot.storage.database import Database, Shards
from bot.storage.exclusions import not_excluded
from bot.storage.schedule import Schedule
from bot.storage.schema import daily_attempts, daily_entries, morning_posts

SCHEDULE = Schedule(morning_posts.c.day, 0, LATEST_TIME // DAY)
_POST, _ENTRY = morning_posts.c, daily_entries.c
_FINISHED = ~_ENTRY.late & exists().where(
    daily_attempts.c.user_id == _ENTRY.user_id,
    daily_attempts.c.day == _ENTRY.day,
    daily_attempts.c.score.is_not(None),
)


class Arrangement(NamedTuple):
    guild_id: int
    channel_id: int
    day: int  # The first whose podium is still to be posted.


async def arrangement(database: Database, guild_id: int) -> Arrangement | None:
    query = select(*_POST[Arrangement._fields]).where(_POST.guild_id == guild_id, SCHEDULE.sound)
    async with database.read() as connection:
        return next((Arrangement(*row) for row in await connection.execute(query)), None)


async def pending(database: Database, shards: Shards) -> list[tuple[Arrangement, str | None]]:
    """Each with the first day on which someone has played since its last post, and its settings.

    A server in which nobody plays is left out, so it costs no call and no write.
    """
    played = select(_ENTRY.day).where(
        _ENTRY.guild_id == _POST.guild_id, _ENTRY.day.between(_POST.day, SCHEDULE.most), _FINISHED
    )
    played = played.where(not_excluded(_POST.guild_id, _ENTRY.user_id))
    day = played.order_by(_ENTRY.day).limit(1).scalar_subquery()
    query = select(_POST.guild_id, _POST.channel_id, day, servers.settings_of(_POST.guild_id))
    query = query.where(SCHEDULE.sound, shards.own(_POST.guild_id))
    async with database.long_read() as connection:
        rows = await connection.execute(query)
    return [(Arrangement(*row), text) for *row, text in rows if isinstance(row[-1], int)]
