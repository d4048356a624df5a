"""/forget-me."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.runtime.allowances import Allowances, Costly
from bot.runtime.refusals import Reason, Refused
from bot.ui.delivery.click_router import Routes
from bot.ui.delivery.error_boundary import ErrorBoundary
from bot.ui.delivery.options import COMMANDS
from bot.ui.delivery.reply import Reply
from bot.ui.frames import notices
from bot.ui.frames.buttons import Action, Click
from cogs.privacy.forgetter import Forgetter


class ForgetMe(commands.Cog):
    def __init__(
        self,
        forgetter: Forgetter,
        boundary: ErrorBoundary,
        allowances: Allowances,
        contact: str | None,
    ) -> None:
        self._forgetter, self._boundary = forgetter, boundary
        self._allowances, self._contact = allowances, contact
        self.routes: Routes = {Action.FORGET: self._forget}

    async def cog_load(self) -> None:
        """Before any timer or click can show someone whom a backup has brought back."""
        await self._forgetter.start()

    @app_commands.command(name="forget-me", description=COMMANDS["forget-me"])
    @app_commands.guild_only()
    async def forget_me(self, interaction: discord.Interaction) -> None:
        async with self._boundary.answering(interaction) as reply:
            await reply.tell(notices.confirm_forgetting(reply.t, reply.person.id, self._contact))

    async def _forget(self, reply: Reply, click: Click) -> None:
        user_id = reply.person.id
        if click.subject != str(user_id):
            raise Refused(Reason.NOT_YOURS)
        self._allowances.spend(user_id, Costly.ERASURE)
        everywhere = await self._forgetter.forget(user_id)
        await reply.edit(notices.forgotten(reply.t, everywhere))
