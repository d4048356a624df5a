"""/war-admin seasons."""

import logging

import discord

from bot.feature import Feature, PutOff
from bot.matches.settings import load_settings
from bot.runtime.refusals import Reason, Refused
from bot.storage.schema import champions
from bot.storage.user_data import UserData
from bot.tables.announcer import can_announce
from bot.tables.core import Core
from bot.ui.delivery.commands import command
from bot.ui.delivery.discord_errors import Failure
from bot.ui.delivery.reply import Reply
from bot.ui.i18n import N_
from cogs.seasons import queries, roles, screens
from cogs.seasons.announcer import SeasonAnnouncer, faults_of
from cogs.standings.boards import Season

_log = logging.getLogger(__name__)


class Seasons(Feature):
    user_data = UserData([champions.c.user_id], queries.erase)

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.announcer = SeasonAnnouncer(core)

    async def forget(self, user_id: int, guild_id: int, subject: str) -> None:
        if subject != queries.ROLE:
            return
        for holder in await queries.holders(self.core.database, guild_id, user_id):
            if (failure := await self.announcer.take_role(holder)) is Failure.PASSING:
                raise PutOff
            if failure:
                _log.warning(
                    "Discord refused to take role %s off a forgotten champion. "
                    "An admin of server %s must take it off",
                    holder.role_id,
                    guild_id,
                )
                await queries.drop_holder(self.core.database, holder)

    @command(
        "war-admin seasons",
        N_("Announce each month's winners, and give the champion a role"),
        channel=N_("Where each month's winners are announced"),
        role=N_("A role for the month's champion. Leave it out for none"),
        off=N_("Stop announcing them"),
    )
    async def seasons(
        self,
        reply: Reply,
        channel: discord.TextChannel | None = None,
        role: discord.Role | None = None,
        off: bool = False,
    ) -> None:
        """A role by itself keeps the channel.

        A channel by itself means no role, unless it stands in for one that is broken.
        """
        guild_id = reply.venue.guild_id
        calendar = (await load_settings(self.core.database, guild_id)).calendar
        now = Season.at(self.core.clock.on_discord(), calendar)
        guild, admin = reply.interaction.client.get_guild(guild_id), reply.interaction.user
        old = await queries.arrangement(self.core.database, guild_id)
        if off:
            await queries.SCHEDULE.call_off(self.core.database, guild_id)
        elif channel or role:
            if not (channel_id := channel.id if channel else old and old.channel_id):
                raise Refused("Name a `channel` for the month's winners too.")
            if not guild or not isinstance(admin, discord.Member) or not can_announce(channel):
                raise Refused(Reason.CANNOT_ANNOUNCE)
            if role and (reason := roles.why_unfit(role, admin)):
                hidden = roles.hidden_channels(guild)
                await reply.tell(screens.role_refused(reply.t, reason, hidden))
                return
            kept = old.role_id if old and faults_of(guild, old).in_channel else None
            role_id = role.id if role else kept
            wanted = queries.Arrangement(guild_id, channel_id, role_id, now.month)
            await queries.SCHEDULE.arrange(self.core.database, wanted._asdict())
        arranged = await queries.arrangement(self.core.database, guild_id)
        not_a_member = screens.Faults(cannot_post=bool(arranged))
        faults = faults_of(guild, arranged) if guild and arranged else not_a_member
        self.announcer.try_again(guild_id)
        await reply.tell(screens.arrangement_frame(reply.t, arranged, faults, now, calendar))
