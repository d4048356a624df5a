"""/leaderboard and /stats."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.engine.modes import Mode
from bot.matches.live import LiveMatches
from bot.matches.settings import load_settings
from bot.runtime.allowances import Allowances, Costly
from bot.runtime.refusals import Reason, Refused
from bot.storage import members
from bot.storage.errors import Unavailable
from bot.ui.delivery.click_router import Routes
from bot.ui.delivery.draft import Draft
from bot.ui.delivery.error_boundary import ErrorBoundary
from bot.ui.delivery.options import COMMANDS
from bot.ui.delivery.reply import Reply
from bot.ui.frames.buttons import Action, Click
from bot.ui.i18n import Translator
from cogs.contests import queries as daily
from cogs.seasons import queries as seasons
from cogs.standings import screens
from cogs.standings.boards import Board, Period, Season
from cogs.standings.queries import stats
from cogs.standings.queries.leaderboard import Measure
from cogs.variants import variants
from cogs.variants.rules_asked_for import suggest_variants

_MOST_CHOICES = 25


class Leaderboard(commands.Cog):
    def __init__(self, live: LiveMatches, boundary: ErrorBoundary, allowances: Allowances) -> None:
        self._live, self._boundary, self._allowances = live, boundary, allowances
        self.routes: Routes = {Action.PAGE: self._turn_page}

    @app_commands.command(description=COMMANDS["leaderboard"])
    @app_commands.guild_only()
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        by: str = Measure.WINS.value,
        period: str | None = None,
        mode: str | None = None,
        season: str | None = None,
        variant: str | None = None,
    ) -> None:
        async with self._boundary.answering(interaction, public=True) as reply:
            measure, code = Measure(by), None
            if measure is Measure.DAILY and (variant or mode not in (None, Mode.WILD)):
                raise Refused(Reason.DAILY_HAS_ONE_MODE)
            if variant is not None:
                saved = await variants.named(self._live.database, reply.venue.guild_id, variant)
                if mode not in (None, saved.mode):
                    raise Refused(Reason.VARIANT_AND_MODE)
                code = saved.label.code
            when = _period(measure, period, season, self._live.clock.on_discord())
            board = Board(measure, when, Mode(mode) if mode else None, code)
            await reply.post(await self._page(reply, await self._in_public(reply), board, 0))

    @leaderboard.autocomplete("variant")
    async def _variants(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await suggest_variants(self._live.database, interaction, typed)

    @leaderboard.autocomplete("season")
    async def _seasons(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        """Back to the server's first result, newest first."""
        now, first = self._live.clock.on_discord(), None
        with suppress(Unavailable):
            first = await seasons.first_result_at(self._live.database, interaction.guild_id or 0)
        t = self._boundary.translator_for(interaction)
        months = map(Season, range(Season.at(now).month, Season.at(first or now).month - 1, -1))
        named = {str(month): f"{t.month(month.first_day)} ({month})" for month in months}
        fitting = [value for value, name in named.items() if typed.casefold() in name.casefold()]
        return [app_commands.Choice(name=named[v], value=v) for v in fitting[:_MOST_CHOICES]]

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
            today = daily.day_of(self._live.clock.on_discord())
            streak = await daily.streak(self._live.database, who.id, today, reply.venue.guild_id)
            t = await self._in_public(reply)
            frame = screens.stats_frame(t, who.id, found, names, own=own, daily_streak=streak)
            await reply.post(Draft(t, frame))

    async def _turn_page(self, reply: Reply, click: Click) -> None:
        """A board shows its owner's rank, so anyone else gets a copy of their own."""
        message = reply.interaction.message
        asked = message.interaction_metadata if message else None
        theirs = not (asked and asked.user.id != reply.person.id)
        public = theirs and not (message and message.flags.ephemeral)
        t = await self._in_public(reply) if public else reply.t
        page = await self._page(reply, t, Board.parse(click.subject), click.number)
        await (reply.edit if theirs else reply.tell)(page)

    async def _in_public(self, reply: Reply) -> Translator:
        return reply.in_public(
            (await load_settings(self._live.database, reply.venue.guild_id)).table
        )

    async def _page(self, reply: Reply, t: Translator, board: Board, number: int) -> Draft:
        self._allowances.spend(reply.person.id, Costly.QUERY)
        database, guild_id = self._live.database, reply.venue.guild_id
        variant = (
            await variants.with_code(database, guild_id, board.variant) if board.variant else None
        )
        now = self._live.clock.on_discord()
        page = await board.page(database, guild_id, now, number, reply.person.id)
        shown = {each.user_id: each.name for each in [*page.standings, page.own] if each}
        names, label = await self._names(reply, shown), variant.label if variant else None
        return Draft(t, screens.leaderboard_frame(t, board, page, names, now, label))

    async def _names(self, reply: Reply, shown: dict[int, str]) -> dict[int, str]:
        if reply.person.id in shown:  # Their new name may not have been saved yet.
            shown = shown | {reply.person.id: reply.person.name}
        return await members.with_namesakes(self._live.database, reply.venue.guild_id, shown)


def _period(by: Measure, period: str | None, season: str | None, now: float) -> Period | Season:
    if season is None:
        return Period(period or (Period.TODAY if by is Measure.DAILY else Period.ALL))
    if period:
        raise Refused(Reason.SEASON_AND_PERIOD)
    if (month := Season.parse(season)) is None or month > Season.at(now):
        raise Refused(Reason.NO_SEASON)
    return month
