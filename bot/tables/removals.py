"""Things that vanish from under a match: its table, its channel or the whole server."""

from collections.abc import Callable, Collection

import discord
from discord.ext import commands

from bot.matches.match import Closure, Venue
from bot.tables.core import Core


class Removals(commands.Cog):
    def __init__(self, core: Core) -> None:
        self._client, self._live, self._presenter = core.client, core.live, core.presenter
        self._clock, self._timers = core.clock, core.timers

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if not message.flags.ephemeral:
            self._clock.hear_id(message.id)
            self._presenter.note_message(message.channel.id, message.id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._lost(event.channel_id, [event.message_id])

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._lost(event.channel_id, event.message_ids)

    @commands.Cog.listener()
    async def on_message_stripped(self, event: discord.RawMessageUpdateEvent) -> None:
        self._lost(event.channel_id, [event.message_id])

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._close(lambda venue: channel.id in (venue.channel_id, venue.parent_id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        for match in self._live.awake_in(event.thread_id):
            self._timers.chore(self._presenter.close, match, Closure.GONE)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._close(lambda venue: venue.guild_id == guild.id)

    def _lost(self, channel_id: int, lost: Collection[int]) -> None:
        """Features hear of deleted and stripped messages alike, by `on_messages_lost`."""
        self._client.dispatch("messages_lost", lost)
        if self._live.awake_in(channel_id):
            self._timers.chore(self._presenter.revive, channel_id, lost)

    def _close(self, gone: Callable[[Venue], bool]) -> None:
        for match in self._live.matches:
            if match.venue and gone(match.venue):
                self._timers.chore(self._presenter.close, match, Closure.GONE)
