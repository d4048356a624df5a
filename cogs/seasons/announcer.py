"""Closing seasons: each month's winners are announced once, and the champion's role moves."""

from collections.abc import Collection
from contextlib import nullcontext, suppress

import discord

from bot.runtime.calendar import DAY, Calendar
from bot.tables.announcer import Announcer, faults_in
from bot.ui.delivery import internals
from bot.ui.delivery.discord_errors import Failure
from cogs.seasons import queries, screens
from cogs.seasons.podium import podium
from cogs.seasons.queries import Arrangement, Holder
from cogs.seasons.roles import hidden_channels, why_unfit
from cogs.seasons.screens import Faults
from cogs.standings.boards import Season
from cogs.standings.queries.leaderboard import Standing

_LAST_RESULTS_LAND = 2


class SeasonAnnouncer(Announcer[Arrangement]):
    schedule = queries.SCHEDULE

    async def _pending(self, now: float) -> list[tuple[Arrangement, str | None]]:
        soon = Season.at(now + DAY, Calendar())  # No zone is a day ahead.
        return await queries.overdue(self._core.database, self._core.shards, soon.month)

    def _due_at(self, arranged: Arrangement, calendar: Calendar) -> float:
        return Season(arranged.month).span(calendar).until + _LAST_RESULTS_LAND

    async def take_roles_from(
        self, user_id: int | None, guild_id: int | None = None
    ) -> list[Holder]:
        """None is every user, or every server. Returns those whom Discord left their role."""
        holders = await queries.holders(self._core.database, guild_id, user_id)
        return [holder for holder in holders if await self.take_role(holder)]

    async def take_role(self, holder: Holder) -> Failure | None:
        if (failure := await self._set_role(holder, held=False)) is None:
            await queries.drop_holder(self._core.database, holder)
        return failure

    async def _set_role(self, holder: Holder, held: bool) -> Failure | None:
        """Doing it twice does no harm. A member or a role that has gone needs no taking off."""

        async def call() -> None:
            with nullcontext() if held else suppress(discord.NotFound):
                await internals.set_role(self._core.client, *holder, held)

        return await self._core.transport.paced(call)

    async def _catch_up(
        self, guild: discord.Guild, arranged: Arrangement, calendar: Calendar
    ) -> None:
        now = Season.at(self._core.clock.on_discord() - _LAST_RESULTS_LAND, calendar)
        faults = faults_of(guild, arranged)
        if self._is_stuck(guild, (arranged, now, faults)):
            return
        months = range(arranged.month, now.month)
        podiums = {
            month: await podium(self._core.database, guild.id, Season(month), calendar)
            for month in months
        }
        # A month in which nobody won passes in silence, and the role stays where it is.
        latest, moved = max((month for month in months if podiums[month]), default=None), None
        for month, winners in podiums.items():
            due = arranged._replace(month=month)
            if not await self._claim(due, month):
                return
            if latest and month == arranged.month:  # First, as the role waits for no channel.
                champions = [each.user_id for each in podiums[latest] if each.rank == 1]
                if (moved := await self._move_role(guild, due, champions)) is Failure.PASSING:
                    return
            told = due if month == latest else due._replace(role_id=None)
            if winners and (failure := await self._announce(guild, told, winners, moved is None)):
                self._note_failure(guild, failure, (due, now, faults))
                return
            await self.schedule.mark_posted(self._core.database, guild.id, month)

    async def _announce(
        self, guild: discord.Guild, due: Arrangement, winners: list[Standing], role_given: bool
    ) -> Failure | None:
        if faults_of(guild, due).in_channel:
            return Failure.BLOCKED
        season = Season(due.month)
        return await self._post(
            guild,
            due,
            due.month,
            screens.mark(season),
            {each.user_id: each.name for each in winners},
            lambda t, it: screens.winners_frame(t, season, winners, it, due.role_id, role_given),
        )

    async def _move_role(
        self, guild: discord.Guild, due: Arrangement, champions: Collection[int]
    ) -> Failure | None:
        """A holder is noted before they get it, and dropped only once they have lost it."""
        guild_id, role_id, outcome = due.guild_id, due.role_id, None
        new = [Holder(guild_id, user_id, role_id) for user_id in champions if role_id]
        for holder in await queries.holders(self._core.database, guild_id, None):
            if holder in new:
                continue
            if (failure := await self.take_role(holder)) is Failure.PASSING:
                return failure
            if holder.role_id == role_id:
                outcome = outcome or failure
        if role_id is None:
            return None
        if faults_of(guild, due).in_role:
            return Failure.BLOCKED
        for holder in await queries.note_holders(self._core.database, new):
            if (failure := await self._set_role(holder, held=True)) is Failure.PASSING:
                return failure
            outcome = outcome or failure
        return outcome


def faults_of(guild: discord.Guild, arranged: Arrangement) -> Faults:
    """The channel or the role may have changed since it was chosen. This asks Discord nothing."""
    role = guild.get_role(arranged.role_id or 0)
    return Faults(
        *faults_in(guild, arranged.channel_id),
        role_gone=arranged.role_id is not None and role is None,
        role_unfit=why_unfit(role) if role else None,
        hidden=hidden_channels(guild),
    )
