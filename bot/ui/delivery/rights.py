"""What the bot may do in a channel or thread, when there is no interaction to tell it."""

import discord

from bot.matches.view import Venue


def rights_in(client: discord.Client, venue: Venue) -> discord.Permissions | None:
    """As the gateway last told us, or None if it has not. A thread has its parent's."""
    channel = client.get_channel(venue.parent_id or venue.channel_id)
    if not isinstance(channel, discord.abc.GuildChannel) or not channel.guild.me:
        return None
    if venue.parent_id:
        # The parent's own method drops Embed Links and Attach Files along with Send Messages,
        # which does not count in a thread.
        return discord.abc.GuildChannel.permissions_for(channel, channel.guild.me)
    return channel.permissions_for(channel.guild.me)
