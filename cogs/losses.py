"""Things that vanish from under a match: its table, its channel or the whole server."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import discord
from discord.ext import commands

from bot.matches.match import Closure, Venue
from bot.storage import servers

if TYPE_CHECKING:
    from bot.client import WarBot


class Losses(commands.Cog):
    def __init__(self, bot: "WarBot") -> None:
        self.bot = bot

    async def cog_load(self) -> None:
        # Hearing of deletions means hearing of all chatter, and of our own every edit. discord.py
        # has no public way not to build a Message from each, only to throw it away.
        parsers = self.bot._connection.parsers
        parsers["MESSAGE_CREATE"] = lambda _: None
        parsers["MESSAGE_UPDATE"] = self._notice_stripping

    def _notice_stripping(self, message: dict[str, Any]) -> None:
        if message.get("flags", 0) & discord.MessageFlags.suppress_embeds.flag:
            self.bot.dispatch("embeds_stripped", int(message["channel_id"]), int(message["id"]))

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self.bot.tables.revive(event.channel_id, [event.message_id])

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self.bot.tables.revive(event.channel_id, event.message_ids)

    @commands.Cog.listener()
    async def on_embeds_stripped(self, channel_id: int, message_id: int) -> None:
        await self.bot.tables.revive(channel_id, [message_id])

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close(lambda venue: channel.id in (venue.channel_id, venue.parent_id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        if match := self.bot.hall.in_channel(event.thread_id):
            await self.bot.tables.close(match, Closure.GONE)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._left({guild.id})

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await servers.mark_left(self.bot.database, [guild.id], None)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Catch up on who added or removed the bot while it was down. An outage is not removal."""
        known = await servers.presence(self.bot.database, self.bot.hall.shards)
        here = {guild.id for guild in self.bot.guilds}
        back = [guild_id for guild_id in here if known.get(guild_id) is False]
        await servers.mark_left(self.bot.database, back, None)
        await self._left({guild_id for guild_id, present in known.items() if present} - here)

    async def _left(self, guild_ids: set[int]) -> None:
        await self._close(lambda venue: venue.guild_id in guild_ids)
        await servers.mark_left(self.bot.database, guild_ids, self.bot.hall.clock())

    async def _close(self, gone: Callable[[Venue], bool]) -> None:
        for match in [match for match in self.bot.hall.matches if gone(match.venue)]:
            await self.bot.tables.close(match, Closure.GONE)
