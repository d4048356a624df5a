"""Noting when each server last had the bot user or used a command. Its data is kept from then."""

import discord
from cachetools import TTLCache
from discord.ext import commands

from bot.matches.live import LiveMatches
from bot.runtime.deadlines import Kind
from bot.runtime.jobs import Job
from bot.runtime.timer_loop import Handlers
from bot.storage import servers

_MOST_REMEMBERED, _NOTE_USE_EVERY = 10_000, 60


class Presence(commands.Cog):
    def __init__(self, client: discord.Client, live: LiveMatches) -> None:
        self._client, self._live = client, live
        self._noted = TTLCache[int, bool](_MOST_REMEMBERED, _NOTE_USE_EVERY, live.clock.now)
        self._job = Job(Kind.PRESENCE, lambda id: self._note(int(id)), live.deadlines, live.clock)
        self.handlers: Handlers = {self._job.kind: self._job.run}

    def notice(self, interaction: discord.Interaction) -> None:
        """A server that added only the commands looks like one that left, except that it clicks."""
        guild_id = interaction.guild_id
        if guild_id and not self._client.get_guild(guild_id) and guild_id not in self._noted:
            self._noted[guild_id] = True
            self._job.wake(str(guild_id))

    @commands.Cog.listener("on_guild_remove")
    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._job.wake(str(guild.id))

    async def catch_up(self) -> None:
        """With who added or removed the bot while it was down. An outage is not removal."""
        live = self._live
        for guild_id, present in (await servers.presence(live.database, live.shards)).items():
            if present != bool(self._client.get_guild(guild_id)):
                await self._note(guild_id)

    async def _note(self, guild_id: int) -> None:
        at = None if self._client.get_guild(guild_id) else self._live.clock.on_discord()
        await servers.mark_left(self._live.database, [guild_id], at)
