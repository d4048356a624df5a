"""/leaderboard, /stats and /forget-me."""

import asyncio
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
from bot.storage import forget_user, leaderboard, members, stats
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
            rivals = {rival.user_id: rival.name for rival in found.rivals}
            names = await self._names(reply, rivals | {who.id: who.display_name})
            own = who.id == reply.person.id
            await reply.post(standings.stats_frame(reply.t, who.id, found, names, own=own))

    @app_commands.command(name="forget-me", description=COMMANDS["forget-me"])
    @app_commands.guild_only()
    async def forget_me(self, interaction: discord.Interaction) -> None:
        async with self._boundary.answering(interaction) as reply:
            await reply.tell(notices.confirm_forgetting(reply.t, reply.person.id, self._contact))

    async def _turn_page(self, reply: Reply, click: Click) -> None:
        """A board shows its owner's rank, so anyone else gets a copy of their own."""
        message = reply.interaction.message
        asked = message.interaction_metadata if message else None
        answer = reply.tell if asked and asked.user.id != reply.person.id else reply.edit
        await answer(await self._page(reply, Board.parse(click.subject), click.number))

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
        shown = {each.user_id: each.name for each in [*page.standings, page.own] if each}
        return standings.leaderboard_frame(reply.t, board, page, await self._names(reply, shown))

    async def _names(self, reply: Reply, shown: dict[int, str]) -> dict[int, str]:
        if reply.person.id in shown:  # Their new name may not have been saved yet.
            shown = shown | {reply.person.id: reply.person.name}
        return await members.with_namesakes(self._live.database, reply.venue.guild_id, shown)

    async def _forget(self, reply: Reply, click: Click) -> None:
        live, user_id = self._live, reply.person.id
        if click.subject != str(user_id):
            raise Refused(Reason.NOT_YOURS)
        self._allowances.spend(user_id, Costly.ERASURE)
        # Together, or one table could still name them while another was being painted.
        await asyncio.gather(*(self._unseat(m.id, user_id) for m in live.of_member(user_id)))
        await forget_user.forget(self._live.database, user_id)
        await reply.edit(notices.forgotten(reply.t))

    async def _unseat(self, match_id: str, user_id: int) -> None:
        with suppress(Refused):  # It ended in the meantime.
            update = await self._live.insist(match_id, seating.forget, user_id)
            await self._presenter.present(update)
