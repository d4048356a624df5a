"""The bot: its parts put together, started and stopped."""

import asyncio
import logging
import secrets
import sys
from contextlib import AsyncExitStack, suppress
from functools import partial
from pkgutil import resolve_name
from typing import Any, cast

import discord
import yarl
from discord.ext import commands
from discord.utils import utcnow

from bot.config import Config
from bot.engine.modes import Mode
from bot.feature import Feature
from bot.matches.live import LiveMatches
from bot.matches.lookup import Lookup
from bot.matches.match import Match, Stage
from bot.matches.outages import Outages
from bot.matches.reviewer import Reviewer
from bot.matches.steps import MatchSteps
from bot.matches.view import MatchView
from bot.runtime.allowances import Allowances
from bot.runtime.backups import Backups
from bot.runtime.clock import Clock
from bot.runtime.deadlines import Kind
from bot.runtime.jobs import Timers
from bot.runtime.metrics import Metrics
from bot.runtime.presence import Presence
from bot.runtime.sweeper import Sweeper
from bot.runtime.timer_loop import TimerLoop
from bot.storage import runs, startup
from bot.storage.database import Database, Shards
from bot.storage.errors import Unavailable
from bot.storage.matches import MatchStore
from bot.tables.clicks import TableClicks
from bot.tables.contents import TableContents
from bot.tables.core import Core
from bot.tables.panels import Panels
from bot.tables.pings import Pings
from bot.tables.presenter import Presenter
from bot.tables.removals import Removals
from bot.tables.side_messages import SideMessages
from bot.tables.timers import MatchTimers
from bot.ui.delivery import internals
from bot.ui.delivery.avatars import Avatars
from bot.ui.delivery.chats import place_of
from bot.ui.delivery.click_router import ClickRouter
from bot.ui.delivery.command_sync import CommandTranslator, sync_if_changed
from bot.ui.delivery.command_tree import CommandTree
from bot.ui.delivery.commands import add_commands
from bot.ui.delivery.date_header import hear_dates
from bot.ui.delivery.error_boundary import ErrorBoundary
from bot.ui.delivery.keeper import Keeper
from bot.ui.delivery.sender import Sender
from bot.ui.delivery.threads import Threads
from bot.ui.delivery.transport import Transport, below_global_limit
from bot.ui.i18n import Languages
from bot.ui.pictures.renderer import Renderer

__all__ = ["create_bot"]

