"""Things that vanish from under a match: its table, its channel or the whole server."""

from collections.abc import Callable

import discord
from discord.ext import commands

from bot.matches.deadlines import Deadline, Kind
from bot.matches.live import LiveMatches
from bot.matches.match import Closure, Venue
from bot.presenter import Presenter
from bot.storage import servers
from bot.ui.delivery import internals


class Removals(commands.Cog):
    def __init__(self, client: commands.Bot, live: LiveMatches, presenter: Presenter) -> None:
        self._client, self._live, self._presenter = client, live, presenter

    async def cog_load(self) -> None:
        internals.skip_chatter(self._client, self._presenter.note_message)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._presenter.revive(event.channel_id, [event.message_id])

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._presenter.revive(event.channel_id, event.message_ids)

    @commands.Cog.listener()
    async def on_embeds_stripped(self, channel_id: int, message_id: int) -> None:
        await self._presenter.revive(channel_id, [message_id])

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close(lambda venue: channel.id in (venue.channel_id, venue.parent_id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        if match := self._live.in_channel(event.thread_id):
            await self._presenter.close(match, Closure.GONE)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._close(lambda venue: venue.guild_id == guild.id)
        await servers.mark_left(self._live.database, [guild.id], self._live.clock.now())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await servers.mark_left(self._live.database, [guild.id], None)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Catch up on who added or removed the bot while it was down. An outage is not removal.

        No match is closed: a server that added only the commands looks the same, and can play.
        """
        known = await servers.presence(self._live.database, self._live.shards)
        here = {guild.id for guild in self._client.guilds}
        back = [guild_id for guild_id in here if known.get(guild_id) is False]
        await servers.mark_left(self._live.database, back, None)
        absent = {guild_id for guild_id, present in known.items() if present} - here
        await servers.mark_left(self._live.database, absent, self._live.clock.now())
        # Only now, or a server that added the bot again while it was down could be purged.
        self._live.deadlines.set(Deadline(Kind.SWEEP), self._live.clock.now())

    async def _close(self, gone: Callable[[Venue], bool]) -> None:
        for match in [match for match in self._live.matches if gone(match.venue)]:
            await self._presenter.close(match, Closure.GONE)
