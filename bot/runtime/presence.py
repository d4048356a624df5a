"""Noting when each server last had the bot user or used a command. Its data is kept from then."""

import discord
from cachetools import TTLCache
from discord.ext import commands

from bot.runtime.jobs import Timers
from bot.storage import servers
from bot.storage.database import Database, Shards

_MOST_REMEMBERED, _NOTE_USE_EVERY = 10_000, 60


class Presence(commands.Cog):
    def __init__(
        self, client: discord.Client, database: Database, shards: Shards, timers: Timers
    ) -> None:
        self._client, self._database, self._shards = client, database, shards
        self._clock = timers.clock
        self._noted = TTLCache[int, bool](_MOST_REMEMBERED, _NOTE_USE_EVERY, timers.clock.now)
        self._job = timers.job("presence", lambda id: self._note(int(id)))

    def notice(self, guild_id: int) -> None:
        """A chat, or a server that added only the commands, is like one that left, but clicks."""
        if guild_id and not self._client.get_guild(guild_id) and guild_id not in self._noted:
            self._noted[guild_id] = True
            self._job.wake(str(guild_id))

    @commands.Cog.listener("on_guild_remove")
    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._job.wake(str(guild.id))

    async def catch_up(self) -> None:
        """With who added or removed the bot while it was down. An outage is not removal."""
        for guild_id, present in (await servers.presence(self._database, self._shards)).items():
            if present != bool(self._client.get_guild(guild_id)):
                await self._note(guild_id)

    async def _note(self, guild_id: int) -> None:
        at = None if self._client.get_guild(guild_id) else self._clock.on_discord()
        await servers.mark_left(self._database, [guild_id], at)
