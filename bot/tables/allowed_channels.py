"""Where a server lets War be played."""

from dataclasses import replace

import discord

from bot.matches.settings import ServerSettings
from bot.ui.delivery.reply import Reply
from bot.ui.frames import notices


async def may_play_here(reply: Reply, settings: ServerSettings) -> bool:
    """If not, the member is told where they may. A deleted channel is no longer on the list."""
    gone, venue = deleted(reply.interaction, settings), reply.venue
    channels = tuple(channel for channel in settings.channels if channel not in gone)
    if replace(settings, channels=channels).allows(venue.channel_id, venue.parent_id):
        return True
    await reply.tell(notices.not_here(reply.t, channels))
    return False


def deleted(interaction: discord.Interaction, settings: ServerSettings) -> list[int]:
    guild = interaction.guild
    if guild is None or guild.unavailable:
        return []
    return [channel_id for channel_id in settings.channels if not guild.get_channel(channel_id)]
