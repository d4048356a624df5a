"""/stats."""

from functools import partial

import discord

from bot.feature import Feature
from bot.matches.settings import load_settings
from bot.ui.delivery.commands import command
from bot.ui.delivery.content import naming
from bot.ui.delivery.reply import Reply
from bot.ui.i18n import N_
from cogs.badges.feature import Badges
from cogs.daily.streaks import Visit, streak
from cogs.profile import screens
from cogs.standings.feature import QUERIES, Standings
from cogs.standings.queries import stats


class Profiles(Feature):
    @command(
        "stats",
        N_("A player's War record"),
        public=True,
        player=N_("Whose record. Leave it out for your own"),
    )
    async def show_stats(self, reply: Reply, player: discord.User | None = None) -> None:
        self.core.allowances.spend(reply.person.id, QUERIES)
        who = player or reply.interaction.user
        found = await stats.stats(self.core.database, reply.venue.guild_id, who.id)
        rivals = {rival.user_id: rival.name for rival in found.rivals}
        names = await self.other(Standings).shown_names(reply, rivals | {who.id: who.display_name})
        own = who.id == reply.person.id
        settings = await load_settings(self.core.database, reply.venue.guild_id)
        today = Visit.at(self.core.clock.on_discord(), settings.calendar)
        days = await streak(self.core.database, who.id, today, reply.venue.guild_id)
        badges = await self.other(Badges).held(reply.venue.guild_id, who.id)
        t = reply.in_public(settings.table)
        screen = partial(
            screens.stats_frame, t, who.id, found, own=own, daily_streak=days, badges=badges
        )
        content = naming(t, screen, names, dict.fromkeys(names, ""))
        await self.core.sender.answer(reply, reply.post, content)
