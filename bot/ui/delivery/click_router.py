"""Every button click comes through here.

One listener, and no discord.py views: those are lost on restart, leak, and drop clicks unanswered.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Mapping

import discord
from discord.ext import commands

from bot.runtime.refusals import Reason, Refused
from bot.ui.delivery.error_boundary import ErrorBoundary
from bot.ui.delivery.reply import Reply
from bot.ui.frames import notices
from bot.ui.frames.buttons import Action, Click

Route = Callable[[Reply, Click], Awaitable[None]]
Routes = Mapping[str, Route]

_AT_ONCE = 176
_LONG_WAIT = 1.0


class ClickRouter(commands.Cog):
    def __init__(
        self, boundary: ErrorBoundary, routes: Routes, notice: Callable[[discord.Interaction], None]
    ) -> None:
        """`notice` is told of commands too. A listener of its own would cost each click a task."""
        self._notice = notice
        self._boundary, self._routes = boundary, {**routes, Action.DISMISS: _dismiss}
        self._at_once = asyncio.Semaphore(_AT_ONCE)
        self._waiting_since: deque[float] = deque()

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        boundary = self._boundary
        self._notice(interaction)
        if interaction.type is discord.InteractionType.component and boundary.is_new(interaction):
            async with boundary.answering(interaction) as reply:
                click = Click.parse(interaction.custom_id or "")
                if click is None or click.action not in self._routes:
                    raise Refused(Reason.UNKNOWN_BUTTON)
                await self._wait_for_a_place(reply)
                try:
                    await self._routes[click.action](reply, click)
                finally:
                    self._at_once.release()

    async def _wait_for_a_place(self, reply: Reply) -> None:
        """First come, first served.

        Acknowledging costs a second call just when time is shortest, so it is done only once the
        wait is so long that the reply would defer by itself, and with less time to spare.
        """
        clock = asyncio.get_running_loop().time
        if self._waiting_since and clock() - self._waiting_since[0] > _LONG_WAIT:
            await reply.acknowledge()
        self._waiting_since.append(clock())
        try:
            await self._at_once.acquire()
        finally:
            self._waiting_since.popleft()


async def _dismiss(reply: Reply, _: Click) -> None:
    await reply.edit(notices.dismissed(reply.t))
