"""/leaderboard, /stats and /forget-me."""

from contextlib import suppress
from typing import TYPE_CHECKING

import discord
from discord import app_commands
from discord.ext import commands

from bot.engine.modes import Mode
from bot.matches import seating
from bot.matches.boards import Board, Period
from bot.matches.limits import Costly
from bot.matches.refusals import Reason, Refused
from bot.storage import forgetting, leaderboard, stats
from bot.storage.leaderboard import Measure
from bot.ui import notices, standings
from bot.ui.buttons import Action, Click
from bot.ui.delivery.reply import Reply
from bot.ui.frame import Frame
from bot.ui.options import COMMANDS, worded
from cogs.clicks import Routes

if TYPE_CHECKING:
    from bot.client import WarBot


class Leaderboard(commands.Cog):
    def __init__(self, bot: "WarBot") -> None:
        self.bot = bot
        self.routes: Routes = {Action.PAGE: self._turn_page, Action.FORGET: self._forget}

    @app_commands.command(description=COMMANDS["leaderboard"])
    @app_commands.guild_only()
    @worded
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        by: str = Measure.WINS.value,
        period: str = Period.ALL.value,
        mode: str | None = None,
    ) -> None:
        async with self.bot.boundary.answering(interaction, public=True) as reply:
            board = Board(Measure(by), Period(period), Mode(mode) if mode else None)
            await reply.post(await self._page(reply, board, 0))

    @app_commands.command(description=COMMANDS["stats"])
    @app_commands.guild_only()
    @worded
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        async with self.bot.boundary.answering(interaction, public=True) as reply:
            self.bot.allowances.spend(reply.person.id, Costly.QUERY)
            who = player or interaction.user
            found = await stats.stats(self.bot.database, reply.venue.guild_id, who.id)
            await reply.post(standings.stats_frame(who.display_name, found))

    @app_commands.command(name="forget-me", description=COMMANDS["forget-me"])
    @app_commands.guild_only()
    async def forget_me(self, interaction: discord.Interaction) -> None:
        async with self.bot.boundary.answering(interaction) as reply:
            await reply.tell(notices.confirm_forgetting(reply.person.id, self.bot.config.contact))

    async def _turn_page(self, reply: Reply, click: Click) -> None:
        await reply.edit(await self._page(reply, Board.parse(click.subject), click.number))

    async def _page(self, reply: Reply, board: Board, number: int) -> Frame:
        self.bot.allowances.spend(reply.person.id, Costly.QUERY)
        page = await leaderboard.page(
            self.bot.database,
            reply.venue.guild_id,
            by=board.by,
            since=board.period.start(self.bot.hall.clock.on_discord()),
            mode=board.mode,
            number=number,
            viewer=reply.person.id,
        )
        return standings.leaderboard_frame(board, page)

    async def _forget(self, reply: Reply, click: Click) -> None:
        hall, user_id = self.bot.hall, reply.person.id
        if click.subject != str(user_id):
            raise Refused(Reason.NOT_YOURS)
        self.bot.allowances.spend(user_id, Costly.ERASURE)
        for match in hall.of_member(user_id):
            with suppress(Refused):  # It ended in the meantime.
                await self.bot.presenter.present(await hall.act(match.id, seating.forget, user_id))
        await forgetting.forget(self.bot.database, user_id)
        await reply.edit(notices.FORGOTTEN)
