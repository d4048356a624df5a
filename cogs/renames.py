"""Noticing a new nickname or avatar. Without the members intent, only an interaction tells."""

import discord
from discord.ext import commands

from bot.community.names import Names
from bot.matches.match import Person
from bot.ui.delivery.avatars import Avatars


class Renames(commands.Cog):
    def __init__(self, names: Names, avatars: Avatars) -> None:
        self._names, self._avatars = names, avatars

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """A listener has a task of its own, so the answer never waits for this."""
        if interaction.guild_id:
            user = interaction.user
            picked = [value for _, value in interaction.namespace] if interaction.command else []
            for each in (user, *picked):
                if isinstance(each, discord.Member):
                    self._avatars.see(interaction.guild_id, each)
            await self._names.hear(interaction.guild_id, Person(user.id, user.display_name))
