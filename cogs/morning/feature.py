"""/war-admin daily."""

import discord

from bot.feature import Feature
from bot.matches.settings import load_settings
from bot.runtime.refusals import Reason, Refused
from bot.tables.announcer import can_announce, faults_in
from bot.tables.core import Core
from bot.ui.delivery.commands import command
from bot.ui.delivery.reply import Reply
from bot.ui.i18n import N_
from cogs.morning import queries, screens
from cogs.morning.announcer import MorningAnnouncer, next_day, post_time
from cogs.morning.queries import SCHEDULE, Arrangement


class MorningPost(Feature):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.announcer = MorningAnnouncer(core)

    @command(
        "war-admin daily",
        N_("Post the daily deal's podium each morning, with a button to play"),
        channel=N_("Where the morning post goes"),
        off=N_("Stop the morning post"),
    )
    async def arrange(
        self, reply: Reply, channel: discord.TextChannel | None = None, off: bool = False
    ) -> None:
        database, guild_id = self.core.database, reply.venue.guild_id
        guild = self.core.client.get_guild(guild_id)
        calendar = (await load_settings(database, guild_id)).calendar
        day = next_day(self.core.clock.on_discord(), calendar)
        if off:
            await SCHEDULE.call_off(database, guild_id)
        elif channel:
            if not guild or not can_announce(channel):
                raise Refused(Reason.CANNOT_ANNOUNCE)
            await SCHEDULE.arrange(database, Arrangement(guild_id, channel.id, day)._asdict())
        if (arranged := await queries.arrangement(database, guild_id)) is None:
            await reply.tell(screens.off_frame(reply.t))
            return
        self.announcer.try_again(guild_id)
        gone, cannot_post = faults_in(guild, arranged.channel_id) if guild else (False, True)
        next_at = post_time(max(day, arranged.day), calendar)
        await reply.tell(
            screens.arrangement_frame(
                reply.t, arranged.channel_id, gone, cannot_post, next_at, calendar.zone
            )
        )
