"""The /war commands."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.engine.computer import Level
from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode
from bot.matches import verification
from bot.matches.limits import Allowances, Costly
from bot.matches.live import LiveMatches
from bot.matches.refusals import Reason, Refused
from bot.matches.settings import load_settings
from bot.presenter import Presenter
from bot.ui.delivery.draft import Upload
from bot.ui.delivery.error_boundary import ErrorBoundary
from bot.ui.screens import notices
from bot.ui.screens.request import Request
from cogs.allowed_channels import may_play_here
from cogs.new_matches import NewMatches
from cogs.options import COMMANDS, with_house_rules
from cogs.rule_pages import RulePages


@app_commands.guild_only()
class Game(commands.GroupCog, name="war", description=COMMANDS["war"]):
    def __init__(
        self,
        live: LiveMatches,
        presenter: Presenter,
        boundary: ErrorBoundary,
        allowances: Allowances,
        rule_pages: RulePages,
        new_matches: NewMatches,
    ) -> None:
        self._live, self._presenter = live, presenter
        self._boundary, self._allowances = boundary, allowances
        self._rule_pages, self._new_matches = rule_pages, new_matches

    @app_commands.command(description=COMMANDS["war play"])
    @with_house_rules
    async def play(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        mode: str | None = None,
        level: str | None = None,
        *,
        house: HouseRules,
    ) -> None:
        async with self._boundary.answering(interaction, public=True) as reply:
            venue = reply.venue
            settings = await load_settings(self._live.database, venue.guild_id)
            if not await may_play_here(reply, settings):
                return
            chosen = Mode(mode or settings.mode)
            house = settings.house_for(chosen, house)
            if level and opponent and not opponent.bot:
                raise Refused(Reason.LEVEL_OF_A_PERSON)
            request = Request(
                chosen, house, Level(level or Level.NORMAL), opponent.id if opponent else None
            )
            await self._new_matches.play(reply, request, opponent, settings)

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
            match = self._live.required_in(reply.venue.channel_id)
            seat = match.seat_of(reply.person.id)
            if seat is None:
                raise Refused(Reason.NOT_SEATED)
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
            self._allowances.spend(reply.person.id, Costly.REPLAY)
            found = await verification.dealt_match(self._live, reply.venue, match)
            if found.live:
                await reply.tell(notices.still_playing(reply.t, self._presenter.view(found)))
                return
            record, outcome = await verification.verify(self._live, found)
            await reply.tell_with_file(
                notices.verdict(reply.t, found.id, outcome, attached=True),
                Upload(f"war-{found.id}.json", record),
                without=notices.verdict(reply.t, found.id, outcome, attached=False),
            )
