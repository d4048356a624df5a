"""/war help and the home card's buttons; /war rules and its menu."""

from collections.abc import Awaitable, Callable

import discord
from discord.ext import commands
from discord.utils import time_snowflake

from bot.engine.computer import Level
from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode
from bot.feature import Feature
from bot.matches.match import Match
from bot.matches.settings import ServerSettings, load_settings
from bot.runtime.refusals import Reason, Refused
from bot.tables.allowed_channels import may_play_here
from bot.tables.core import Core
from bot.ui.delivery.commands import MODE, command
from bot.ui.delivery.content import Content, Picture
from bot.ui.delivery.draft import Draft
from bot.ui.delivery.reply import Reply
from bot.ui.frames import rulebook
from bot.ui.frames.buttons import Click
from bot.ui.frames.request import Request
from bot.ui.i18n import N_
from cogs.badges.feature import Badges
from cogs.daily.feature import DailyDeal
from cogs.game.feature import Game
from cogs.help import examples
from cogs.help.greeter import Greeter, home_card
from cogs.help.pages import FIRST_PAGE, page_frame
from cogs.help.screens import HOME, Choice
from cogs.help.topic import RULES, Topic
from cogs.standings.boards import Board, Period
from cogs.standings.feature import Standings
from cogs.standings.queries.leaderboard import Measure


class Help(Feature):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.routes = {HOME: self._choose, RULES: self._turn_page}
        self._greeter = Greeter(core)
        # Every shard sends this with each of its logins.
        core.client.activity = discord.CustomActivity("⚔️ /war help")
        core.client.status = discord.Status.online

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._greeter.welcome(guild)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """A server that adds the bot during a login comes this way.

        So does each that SimCord makes, but with the bot in it before it has any channel.
        """
        joined = guild.me and guild.me.joined_at
        if joined and any(channel.id < time_snowflake(joined) for channel in guild.channels):
            self._greeter.welcome(guild)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        await self._greeter.answer(message)

    @command("war help", N_("Start here: a card with buttons to play"), public=True)
    async def home(self, reply: Reply) -> None:
        settings = await load_settings(self.core.database, reply.venue.guild_id)
        card = home_card(reply.in_public(settings.table), settings, self.core.client)
        await self.core.sender.answer(reply, reply.post, card)

    async def _choose(self, reply: Reply, click: Click) -> None:
        """None edits the card. Only a match is public, so that browsing fills no channel."""
        match click.subject:
            case Choice.COMPUTER:
                level = await self.other(Badges).next_level(reply.venue.guild_id, reply.person.id)
                await self._play(reply, self.core.client.user, level)
            case Choice.FRIEND:
                await self._play(reply, None, Level.NORMAL)
            case Choice.DAILY:
                await self.other(DailyDeal).open(reply)
            case Choice.LEADERBOARD:
                board = Board(Measure.WINS, Period.ALL)
                page = await self.other(Standings).page(reply, reply.t, board, 0)
                await self.core.sender.answer(reply, reply.tell, page)
            case Choice.RULES:
                await self.rules(reply)
            case _:
                raise Refused(Reason.UNKNOWN_BUTTON)

    async def _play(self, reply: Reply, opponent: discord.abc.User | None, level: Level) -> None:
        """The server's usual game, as it is today."""
        settings = await load_settings(self.core.database, reply.venue.guild_id)
        if await may_play_here(reply, settings):
            house = settings.house_for(settings.mode, HouseRules())
            request = Request(settings.mode, house, level, opponent.id if opponent else None)
            await self.other(Game).new_matches.play(reply, request, opponent, None, settings)

    @command("war rules", N_("How to play"), mode=MODE)
    async def rules(self, reply: Reply, mode: str | None = None) -> None:
        """About this mode as it is played here, or the channel's match, or the usual game."""
        settings = await load_settings(self.core.database, reply.venue.guild_id)
        match = await self.core.lookup.meant(reply.venue, reply.person.id)
        if mode is None and match:
            seats = rulebook.known_seats(self.core.presenter.view(match))
            topic = Topic(match.mode, match.house, seats)
        else:
            chosen = Mode(mode or settings.mode)
            topic = Topic(chosen, settings.house_for(chosen, HouseRules()))
        await self._show(reply, reply.tell, topic, FIRST_PAGE, settings, match)

    async def _turn_page(self, reply: Reply, click: Click) -> None:
        topic = Topic.parse(click)
        if topic is None or not reply.picked:
            raise Refused(Reason.UNKNOWN_BUTTON)
        settings = await load_settings(self.core.database, reply.venue.guild_id)
        match = await self.core.lookup.meant(reply.venue, reply.person.id)
        await self._show(reply, reply.edit, topic, reply.picked, settings, match)

    async def _show(
        self,
        reply: Reply,
        send: Callable[[Draft], Awaitable[object]],
        topic: Topic,
        page: str,
        settings: ServerSettings,
        match: Match | None,
    ) -> None:
        t = reply.beside(match.settings if match else settings.table_in(reply.servers_language))
        frame, example = page_frame(t, topic._replace(in_chat=reply.venue.is_chat), page)
        picture = None
        if example and settings.table.pictures:
            picture = Picture(examples.scene(t, example, topic.rules), t(example.alt_text))
        await self.core.sender.answer(reply, send, Content(t, frame, picture))
