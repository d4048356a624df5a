"""Every button click comes through here.

One listener, and no discord.py views: those are lost on restart, leak, and drop clicks unanswered.
"""

from collections.abc import Awaitable, Callable, Mapping
from typing import TYPE_CHECKING

import discord
from discord.ext import commands

from bot.matches.refusals import Reason, Refused
from bot.ui.buttons import Action, Click
from bot.ui.reply import Reply

if TYPE_CHECKING:
    from bot.client import WarBot

Routes = Mapping[Action, Callable[[Reply, Click], Awaitable[None]]]


class Clicks(commands.Cog):
    def __init__(self, bot: "WarBot", routes: Routes) -> None:
        self.bot, self._routes = bot, routes

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        boundary = self.bot.boundary
        if interaction.type is discord.InteractionType.component and boundary.is_new(interaction):
            async with boundary.answering(interaction) as reply:
                click = Click.parse(interaction.custom_id or "")
                if click is None:
                    raise Refused(Reason.UNKNOWN_BUTTON)
                await self._routes[click.action](reply, click)
