"""The bot: its parts put together, started and stopped."""

import asyncio
import logging
import sys
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Any, cast

import discord
import yarl
from discord import app_commands
from discord.ext import commands
from discord.utils import utcnow

from bot.config import Config
from bot.engine.modes import Mode
from bot.matches.live import LiveMatches
from bot.matches.match import Match, Stage
from bot.matches.outages import Outages
from bot.matches.reviewer import Reviewer
from bot.runtime.allowances import Allowances
from bot.runtime.backups import backup_handlers
from bot.runtime.clock import Clock
from bot.runtime.deadlines import Kind
from bot.runtime.jobs import Chores
from bot.runtime.metrics import Metrics
from bot.runtime.presence import Presence
from bot.runtime.sweeper import Sweeper
from bot.runtime.timer_loop import TimerLoop
from bot.storage import runs, startup
from bot.storage.database import Database, Shards
from bot.storage.errors import Unavailable
from bot.tables.clicks import TableClicks
from bot.tables.panels import Panels
from bot.tables.pings import Pings
from bot.tables.presenter import Presenter
from bot.tables.removals import Removals
from bot.tables.timers import MatchTimers
from bot.ui.delivery import internals, options
from bot.ui.delivery.announcer import Announcer
from bot.ui.delivery.avatars import Avatars
from bot.ui.delivery.bulletins import Bulletins
from bot.ui.delivery.click_router import ClickRouter, Route
from bot.ui.delivery.command_sync import CommandTranslator, sync_if_changed
from bot.ui.delivery.command_tree import CommandTree
from bot.ui.delivery.date_header import hear_dates
from bot.ui.delivery.error_boundary import ErrorBoundary
from bot.ui.delivery.gateway_watch import GatewayWatch
from bot.ui.delivery.illustrator import Illustrator
from bot.ui.delivery.table_sync import TableSync
from bot.ui.delivery.table_writer import TableWriter
from bot.ui.delivery.threads import Threads
from bot.ui.delivery.transport import Transport, below_global_limit
from bot.ui.frames import buttons
from bot.ui.frames.buttons import Action
from bot.ui.i18n import Languages
from bot.ui.pictures.renderer import Renderer
from cogs.admin.feature import Admin
from cogs.admin.moderation import CommunityAdmin
from cogs.contests.daily import Daily
from cogs.contests.feature import DailyTable
from cogs.game.feature import Game
from cogs.game.new_matches import NewMatches
from cogs.game.thread_opener import ThreadOpener
from cogs.help.feature import RulePages
from cogs.privacy.feature import ForgetMe
from cogs.privacy.forgetter import Forgetter
from cogs.renames import Renames
from cogs.review.feature import Reviews
from cogs.seasons.announcer import SeasonAnnouncer
from cogs.seasons.roles import Roles
from cogs.standings.feature import Leaderboard
from cogs.standings.names import Names
from cogs.standings.scoring import record_results
from cogs.tournaments.feature import TournamentCommands
from cogs.tournaments.runner import TournamentRunner
from cogs.tournaments.tournament import record_verdict

__all__ = ["create_bot"]

_log = logging.getLogger(__name__)
_LOGIN_GAP = 5.5  # Discord takes one gateway login every five seconds.
_DRAIN_SECONDS = 2


def create_bot(config: Config) -> "WarBot":
    """A bot that is ready to start. Nothing is opened until it logs in."""
    if config.shard_count is None:
        return _WholeBot(config)
    return _ShardedBot(
        config,
        shard_count=config.shard_count,
        shard_ids=list(config.shard_ids or range(config.shard_count)),
    )


