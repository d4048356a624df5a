"""Who may be challenged."""

import discord

from bot.matches import seating
from bot.matches.match import Person, Player
from bot.runtime.refusals import Refused
from bot.ui.delivery.reply import Reply
from bot.ui.i18n import N_

NOT_A_MEMBER = N_("They are not in this server, so they could not accept.")


def guest(reply: Reply, opponent: discord.abc.User) -> Player:
    if opponent.id == reply.person.id:
        raise Refused(
            "You cannot challenge yourself. Pick me as the opponent to play the computer."
        )
    if opponent == reply.interaction.client.user:
        return seating.computer()
    if opponent.bot:
        raise Refused("Other bots cannot play. Pick me as the opponent to play the computer.")
    member = opponent if isinstance(opponent, discord.Member) else None
    if not (member or reply.venue.is_chat):  # Discord need not say who is in a chat.
        raise Refused(NOT_A_MEMBER)
    if member and not _can_see(member, reply.interaction):
        raise Refused(
            "They cannot see this channel, so they could not accept. Try another channel."
        )
    return seating.invited(Person(opponent.id, opponent.display_name))


def _can_see(member: discord.Member, interaction: discord.Interaction) -> bool:
    """By Discord's word or, failing that, our own cache. In doubt, they can."""
    rights = member.resolved_permissions
    channel = member.guild.get_channel(interaction.channel_id or 0)
    if rights is None and channel:
        rights = channel.permissions_for(member)
    return rights is None or rights.view_channel
