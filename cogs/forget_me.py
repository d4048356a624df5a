"""/forget-me."""

import asyncio
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.crier import Crier
from bot.director import Director
from bot.matches import seating
from bot.matches.limits import Allowances, Costly
from bot.matches.live import LiveMatches
from bot.matches.refusals import Reason, Refused
from bot.presenter import Presenter
from bot.storage import forget_user, tournaments
from bot.ui.delivery.avatars import Avatars
from bot.ui.delivery.error_boundary import ErrorBoundary
from bot.ui.delivery.reply import Reply
from bot.ui.screens import notices
from bot.ui.screens.buttons import Action, Click
from cogs.click_router import Routes
from cogs.options import COMMANDS


class ForgetMe(commands.Cog):
    def __init__(
        self,
        live: LiveMatches,
        presenter: Presenter,
        boundary: ErrorBoundary,
        allowances: Allowances,
        director: Director,
        crier: Crier,
        avatars: Avatars,
        contact: str | None,
    ) -> None:
        self._live, self._presenter, self._boundary = live, presenter, boundary
        self._allowances, self._director, self._crier = allowances, director, crier
        self._avatars, self._contact = avatars, contact
        self.routes: Routes = {Action.FORGET: self._forget}

    @app_commands.command(name="forget-me", description=COMMANDS["forget-me"])
    @app_commands.guild_only()
    async def forget_me(self, interaction: discord.Interaction) -> None:
        async with self._boundary.answering(interaction) as reply:
            await reply.tell(notices.confirm_forgetting(reply.t, reply.person.id, self._contact))

    async def _forget(self, reply: Reply, click: Click) -> None:
        live, user_id = self._live, reply.person.id
        if click.subject != str(user_id):
            raise Refused(Reason.NOT_YOURS)
        self._allowances.spend(user_id, Costly.ERASURE)
        entered = await tournaments.withdraw(live.database, user_id)  # First, or more would open.
        # Together, or one table could still name them while another was being painted.
        await asyncio.gather(*(self._unseat(m.id, user_id) for m in live.of_member(user_id)))
        await self._crier.take_roles_from(user_id)
        await forget_user.forget(live.database, user_id, now=live.clock.on_discord())
        self._avatars.forget(user_id)
        for id, guild_id in entered:
            if live.shards.of(guild_id) in live.shards.ids:
                self._director.wake(id)
        await reply.edit(notices.forgotten(reply.t))

    async def _unseat(self, match_id: str, user_id: int) -> None:
        with suppress(Refused):  # It ended in the meantime.
            update = await self._live.insist(match_id, seating.forget, user_id)
            await self._presenter.present(update)
