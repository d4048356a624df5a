"""What the bot, or a member, may do in a channel or thread."""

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


def can_post_unasked(interaction: discord.Interaction, venue: Venue) -> bool:
    """For whatever outlasts every interaction's token."""
    allowed, guild = interaction.app_permissions, interaction.client.get_guild(venue.guild_id)
    may_send = allowed.send_messages_in_threads if venue.parent_id else allowed.send_messages
    return guild is not None and allowed.view_channel and may_send


def may_organise(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_events or interaction.permissions.manage_messages
