"""Making public threads, and archiving them."""

import discord

from bot.matches.view import Venue
from bot.ui.delivery.discord_errors import Failure
from bot.ui.delivery.transport import Transport

_LONGEST_NAME = 100


class Threads:
    def __init__(self, client: discord.Client, transport: Transport) -> None:
        self._client, self._transport = client, transport

    def can_make(self, venue: Venue, allowed: discord.Permissions) -> bool:
        """In this channel or, from a thread, beside it. Forums and voice channels take none."""
        rights = allowed.view_channel and allowed.create_public_threads
        return rights and allowed.send_messages_in_threads and self._parent(venue) is not None

    async def make(self, venue: Venue, name: str, plain_name: str) -> Venue | Failure:
        """`plain_name` names nobody, for when AutoMod blocks the other."""
        if (parent := self._parent(venue)) is None:
            return Failure.BLOCKED
        kind = discord.ChannelType.news_thread if parent.is_news() else None
        kind = kind or discord.ChannelType.public_thread

        async def named(name: str) -> discord.Thread | Failure:
            return await self._transport.paced(
                lambda: parent.create_thread(name=name[:_LONGEST_NAME], type=kind)
            )

        if (thread := await named(name)) is Failure.AUTOMOD:
            thread = await named(plain_name)
        return (
            thread if isinstance(thread, Failure) else Venue(venue.guild_id, thread.id, parent.id)
        )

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
        channel = self._client.get_channel(venue.parent_id or venue.channel_id)
        if not isinstance(channel, discord.abc.GuildChannel) or not channel.guild.me:
            return True
        allowed = channel.permissions_for(channel.guild.me)
        may_send = allowed.send_messages_in_threads if venue.parent_id else allowed.send_messages
        return allowed.view_channel and may_send

    def may_make(self, venue: Venue) -> bool:
        """`can_make`, when there is no interaction to tell us our rights."""
        parent = self._parent(venue)
        return parent is not None and self.can_make(venue, parent.permissions_for(parent.guild.me))

    async def archive(self, thread_id: int) -> Failure | None:
        """Whoever made a thread may archive it. One that is not in the cache is not open."""
        thread = self._client.get_channel(thread_id)
        if not isinstance(thread, discord.Thread) or thread.archived:
            return None
        archived = await self._transport.paced(lambda: thread.edit(archived=True))
        return archived if isinstance(archived, Failure) else None

    def _parent(self, venue: Venue) -> discord.TextChannel | None:
        channel = self._client.get_channel(venue.parent_id or venue.channel_id)
        return channel if isinstance(channel, discord.TextChannel) else None
