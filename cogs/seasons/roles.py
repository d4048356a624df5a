"""Whether a role is fit to be a champion's prize."""

import discord

from cogs.seasons.refusals import (
    ROLE_ABOVE_ME,
    ROLE_ABOVE_YOU,
    ROLE_HAS_RIGHTS,
    ROLE_IS_SPECIAL,
    ROLE_UNCHECKED,
)

# These are no power of a role's in a server that gives them to everyone.
_USUAL = discord.Permissions(mention_everyone=True, create_expressions=True, create_events=True)
_POWERS = (
    discord.Permissions.elevated()
    | _USUAL
    | discord.Permissions(
        manage_events=True,
        manage_nicknames=True,
        move_members=True,
        mute_members=True,
        deafen_members=True,
        view_audit_log=True,
        view_guild_insights=True,
        pin_messages=True,
        bypass_slowmode=True,
    )
)


def why_unfit(role: discord.Role, admin: discord.Member | None = None) -> str | None:
    guild = role.guild
    if role.is_default() or role.managed:
        return ROLE_IS_SPECIAL
    granted = role.permissions.value & ~(guild.default_role.permissions & _USUAL).value
    for channel in guild.channels:
        granted |= channel.overwrites_for(role).pair()[0].value
    if granted & _POWERS.value:
        return ROLE_HAS_RIGHTS
    if admin and not _can_hand_out(admin, role):
        return ROLE_ABOVE_YOU
    if not guild.me or not _can_hand_out(guild.me, role):
        return ROLE_ABOVE_ME
    return ROLE_UNCHECKED if hidden_channels(guild) else None


def hidden_channels(guild: discord.Guild) -> list[int]:
    """Discord does not tell the bot what a role may do in these."""
    return [each.id for each in guild.channels if not each.permissions_for(guild.me).view_channel]


def _can_hand_out(member: discord.Member, role: discord.Role) -> bool:
    owns = member.id == role.guild.owner_id
    return owns or (member.guild_permissions.manage_roles and member.top_role > role)
