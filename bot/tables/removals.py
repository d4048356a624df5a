"""Things that vanish from under a match: its table, its channel or the whole server."""

from collections.abc import Callable, Collection

import discord
from discord.ext import commands

from bot.matches.match import Closure, Venue
from bot.tables.core import Core
from bot.ui.delivery import internals


class Removals(commands.Cog):
    def __init__(self, core: Core) -> None:
        self._client, self._live, self._presenter = core.client, core.live, core.presenter
        self._clock, self._timers = core.clock, core.timers

    async def cog_load(self) -> None:
        internals.skip_chatter(self._client, self._note_message)

    def _note_message(self, channel_id: int, message_id: int) -> None:
        self._clock.hear_id(message_id)
        self._presenter.note_message(channel_id, message_id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._revive(event.channel_id, [event.message_id])

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._revive(event.channel_id, event.message_ids)

    @commands.Cog.listener()
    async def on_embeds_stripped(self, channel_id: int, message_id: int) -> None:
        self._revive(channel_id, [message_id])

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._close(lambda venue: channel.id in (venue.channel_id, venue.parent_id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        if match := self._live.in_channel(event.thread_id):
            self._timers.chore(self._presenter.close, match, Closure.GONE)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._close(lambda venue: venue.guild_id == guild.id)

    def _revive(self, channel_id: int, lost: Collection[int]) -> None:
        if self._live.in_channel(channel_id):
            self._timers.chore(self._presenter.revive, channel_id, lost)

    def _close(self, gone: Callable[[Venue], bool]) -> None:
        for match in self._live.matches:
            if gone(match.venue):
                self._timers.chore(self._presenter.close, match, Closure.GONE)
