"""Every button click comes through here.

One listener, and no discord.py views: those are lost on restart, leak, and drop clicks unanswered.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager

import discord
from discord.ext import commands

from bot.matches.refusals import Reason, Refused
from bot.ui.delivery.error_boundary import ErrorBoundary
from bot.ui.delivery.reply import Reply
from bot.ui.screens import notices
from bot.ui.screens.buttons import Action, Click

Route = Callable[[Reply, Click], Awaitable[None]]
Routes = Mapping[Action, Route]

_AT_ONCE = 160
_OVERFLOW_AT_ONCE = 16


class ClickRouter(commands.Cog):
    def __init__(self, boundary: ErrorBoundary, routes: Routes) -> None:
        self._boundary, self._routes = boundary, {**routes, Action.DISMISS: _dismiss}
        self._direct = asyncio.Semaphore(_AT_ONCE)
        self._overflow = asyncio.Semaphore(_OVERFLOW_AT_ONCE)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        boundary = self._boundary
        if interaction.type is discord.InteractionType.component and boundary.is_new(interaction):
            async with boundary.answering(interaction) as reply:
                click = Click.parse(interaction.custom_id or "")
                if click is None:
                    raise Refused(Reason.UNKNOWN_BUTTON)
                async with self._turn(reply):
                    await self._routes[click.action](reply, click)

    @asynccontextmanager
    async def _turn(self, reply: Reply) -> AsyncIterator[None]:
        """Past what we can handle, a click is acknowledged, which is cheap, and waits its turn."""
        lane = self._direct
        if lane.locked():
            await reply.acknowledge()
            lane = self._overflow
        async with lane:
            yield


async def _dismiss(reply: Reply, _: Click) -> None:
    await reply.edit(notices.dismissed(reply.t))
