"""Posting a day's podium on the morning after it."""

from datetime import timedelta

import discord

from bot.runtime.calendar import Calendar, date_of
from bot.tables.announcer import Announcer, faults_in
from bot.ui.delivery.discord_errors import Failure
from cogs.daily.streaks import server_streak
from cogs.morning import queries, screens
from cogs.morning.queries import Arrangement
from cogs.standings.queries import leaderboard
from cogs.standings.queries.leaderboard import Measure

HOUR_OF_POST = 9
_PLACES = 3


def post_time(day: int, calendar: Calendar) -> float:
    return calendar.start_of(day + 1, HOUR_OF_POST)


def next_day(now: float, calendar: Calendar) -> int:
    """The first whose time to be posted has not come."""
    yesterday = calendar.day_of(now) - 1
    return yesterday + (post_time(yesterday, calendar) <= now)


class MorningAnnouncer(Announcer[Arrangement]):
    schedule = queries.SCHEDULE

    async def _pending(self, now: float) -> list[tuple[Arrangement, str | None]]:
        return await queries.pending(self._core.database, self._core.shards)

    def _due_at(self, arranged: Arrangement, calendar: Calendar) -> float:
        return post_time(arranged.day, calendar)

    async def _catch_up(self, guild: discord.Guild, due: Arrangement, calendar: Calendar) -> None:
        database, faults = self._core.database, faults_in(guild, due.channel_id)
        # Two may be due at once, since a change of zone can leap a day. Any older is stale news.
        if due.day <= (stale := next_day(self._core.clock.on_discord(), calendar) - 3):
            await self.schedule.mark_posted(database, guild.id, stale)
        elif not self._is_stuck(guild, (due, faults)) and await self._claim(due, due.day):
            if failure := Failure.BLOCKED if any(faults) else await self._announce(guild, due):
                self._note_failure(guild, failure, (due, faults))
            else:
                await self.schedule.mark_posted(database, guild.id, due.day)

    async def _announce(self, guild: discord.Guild, due: Arrangement) -> Failure | None:
        database, date = self._core.database, date_of(due.day)
        board = await leaderboard.page(
            database,
            guild.id,
            by=Measure.DAILY,
            since=date.timestamp(),
            until=(date + timedelta(days=1)).timestamp(),
            mode=None,
            number=0,
            viewer=0,
        )
        podium = [each for each in board.standings if each.rank <= _PLACES]
        streak = await server_streak(database, guild.id, due.day)
        return await self._post(
            guild,
            due,
            due.day,
            screens.mark(due.day),
            {each.user_id: each.name for each in podium},
            lambda t, names: screens.morning_frame(t, due.day, podium, names, streak),
        )
