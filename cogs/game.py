"""The /war commands."""

from typing import TYPE_CHECKING

import discord
from discord import app_commands
from discord.ext import commands

from bot.engine.modes import Mode
from bot.matches import records, seating
from bot.matches.limits import Costly
from bot.matches.match import Person, Player
from bot.matches.refusals import Reason, Refused
from bot.matches.settings import load_settings
from bot.ui import notices, rulebook
from bot.ui.delivery.draft import Upload
from bot.ui.delivery.reply import Reply
from bot.ui.options import COMMANDS, house_rules, worded

if TYPE_CHECKING:
    from bot.client import WarBot


@app_commands.guild_only()
class Game(commands.GroupCog, name="war", description=COMMANDS["war"]):
    def __init__(self, bot: "WarBot") -> None:
        self.bot = bot

    @app_commands.command(description=COMMANDS["war play"])
    @worded
    async def play(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        mode: str | None = None,
        rounds: int | None = None,
        minutes: int | None = None,
        face_down: str | None = None,
        ranking: str | None = None,
        pickup: str | None = None,
        out_of_cards: str | None = None,
        ties: str | None = None,
        decks: int | None = None,
        half_deck: bool | None = None,
        swap: bool | None = None,
        wilds: int | None = None,
    ) -> None:
        async with self.bot.boundary.answering(interaction, public=True) as reply:
            venue = reply.venue
            settings = await load_settings(self.bot.database, venue.guild_id)
            if not settings.allows(venue.channel_id, venue.parent_id):
                await reply.tell(notices.not_here(settings))
                return
            chosen = Mode(mode or settings.mode)
            house = settings.house_for(chosen, house_rules(interaction))
            guests = [self._guest(reply, opponent)] if opponent else []
            match = seating.propose(venue, chosen, house, settings.table, reply.person, guests)
            await self.bot.presenter.open(match, reply)

    @app_commands.command(description=COMMANDS["war table"])
    async def table(self, interaction: discord.Interaction) -> None:
        async with self.bot.boundary.answering(interaction, public=True) as reply:
            await self.bot.presenter.post(self.bot.hall.required_in(reply.venue.channel_id), reply)

    @app_commands.command(description=COMMANDS["war resign"])
    async def resign(self, interaction: discord.Interaction) -> None:
        async with self.bot.boundary.answering(interaction) as reply:
            match = self.bot.hall.required_in(reply.venue.channel_id)
            seat = match.seat_of(reply.person.id)
            if seat is None:
                raise Refused(Reason.NOT_SEATED)
            if match.game and seat not in match.game.playing:
                raise Refused(Reason.OUT)
            await reply.tell(notices.confirm_resigning(match))

    @app_commands.command(description=COMMANDS["war rules"])
    @worded
    async def rules(self, interaction: discord.Interaction, mode: str | None = None) -> None:
        async with self.bot.boundary.answering(interaction) as reply:
            venue = reply.venue
            here = self.bot.hall.in_channel(venue.channel_id)
            usual = here or await load_settings(self.bot.database, venue.guild_id)
            await reply.tell(rulebook.help_frame(Mode(mode or usual.mode)))

    @app_commands.command(description=COMMANDS["war verify"])
    @worded
    async def verify(self, interaction: discord.Interaction, match: str | None = None) -> None:
        async with self.bot.boundary.answering(interaction) as reply:
            self.bot.allowances.spend(reply.person.id, Costly.REPLAY)
            finished = await records.finished_match(self.bot.hall, reply.venue, match)
            record, outcome = await records.verify(self.bot.hall, finished)
            await reply.tell_with_file(
                notices.verdict(finished, outcome, attached=True),
                Upload(f"war-{finished.id}.json", record),
                without=notices.verdict(finished, outcome, attached=False),
            )

    def _guest(self, reply: Reply, opponent: discord.abc.User) -> Player:
        if opponent.id == reply.person.id:
            raise Refused(Reason.YOURSELF)
        if self.bot.user and opponent.id == self.bot.user.id:
            return seating.computer()
        if opponent.bot:
            raise Refused(Reason.OTHER_BOT)
        if not isinstance(opponent, discord.Member):
            raise Refused(Reason.NOT_A_MEMBER)
        return seating.invited(Person(opponent.id, opponent.display_name))
