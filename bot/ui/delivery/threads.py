"""Making public threads, and archiving them."""

import time
from collections.abc import Callable
from typing import Final

import discord
from cachetools import TTLCache

from bot.matches.view import Venue
from bot.ui.delivery.discord_errors import Failure
from bot.ui.delivery.fitting import shorten
from bot.ui.delivery.rights import rights_in
from bot.ui.delivery.transport import Transport

_LONGEST_NAME = 100
_ARCHIVED_AFTER_MINUTES: Final = 60  # Of quiet. Discord offers nothing shorter.
_MOST_REMEMBERED, _GATEWAY_LAG = 10_000, 60


class Threads:
    def __init__(self, client: discord.Client, transport: Transport) -> None:
        self._client, self._transport = client, transport
        # Discord's answer can come before the event that puts a new thread in the cache.
        self._just_made = TTLCache[int, discord.Thread](
            _MOST_REMEMBERED, _GATEWAY_LAG, lambda: time.monotonic()
        )

    def can_make(self, venue: Venue, allowed: discord.Permissions) -> bool:
        """In this channel or, from a thread, beside it. Forums and voice channels take none."""
        rights = allowed.view_channel and allowed.create_public_threads
        return rights and allowed.send_messages_in_threads and self._parent(venue) is not None

    async def make(self, venue: Venue, name: str, plain_name: str) -> Venue | Failure:
        """`plain_name` names nobody, for when Discord refuses the other."""
        if (parent := self._parent(venue)) is None:
            return Failure.BLOCKED
        kind = discord.ChannelType.news_thread if parent.is_news() else None
        kind = kind or discord.ChannelType.public_thread

        async def named(name: str) -> discord.Thread | Failure:
            return await self._transport.paced(
                lambda: parent.create_thread(
                    name=shorten(name, _LONGEST_NAME),
                    type=kind,
                    auto_archive_duration=_ARCHIVED_AFTER_MINUTES,
                )
            )

        if (thread := await named(name)) is Failure.AUTOMOD:
            thread = await named(plain_name)
        if isinstance(thread, Failure):
            return thread
        self._just_made[thread.id] = thread
        return Venue(venue.guild_id, thread.id, parent.id)

    async def find(self, venue: Venue, start: str, after: int) -> Venue | Failure | None:
        """An open thread of ours with a name that starts so, and a higher id than `after`."""
        if (parent := self._parent(venue)) is None:
            return Failure.BLOCKED
        if isinstance(active := await self._transport.paced(parent.guild.active_threads), Failure):
            return active
        for thread in sorted(active, key=lambda thread: -thread.id):
            ours = thread.parent_id == parent.id and thread.owner_id == parent.guild.me.id
            if ours and thread.id > after and thread.name.startswith(start) and not thread.locked:
                return Venue(venue.guild_id, thread.id, parent.id)
        return None

    def may_post(self, venue: Venue) -> bool:
        """By the rights that the gateway last told us of. In doubt, we may."""
        if (allowed := rights_in(self._client, venue)) is None:
            return True
        match self._client.get_channel(venue.channel_id):
            case discord.Thread(locked=True) if not allowed.manage_threads:
                return False
            case discord.VoiceChannel() | discord.StageChannel() if not allowed.connect:
                return False
        may_send = allowed.send_messages_in_threads if venue.parent_id else allowed.send_messages
        return allowed.view_channel and may_send

    def may_make(self, venue: Venue) -> bool:
        """`can_make`, when there is no interaction to tell us our rights."""
        allowed = rights_in(self._client, venue)
        return allowed is not None and self.can_make(venue, allowed)

    async def archive(
        self, thread_id: int, rename: Callable[[str], str] | None = None
    ) -> Failure | None:
        """Whoever made a thread may archive it. None once it is not open, for whatever reason."""
        thread = self._just_made.pop(thread_id, None) or self._client.get_channel(thread_id)
        if not isinstance(thread, discord.Thread) or thread.archived:
            # Once the cache has been filled, it holds every open thread.
            return None if self._client.is_ready() else Failure.PASSING
        name = rename(thread.name) if rename else discord.utils.MISSING
        result = await self._transport.paced(lambda: thread.edit(archived=True, name=name))
        return result if isinstance(result, Failure) and result != Failure.CHANNEL_GONE else None

    def _parent(self, venue: Venue) -> discord.TextChannel | None:
        channel = self._client.get_channel(venue.parent_id or venue.channel_id)
        return channel if isinstance(channel, discord.TextChannel) else None