class WarBot(commands.Bot):
    """Makes each part, and gives it what it needs. No part knows this class."""

    def __init__(self, config: Config, **sharding: Any) -> None:
        self._shards = Shards(sharding.get("shard_count", 1), sharding.get("shard_ids", [0]))
        trace = below_global_limit(self._shards)
        hear_dates(trace, lambda date: self.live.clock.hear(date))
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=CommandTree,
            # An app may allow user installs, and then its commands would follow people anywhere.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            # Neither is privileged. Message events are how a deleted table is noticed.
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            http_trace=trace,
            **sharding,
        )
        self.config = config
        self.database = Database(config.database_url, config.folder)
        self.metrics = Metrics()
        self._running = AsyncExitStack()  # What `close` undoes, last first.
        self._timers: TimerLoop | None = None

    @property
    def healthy(self) -> bool:
        return self._timers is not None and self._timers.running and self._outages.connected

    async def login(self, token: str) -> None:
        """A database that we cannot use is refused before Discord is asked anything."""
        await startup.prepare(self.database, self.config)
        clock = Clock(utcnow().timestamp())
        self._names = Names(self.database, clock)
        on_end = (partial(record_results, self._names), record_verdict)
        self.live = LiveMatches(self.database, self._shards, clock, on_end)
        await self.live.load()
        self._outages = Outages(self.live)
        self._keep_figures()
        await super().login(token)

    async def setup_hook(self) -> None:
        live, clock, languages = self.live, self.live.clock, Languages()
        self._boundary = boundary = ErrorBoundary(self.metrics, clock, languages)
        cast(CommandTree, self.tree).boundary = boundary
        renderer = self._make_renderer()
        transport, reviewer = Transport(self, self.metrics, self._shards), Reviewer()
        self._running.callback(transport.stop)
        self._running.callback(reviewer.close)
        avatars = Avatars(transport, wanted=renderer is not None)
        self.presenter = presenter = self._make_presenter(languages, renderer, transport, avatars)
        illustrator, threads = Illustrator(renderer), Threads(self, transport)
        bulletins = Bulletins(self, transport, illustrator, languages)
        runner = TournamentRunner(self, live, presenter, threads, bulletins, avatars)
        live.after_end.append(runner.match_ended)
        self._announcer = announcer = SeasonAnnouncer(self, live, bulletins, Roles(self, transport))

        allowances, daily = Allowances(clock), Daily(self.database, clock)
        rule_pages = RulePages(live, presenter, illustrator)
        opener = ThreadOpener(presenter, threads, transport, Announcer(self, transport), boundary)
        new_matches = NewMatches(live, presenter, threads, opener, allowances)
        reviews = Reviews(live, presenter, reviewer, illustrator, allowances, daily)
        daily_table = DailyTable(daily, self.database, illustrator, avatars)
        chores = Chores(live.deadlines, clock)
        tournaments = TournamentCommands(live, runner, threads, illustrator, chores)
        features = (rule_pages, new_matches, reviews, daily_table, tournaments)
        game = Game(live, presenter, boundary, *features)
        leaderboard = Leaderboard(live, boundary, allowances)
        forgetter = Forgetter(self.config, live, presenter, runner, announcer, avatars)
        forget_me = ForgetMe(forgetter, boundary, allowances, self.config.contact)
        community = CommunityAdmin(live, reviewer, allowances, announcer, runner)
        admin = Admin(live, presenter, boundary, community, tournaments)
        routes: dict[Action, Route] = {}
        for part in (TableClicks(live, presenter), leaderboard, forget_me, admin, *features):
            routes |= part.routes

        gateway = GatewayWatch(self, clock)
        clocks = MatchTimers(self, live, self._outages, gateway, presenter, boundary, self.metrics)
        presence = Presence(self, live)
        sweeper = Sweeper(live, presence, self.config.keep_moves_days)
        handlers = {**clocks.handlers, **chores.handlers, **presence.handlers, **sweeper.handlers}
        handlers |= {**runner.handlers, Kind.SEASONS: announcer.run}
        handlers |= forgetter.handlers
        handlers |= backup_handlers(self.config, live, self.metrics)
        self._timers = TimerLoop(self, live.deadlines, clock, boundary, handlers, clocks.overslept)
        renames = Renames(self._names, avatars)

        def notice(interaction: discord.Interaction) -> None:
            renames.notice(interaction)
            presence.notice(interaction)
            if interaction.message:
                transport.give_way(interaction.message.id)

        router = ClickRouter(boundary, routes, notice)
        internals.skip_clicked_content(self, buttons.MOVE_IDS)
        listeners = (router, Removals(self, live, presenter, chores), clocks, presence, sweeper)
        commanded = (game, leaderboard, forget_me, admin, tournaments)
        for cog in (*commanded, *listeners, self._timers):
            await self.add_cog(cog, override=True)
            options.describe(cog.walk_app_commands(), languages.english)

        self._running.push_async_callback(self._timers.cog_unload)
        self._running.push_async_callback(self._names.close)
        self._running.push_async_callback(clocks.heartbeat)
        self._running.push_async_callback(live.close)
        self._running.push_async_callback(boundary.drain, _DRAIN_SECONDS)
        await self.tree.set_translator(CommandTranslator(languages))
        if 0 in self._shards.ids:
            chores.add(sync_if_changed, self.tree, self.database, languages)

    def _keep_figures(self) -> None:
        metrics = self.metrics
        metrics.live_matches.set_function(lambda: len(self.live.matches))
        metrics.servers.set_function(lambda: len(self.guilds))
        finished = {mode: metrics.finished_matches.labels(mode) for mode in Mode}

        def count(match: Match) -> None:
            finished[match.mode].inc(match.stage is Stage.FINISHED)

        self.live.after_end.append(count)

    def _make_renderer(self) -> Renderer | None:
        if not self.config.pictures:
            return None
        renderer = Renderer(self.metrics, self._boundary.busy_channels)
        self._running.callback(renderer.close)
        return renderer

    def _make_presenter(
        self,
        languages: Languages,
        renderer: Renderer | None,
        transport: Transport,
        avatars: Avatars,
    ) -> Presenter:
        live = self.live
        writer = TableWriter(languages, transport, renderer, avatars)
        tables = TableSync(writer, transport, live.deadlines, live.clock)
        pings = Pings(live, tables, Announcer(self, transport), languages)
        return Presenter(live, tables, Panels(transport), pings)

    async def on_ready(self) -> None:
        self._announcer.wake()

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        """Closed within seconds of its start, discord.py would still announce `ready`, and fail."""
        if not self.is_closed():
            super().dispatch(event, *args, **kwargs)

    async def close(self) -> None:
        self._timers = None
        await self._running.aclose()
        await super().close()
        await self.database.close()

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        if error := sys.exception():
            self._boundary.report(error)