# Each may build on those above it.
FEATURES: list[type[Feature]] = [
    resolve_name("cogs.variants.feature:Variants"),
    resolve_name("cogs.contests.feature:Contests"),
    resolve_name("cogs.daily.feature:DailyDeal"),
    resolve_name("cogs.badges.feature:Badges"),
    resolve_name("cogs.standings.feature:Standings"),
    resolve_name("cogs.tournaments.feature:Tournaments"),
    resolve_name("cogs.seasons.feature:Seasons"),
    resolve_name("cogs.morning.feature:MorningPost"),
    resolve_name("cogs.game.feature:Game"),
    resolve_name("cogs.help.feature:Help"),
    resolve_name("cogs.review.feature:Review"),
    resolve_name("cogs.profile.feature:Profiles"),
    resolve_name("cogs.customise.feature:Customise"),
    resolve_name("cogs.report.feature:Report"),
    resolve_name("cogs.admin.feature:Admin"),
    resolve_name("cogs.exclusions.feature:Exclusions"),
    resolve_name("cogs.privacy.feature:Privacy"),
]
USER_DATA = [feature.user_data for feature in FEATURES if feature.user_data]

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
        hear_dates(trace, lambda date: self.core.clock.hear(date))
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=CommandTree,
            # Neither is privileged. Message events are how a deleted table is noticed.
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            http_trace=trace,
            **sharding,
        )
        self.config = config
        self.database = Database(config.database_url, config.folder)
        self.database_was_sealed = False  # Whoever sets this has to check it while it is in use.
        self.metrics = Metrics()
        self._running = AsyncExitStack()  # What `close` undoes, last first.
        self._timers: TimerLoop | None = None

    @property
    def healthy(self) -> bool:
        return self._timers is not None and self._timers.running and self._outages.connected

    async def login(self, token: str) -> None:
        """A database that we cannot use is refused before Discord is asked anything."""
        await startup.prepare(self.database, self.config, sealed=self.database_was_sealed)
        timers, store = (
            Timers(Clock(utcnow().timestamp())),
            MatchStore(self.database, secrets.token_hex(8)),
        )
        live = LiveMatches(store, self._shards, timers)
        await live.load()
        self._outages = Outages(live, self.database, store.run_id, self._shards, timers)
        self.core = self._make_core(store, timers, live)
        await super().login(token)

    def _make_core(self, store: MatchStore, timers: Timers, live: LiveMatches) -> Core:
        clock, languages, reviewer = timers.clock, Languages(), Reviewer()
        boundary = ErrorBoundary(self.metrics, clock, languages)
        transport = Transport(self, self.metrics, self._shards)
        renderer = Renderer(self.metrics, boundary.busy_channels) if self.config.pictures else None
        if renderer:
            self._running.callback(renderer.close)
        self._running.callback(transport.stop)
        self._running.callback(reviewer.close)
        avatars, sender = Avatars(transport, self.config.pictures), Sender(transport, renderer)
        tables = Keeper[MatchView](sender, transport, timers, retry=Kind.REPAINT, most_reposts=3)
        contents = TableContents(languages, avatars, renderer)
        pings = Pings(live, tables, SideMessages(self, sender, transport), contents, languages)
        presenter = Presenter(live, clock, tables, Panels(transport), pings, contents)
        return Core(
            client=self,
            config=self.config,
            metrics=self.metrics,
            shards=self._shards,
            database=self.database,
            store=store,
            user_data=USER_DATA,
            clock=clock,
            timers=timers,
            allowances=Allowances(clock),
            live=live,
            lookup=Lookup(live, store),
            reviewer=reviewer,
            languages=languages,
            boundary=boundary,
            transport=transport,
            sender=sender,
            threads=Threads(self, transport),
            avatars=avatars,
            contents=contents,
            presenter=presenter,
            clicks=TableClicks(live, presenter, self.database),
        )

    async def setup_hook(self) -> None:
        core = self.core
        cast(CommandTree, self.tree).boundary = core.boundary
        routes, features = dict(core.clicks.routes), []
        for kind in FEATURES:
            features.append(feature := kind(core))
            await self.add_cog(feature, override=True)
            add_commands(self.tree, feature, core.boundary, core.languages.english)
            assert not routes.keys() & feature.routes, "two features have a button of one name"
            routes |= feature.routes
        core.live.steps += [*features, _FinishedMatches(self.metrics)]
        presence = Presence(self, self.database, self._shards, core.timers)

        def notice(interaction: discord.Interaction) -> None:
            core.avatars.notice(interaction)
            presence.notice(place_of(interaction))
            for feature in features:
                feature.notice(interaction)
            if interaction.message:
                core.transport.give_way(interaction.message.id)

        keep_days, clocks = self.config.keep_moves_days, MatchTimers(core, self._outages)
        sweeper = Sweeper(self.database, core.store, self._shards, core.timers, presence, keep_days)
        router = ClickRouter(core.boundary, routes, notice)
        for cog in (router, Removals(core), clocks, presence, sweeper):
            await self.add_cog(cog, override=True)
        self.metrics.live_matches.set_function(lambda: len(core.live.matches))
        self.metrics.servers.set_function(lambda: len(self.guilds))
        await self.tree.set_translator(CommandTranslator(core.languages))
        if 0 in self._shards.ids:  # Of several processes, one does these.
            core.timers.chore(sync_if_changed, self.tree, self.database, core.languages)
            backups = Backups(
                self.config, self.database, core.timers, lambda: len(core.live.matches)
            )
            if self.config.keep_backups:
                self.metrics.watch_backups(backups.age)

        self._timers = TimerLoop(self, core.timers, core.boundary.report, clocks.overslept)
        self._timers.start()
        self._running.push_async_callback(self._timers.stop)
        self._running.push_async_callback(clocks.heartbeat)
        self._running.push_async_callback(core.live.close)
        self._running.push_async_callback(core.boundary.drain, _DRAIN_SECONDS)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are only slash commands, so no message is searched for one."""

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        """Closed within seconds of its start, discord.py would still announce `ready`, and fail."""
        if self.is_closed():
            return
        super().dispatch(event, *args, **kwargs)
        # Every edit of ours comes back as this event, and a listener would cost each a task.
        if event == "raw_message_edit" and args[0].message.flags.suppress_embeds:
            super().dispatch("message_stripped", *args)

    async def close(self) -> None:
        self._timers = None
        await self._running.aclose()
        await super().close()
        await self.database.close()

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        if error := sys.exception():
            self.core.boundary.report(error)


class _FinishedMatches(MatchSteps):
    def __init__(self, metrics: Metrics) -> None:
        self._by_mode = {mode: metrics.finished_matches.labels(mode) for mode in Mode}

    def after_end(self, match: Match) -> None:
        self._by_mode[match.mode].inc(match.stage is Stage.FINISHED and match.place is not None)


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
