"""The /war commands."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.engine.computer import Level
from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode
from bot.matches import verification
from bot.matches.live import LiveMatches
from bot.matches.settings import load_settings
from bot.runtime.refusals import Reason, Refused
from bot.tables.allowed_channels import may_play_here
from bot.tables.presenter import Presenter
from bot.ui.delivery.error_boundary import ErrorBoundary
from bot.ui.delivery.options import COMMANDS, with_house_rules
from bot.ui.frames import notices
from bot.ui.frames.request import Request
from cogs.contests.feature import DailyTable
from cogs.game.new_matches import NewMatches
from cogs.help.feature import RulePages
from cogs.review.feature import Reviews
from cogs.tournaments.feature import TournamentCommands
from cogs.variants.rules_asked_for import rules_asked_for, suggest_variants


@app_commands.guild_only()
class Game(commands.GroupCog, name="war", description=COMMANDS["war"]):
    def __init__(
        self,
        live: LiveMatches,
        presenter: Presenter,
        boundary: ErrorBoundary,
        rule_pages: RulePages,
        new_matches: NewMatches,
        reviews: Reviews,
        daily_table: DailyTable,
        tournaments: TournamentCommands,
    ) -> None:
        self._live, self._presenter = live, presenter
        self._boundary, self._reviews = boundary, reviews
        self._daily_table, self._tournaments = daily_table, tournaments
        self._rule_pages, self._new_matches = rule_pages, new_matches

    @app_commands.command(description=COMMANDS["war play"])
    @with_house_rules
    async def play(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        mode: str | None = None,
        level: str | None = None,
        variant: str | None = None,
        *,
        house: HouseRules,
    ) -> None:
        async with self._boundary.answering(interaction, public=True) as reply:
            venue = reply.venue
            settings = await load_settings(self._live.database, venue.guild_id)
            if not await may_play_here(reply, settings):
                return
            if level and opponent and not opponent.bot:
                raise Refused(Reason.LEVEL_OF_A_PERSON)
            chosen, house, label = await rules_asked_for(
                self._live.database, venue.guild_id, settings, mode, variant, house
            )
            request = Request(
                chosen,
                house,
                Level(level or Level.NORMAL),
                opponent.id if opponent else None,
                label.code if label else None,
            )
            await self._new_matches.play(reply, request, opponent, label, settings)

    @app_commands.command(description=COMMANDS["war daily"])
    async def daily(self, interaction: discord.Interaction) -> None:
        async with self._boundary.answering(interaction) as reply:
            await self._daily_table.open(reply)

    @app_commands.command(description=COMMANDS["war tournament"])
    async def tournament(
        self,
        interaction: discord.Interaction,
        mode: str | None = None,
        variant: str | None = None,
        starts_in: int | None = None,
    ) -> None:
        async with self._boundary.answering(interaction, public=True) as reply:
            await self._tournaments.open(reply, mode, variant, starts_in)

    @play.autocomplete("variant")
    @tournament.autocomplete("variant")
    async def _variants(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await suggest_variants(self._live.database, interaction, typed)

    @app_commands.command(description=COMMANDS["war table"])
    async def table(self, interaction: discord.Interaction) -> None:
        async with self._boundary.answering(interaction, public=True) as reply:
            if match := self._live.in_channel(reply.venue.channel_id):
                await self._presenter.post(match, reply)
            elif last := await verification.last_finished(self._live, reply.venue):
                await reply.tell(notices.last_result(reply.t, self._presenter.view(last)))
            else:
                raise Refused(Reason.NO_MATCH)

    @app_commands.command(description=COMMANDS["war resign"])
    async def resign(self, interaction: discord.Interaction) -> None:
        async with self._boundary.answering(interaction) as reply:
            match = self._live.in_channel(reply.venue.channel_id)
            if match is None or (seat := match.seat_of(reply.person.id)) is None:
                if await self._tournaments.offer_to_withdraw(reply):
                    return
                raise Refused(Reason.NOT_SEATED if match else Reason.NO_MATCH)
            if match.game and seat not in match.game.playing:
                raise Refused(Reason.OUT)
            await reply.tell(notices.confirm_resigning(reply.t, self._presenter.view(match)))

    @app_commands.command(description=COMMANDS["war rules"])
    async def rules(self, interaction: discord.Interaction, mode: str | None = None) -> None:
        async with self._boundary.answering(interaction) as reply:
            await self._rule_pages.open(reply, Mode(mode) if mode else None)

    @app_commands.command(description=COMMANDS["war verify"])
    async def verify(self, interaction: discord.Interaction, match: str | None = None) -> None:
        async with self._boundary.answering(interaction) as reply:
            await self._reviews.verify(reply, match)
