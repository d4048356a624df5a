"""The bot: its parts put together, started and stopped."""

import asyncio
import logging
import sys
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.config import Config
from bot.matches.hall import Hall
from bot.storage import backup, runs
from bot.storage.database import Database, Shards
from bot.storage.errors import Unavailable
from bot.ui.boundary import Boundary
from bot.ui.courier import Courier
from bot.ui.easel import Easel
from bot.ui.metrics import Metrics
from bot.ui.painter import Painter
from bot.ui.sync import sync_if_changed
from bot.ui.tables import Tables
from cogs.admin import Admin
from cogs.clicks import Clicks
from cogs.game import Game
from cogs.leaderboard import Leaderboard
from cogs.losses import Losses
from cogs.match_buttons import MatchButtons
from cogs.timers import Timers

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
        shard_connect_timeout=None,  # Its turn to log in may be minutes away.
    )


class WarBot(commands.Bot):
    def __init__(self, config: Config, **sharding: Any) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            # Neither is privileged. Message events are how a deleted table is noticed.
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            **sharding,
        )
        self.config = config
        self.database = Database(config.database_url)
        self.metrics = Metrics()
        self.boundary = Boundary(self.metrics)
        self._shards = Shards(sharding.get("shard_count", 1), sharding.get("shard_ids", [0]))
        self._easel = Easel(self.metrics, self.boundary.in_hand) if config.pictures else None
        self._timers: Timers | None = None

    @property
    def healthy(self) -> bool:
        return self._timers is not None and self._timers.healthy

    async def login(self, token: str) -> None:
        """A database that we cannot use is refused before Discord is asked anything."""
        await backup.prepare(self.database)
        self.hall = Hall(self.database, self._shards, lambda: discord.utils.utcnow().timestamp())
        await self.hall.load()
        self.metrics.live_matches.set_function(lambda: len(self.hall.matches))
        await super().login(token)

    async def setup_hook(self) -> None:
        courier = Courier(self, self.metrics)
        self.tables = Tables(self.hall, courier, Painter(self.database, courier, self._easel))
        self._timers = Timers(self)
        leaderboard, admin = Leaderboard(self), Admin(self)
        clicks = Clicks(self, {**MatchButtons(self).routes, **leaderboard.routes, **admin.routes})
        for cog in (Game(self), leaderboard, admin, clicks, Losses(self), self._timers):
            await self.add_cog(cog, override=True)
        if 0 in self._shards.ids:
            await sync_if_changed(self.tree, self.database)

    async def close(self) -> None:
        if timers := self._timers:
            self._timers = None
            await self.boundary.drain(_DRAIN_SECONDS)
            self.tables.stop()
            await self.hall.store.drain()
            with suppress(Unavailable):
                await timers.beat()
        await super().close()
        if self._easel:
            self._easel.close()
        await self.database.close()

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        if error := sys.exception():
            self.boundary.explain(error)


class _WholeBot(WarBot):
    """One connection for every server. It reports itself as shard 0, as the timers expect."""

    async def on_connect(self) -> None:
        self.dispatch("shard_connect", 0)

    async def on_resumed(self) -> None:
        self.dispatch("shard_resumed", 0)

    async def on_disconnect(self) -> None:
        self.dispatch("shard_disconnect", 0)


class _ShardedBot(WarBot, commands.AutoShardedBot):
    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """discord.py staggers logins within a process; the database does it between them."""
        now = self.hall.clock()
        try:
            wait = await runs.login_turn(self.database, now, _LOGIN_GAP) - now
        except Unavailable as error:
            _log.warning("Shard %s logs in without waiting its turn: %s", shard_id, error)
            wait = _LOGIN_GAP
        await asyncio.sleep(wait)


class _Tree(app_commands.CommandTree[WarBot]):
    async def interaction_check(self, interaction: discord.Interaction[WarBot], /) -> bool:
        return self.client.boundary.is_new(interaction)

    async def on_error(
        self, interaction: discord.Interaction[WarBot], error: app_commands.AppCommandError, /
    ) -> None:
        """For what fails before a command runs, such as one that Discord has cached."""
        async with self.client.boundary.answering(interaction):
            raise error