class _WholeBot(WarBot):
    """One connection for every server. It reports itself as shard 0, as the timers expect."""

    async def on_connect(self) -> None:
        self.dispatch("shard_connect", 0)

    async def on_resumed(self) -> None:
        self.dispatch("shard_resumed", 0)

    async def on_disconnect(self) -> None:
        self.dispatch("shard_disconnect", 0)


class _ShardedBot(WarBot, commands.AutoShardedBot):
    """discord.py staggers logins within a process; the database does it between processes."""

    async def launch_shard(
        self, gateway: yarl.URL, shard_id: int, *, initial: bool = False
    ) -> None:
        await self._wait_for_turn(shard_id)
        await super().launch_shard(gateway, shard_id, initial=initial)
        if shard := self.get_shard(shard_id):
            internals.wait_before_logging_in_again(shard, partial(self._wait_for_turn, shard_id))

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        with suppress(Unavailable):
            await runs.note_login(self.database)

    async def _wait_for_turn(self, shard_id: int) -> None:
        """Before connecting, because Discord closes a socket that waits."""
        try:
            while wait := await runs.take_login_turn(self.database, _LOGIN_GAP):
                await asyncio.sleep(wait)
        except Unavailable as error:
            _log.warning("Shard %s logs in without waiting its turn: %s", shard_id, error)
            await asyncio.sleep(_LOGIN_GAP)
