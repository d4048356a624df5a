"""Where an interaction comes from: a server with the app, or a chat that the bot cannot reach."""

from enum import Enum, auto

import discord

from bot.ui.delivery.internals import only_a_user_installed


class Kind(Enum):
    SERVER = auto()
    BOTS_DM = auto()
    DM = auto()  # Between two people.
    GROUP = auto()
    OTHER_SERVER = auto()  # One without the app.


def kind_of(interaction: discord.Interaction) -> Kind:
    if guild_id := interaction.guild_id:
        without = only_a_user_installed(interaction) and not interaction.client.get_guild(guild_id)
        return Kind.OTHER_SERVER if without else Kind.SERVER
    if interaction.context.dm_channel:
        return Kind.BOTS_DM
    is_group = getattr(interaction.channel, "type", None) is discord.ChannelType.group
    return Kind.GROUP if is_group else Kind.DM


def place_of(interaction: discord.Interaction) -> int:
    """Whose standings and settings apply. See `Venue.guild_id`."""
    if kind_of(interaction) is Kind.SERVER:
        return interaction.guild_id or 0
    return -(interaction.channel_id or 0)


def forces_privacy(interaction: discord.Interaction) -> bool:
    """Whether Discord will show our answers to this member alone."""
    rights, in_thread = interaction.permissions, isinstance(interaction.channel, discord.Thread)
    may_send = rights.send_messages_in_threads if in_thread else rights.send_messages
    return kind_of(interaction) is Kind.OTHER_SERVER and not (may_send and rights.use_external_apps)
