"""Noticing a new nickname. Without the members intent, only a command or click tells of one."""

import discord
from discord.ext import commands

from bot.community.names import Names
from bot.matches.match import Person


class Renames(commands.Cog):
    def __init__(self, names: Names) -> None:
        self._names = names

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """A listener has a task of its own, so the answer never waits for this."""
        if interaction.guild_id:
            user = interaction.user
            await self._names.hear(interaction.guild_id, Person(user.id, user.display_name))
