"""Every button click comes through here.

One listener, and no discord.py views: those are lost on restart, leak, and drop clicks unanswered.
"""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial

import discord
from discord.ext import commands

from bot.runtime.refusals import Reason, Refused
from bot.ui.delivery.click_queue import ClickQueue
from bot.ui.delivery.error_boundary import ErrorBoundary
from bot.ui.delivery.reply import Reply
from bot.ui.frames import notices
from bot.ui.frames.buttons import Action, Click

Route = Callable[[Reply, Click], Awaitable[None]]
Routes = Mapping[str, Route]


class ClickRouter(commands.Cog):
    def __init__(
        self, boundary: ErrorBoundary, routes: Routes, notice: Callable[[discord.Interaction], None]
    ) -> None:
        """`notice` is told of commands too. A listener of its own would cost each click a task."""
        self._notice = notice
        self._boundary, self._routes = boundary, {**routes, Action.DISMISS: _dismiss}
        self._queue = ClickQueue()

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        boundary = self._boundary
        self._notice(interaction)
        if interaction.type is discord.InteractionType.component and boundary.is_new(interaction):
            async with boundary.answering(interaction) as reply:
                click = Click.parse(interaction.custom_id or "")
                if click is None or click.action not in self._routes:
                    raise Refused(Reason.UNKNOWN_BUTTON)
                await self._queue.in_turn(reply, partial(self._routes[click.action], reply, click))


async def _dismiss(reply: Reply, _: Click) -> None:
    await reply.edit(notices.dismissed(reply.t))
