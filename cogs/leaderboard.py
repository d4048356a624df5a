"""/leaderboard, /stats and /forget-me."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.community.boards import Board, Period
from bot.engine.modes import Mode
from bot.matches import seating
from bot.matches.limits import Allowances, Costly
from bot.matches.live import LiveMatches
from bot.matches.refusals import Reason, Refused
from bot.presenter import Presenter
from bot.storage import forget_user, leaderboard, stats
from bot.storage.leaderboard import Measure
from bot.ui.delivery.error_boundary import ErrorBoundary
from bot.ui.delivery.reply import Reply
from bot.ui.screens import notices, standings
from bot.ui.screens.buttons import Action, Click
from bot.ui.screens.frame import Frame
from cogs.click_router import Routes
from cogs.options import COMMANDS


class Leaderboard(commands.Cog):
    def __init__(
        self,
        live: LiveMatches,
        presenter: Presenter,
        boundary: ErrorBoundary,
        allowances: Allowances,
        contact: str | None,
    ) -> None:
        self._live, self._presenter, self._boundary = live, presenter, boundary
        self._allowances, self._contact = allowances, contact
        self.routes: Routes = {Action.PAGE: self._turn_page, Action.FORGET: self._forget}

    @app_commands.command(description=COMMANDS["leaderboard"])
    @app_commands.guild_only()
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        by: str = Measure.WINS.value,
        period: str = Period.ALL.value,
        mode: str | None = None,
    ) -> None:
        async with self._boundary.answering(interaction, public=True) as reply:
            board = Board(Measure(by), Period(period), Mode(mode) if mode else None)
            await reply.post(await self._page(reply, board, 0))

    @app_commands.command(description=COMMANDS["stats"])
    @app_commands.guild_only()
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        async with self._boundary.answering(interaction, public=True) as reply:
            self._allowances.spend(reply.person.id, Costly.QUERY)
            who = player or interaction.user
            found = await stats.stats(self._live.database, reply.venue.guild_id, who.id)
            await reply.post(standings.stats_frame(reply.t, who.display_name, found))

    @app_commands.command(name="forget-me", description=COMMANDS["forget-me"])
    @app_commands.guild_only()
    async def forget_me(self, interaction: discord.Interaction) -> None:
        async with self._boundary.answering(interaction) as reply:
            await reply.tell(notices.confirm_forgetting(reply.t, reply.person.id, self._contact))

    async def _turn_page(self, reply: Reply, click: Click) -> None:
        await reply.edit(await self._page(reply, Board.parse(click.subject), click.number))

    async def _page(self, reply: Reply, board: Board, number: int) -> Frame:
        self._allowances.spend(reply.person.id, Costly.QUERY)
        page = await leaderboard.page(
            self._live.database,
            reply.venue.guild_id,
            by=board.by,
            since=board.period.start(self._live.clock.on_discord()),
            mode=board.mode,
            number=number,
            viewer=reply.person.id,
        )
        return standings.leaderboard_frame(reply.t, board, page)

    async def _forget(self, reply: Reply, click: Click) -> None:
        live, user_id = self._live, reply.person.id
        if click.subject != str(user_id):
            raise Refused(Reason.NOT_YOURS)
        self._allowances.spend(user_id, Costly.ERASURE)
        for match in live.of_member(user_id):
            with suppress(Refused):  # It ended in the meantime.
                await self._presenter.present(await live.insist(match.id, seating.forget, user_id))
        await forget_user.forget(self._live.database, user_id)
        await reply.edit(notices.forgotten(reply.t))
