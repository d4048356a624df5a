"""Noticing a new nickname or avatar. Without the members intent, only an interaction tells."""

import discord

from bot.matches.match import Person
from bot.ui.delivery.avatars import Avatars
from cogs.standings.names import Names


class Renames:
    def __init__(self, names: Names, avatars: Avatars) -> None:
        self._names, self._avatars = names, avatars

    def notice(self, interaction: discord.Interaction) -> None:
        if interaction.guild_id:
            user = interaction.user
            picked = [] if interaction.message else [value for _, value in interaction.namespace]
            for each in (user, *picked):
                if isinstance(each, discord.Member):
                    self._avatars.see(interaction.guild_id, each)
            self._names.hear(interaction.guild_id, Person(user.id, user.display_name))
