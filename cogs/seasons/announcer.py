"""Closing seasons: each month's winners are announced once, and the champion's role moves."""

import logging
from collections.abc import Collection
from contextlib import nullcontext, suppress

import discord

from bot.matches.match import Venue
from bot.matches.settings import load_settings
from bot.storage import members
from bot.tables.core import Core
from bot.ui.delivery import internals
from bot.ui.delivery.content import naming
from bot.ui.delivery.discord_errors import Failure
from cogs.seasons import queries, screens
from cogs.seasons.podium import podium
from cogs.seasons.queries import Arrangement, Holder
from cogs.seasons.roles import hidden_channels, why_unfit
from cogs.seasons.screens import Faults
from cogs.standings.boards import Season
from cogs.standings.queries.leaderboard import Standing

_log = logging.getLogger(__name__)
_CLAIM_LASTS = 60
_AT_LEAST_EVERY = 6 * 3_600  # What we know of Discord's clock may change.
_LAST_RESULTS_LAND = 2


class SeasonAnnouncer:
    def __init__(self, core: Core) -> None:
        self._core = core
        self.wake = core.timers.job("seasons", self._run).wake
        # By server: how things stood when an announcement could not be made. It is not tried
        # again until they differ, since retried refusals get an address banned.
        self._stuck: dict[int, tuple[Arrangement, Season, Faults]] = {}

    def try_again(self, guild_id: int) -> None:
        """An admin may have mended what the bot cannot see, such as AutoMod."""
        if self._stuck.pop(guild_id, None):
            self.wake()

    async def _run(self, _: str) -> float:
        """If this fails, or is killed, its claims soon lapse."""
        season = Season.at(self._core.clock.on_discord() - _LAST_RESULTS_LAND)
        overdue = await queries.overdue(self._core.database, self._core.shards, season.month)
        if [due for due in overdue if not await self._catch_up(due, season)]:
            return _CLAIM_LASTS + 1
        next_one = season.span().until + _LAST_RESULTS_LAND - self._core.clock.on_discord()
        return min(max(next_one, 0) + 0.01, _AT_LEAST_EVERY)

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

    async def _catch_up(self, arranged: Arrangement, now: Season) -> bool:
        """False if it is to be tried again soon."""
        guild = self._core.client.get_guild(arranged.guild_id)
        if guild is None or guild.unavailable:
            return guild is None and self._core.client.is_ready()  # Then the bot has been removed.
        faults = faults_of(guild, arranged)
        if self._stuck.get(guild.id) == (arranged, now, faults):
            return False
        self._stuck.pop(guild.id, None)
        months = range(arranged.month, now.month)
        podiums = {
            month: await podium(self._core.database, guild.id, Season(month)) for month in months
        }
        # A month in which nobody won passes in silence, and the role stays where it is.
        latest, moved = max((month for month in months if podiums[month]), default=None), None
        for month, winners in podiums.items():
            due = arranged._replace(month=month)
            if not await queries.claim(
                self._core.database, due, self._core.clock.on_discord(), _CLAIM_LASTS
            ):
                return False
            if latest and month == arranged.month:  # First, as the role waits for no channel.
                champions = [each.user_id for each in podiums[latest] if each.rank == 1]
                if (moved := await self._move_role(guild, due, champions)) is Failure.PASSING:
                    return False
            told = due if month == latest else due._replace(role_id=None)
            if winners and (failure := await self._announce(guild, told, winners, moved is None)):
                if failure is not Failure.PASSING:
                    _log.warning("Server %s takes no announcement yet (%s)", guild.id, failure)
                    self._stuck[guild.id] = (due, now, faults)
                return False
            await queries.mark_announced(self._core.database, due)
        return True

    async def _announce(
        self, guild: discord.Guild, due: Arrangement, winners: list[Standing], role_given: bool
    ) -> Failure | None:
        if faults_of(guild, due).in_channel:
            return Failure.BLOCKED
        season, settings = Season(due.month), await load_settings(self._core.database, due.guild_id)
        t = self._core.languages.of(settings.table_in(guild.preferred_locale.value).language)
        shown = {each.user_id: each.name for each in winners}
        names = await members.with_namesakes(self._core.database, due.guild_id, shown)
        content = naming(
            t,
            lambda it: screens.winners_frame(t, season, winners, it, due.role_id, role_given),
            names,
            dict.fromkeys(names, ""),
        )
        return await self._core.sender.post_once(
            Venue(due.guild_id, due.channel_id),
            content,
            screens.mark(season),
            nonce=f"{due.guild_id % 10**16}-{due.month}",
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
    channel, role = guild.get_channel(arranged.channel_id), guild.get_role(arranged.role_id or 0)
    return Faults(
        channel_gone=channel is None,
        cannot_post=channel is not None and not channel.permissions_for(guild.me).send_messages,
        role_gone=arranged.role_id is not None and role is None,
        role_unfit=why_unfit(role) if role else None,
        hidden=hidden_channels(guild),
    )
