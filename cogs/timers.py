"""The one timer loop. It sleeps until the earliest deadline, heartbeat or sweep."""

import asyncio
from collections.abc import Coroutine
from typing import TYPE_CHECKING, Any

from discord.ext import commands, tasks

from bot.matches import timeouts
from bot.matches.match import Closure, Match
from bot.matches.refusals import Refused
from bot.storage import runs, servers
from bot.storage.database import Shards
from bot.storage.errors import Unavailable

if TYPE_CHECKING:
    from bot.client import WarBot

_DAY = 86_400
_KEEP_A_LOST_SERVER = 30 * _DAY
_BEAT_EVERY = 10
_SWEEP_EVERY = _DAY / 4
_RETRY_AFTER = 10
_FROZEN_AFTER = 30  # Waking this late means that the machine was suspended.
_WORTH_SAVING = 5  # Discord often has a gateway reconnect, which takes a second.
_AT_ONCE = 64


class Timers(commands.Cog):
    def __init__(self, bot: "WarBot") -> None:
        self.bot, self.hall = bot, bot.hall
        now = self.hall.clock()
        self._wake_at = self._beat_at = self._sweep_at = now
        self._down_since = dict.fromkeys(self.hall.shards.ids, now)
        self._running: set[asyncio.Task[None]] = set()
        self._at_once = asyncio.Semaphore(_AT_ONCE)

    @property
    def healthy(self) -> bool:
        return self._tick.is_running() and not self._down_since

    async def cog_load(self) -> None:
        self.hall.agenda.on_sooner = self._sleep_until_needed
        self._tick.start()

    async def cog_unload(self) -> None:
        self._tick.cancel()
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    @tasks.loop(seconds=_BEAT_EVERY)
    async def _tick(self) -> None:
        now = self.hall.clock()
        if (late := now - self._wake_at) > _FROZEN_AFTER:
            for shard in set(self.hall.shards.ids) - set(self._down_since):
                self._resume(shard, late)
        for match_id in self.hall.agenda.take_due(now):
            if match := self.hall.get(match_id):
                self._spawn(self._time_out(match))
        if now >= self._beat_at:
            self._beat_at = now + _BEAT_EVERY
            self._spawn(self.beat())
        if now >= self._sweep_at:
            self._sweep_at = now + _SWEEP_EVERY
            self._spawn(self._sweep(now))
        self._sleep_until_needed()

    def _sleep_until_needed(self) -> None:
        deadline, planned = self.hall.agenda.next_at, self._tick.next_iteration
        if planned is None:
            return
        wake_at = min(self._sweep_at, deadline, self._beat_at) if deadline else self._sweep_at
        self._wake_at = max(wake_at, self.hall.clock())
        # The loop counts its interval from when it last woke, not from now.
        interval = (self._tick.seconds or 0) + self._wake_at - planned.timestamp()
        self._tick.change_interval(seconds=max(interval, 0))

    async def _time_out(self, match: Match) -> None:
        hall, now = self.hall, self.hall.clock()
        if hall.shards.of(match.venue.guild_id) in self._down_since:
            return  # Resuming puts it back on the agenda.
        if (deadline := timeouts.deadline(match)) > now:
            hall.agenda.note(match.id, deadline)
            return
        async with self._at_once:
            self.bot.metrics.timer_lag_seconds.observe(hall.clock() - deadline)
            try:
                step = await hall.act(match.id, timeouts.time_out)
            except Refused:
                # A click or another process got in first. This costs nothing if it is shown.
                await self.bot.tables.show(match)
                return
            except Exception as error:
                self.bot.boundary.explain(error)
                hall.agenda.note(match.id, hall.clock() + _RETRY_AFTER)
                if not isinstance(error, Unavailable):
                    await self.bot.tables.close(match, Closure.BROKEN)
                return
            await self.bot.tables.present(step)

    async def beat(self) -> None:
        """Note that people can click. The next start counts from here as downtime."""
        if self.hall.matches and not self._down_since:
            await runs.beat(self.bot.database, self.hall.run_id, self.hall.clock())

    async def _sweep(self, now: float) -> None:
        await self.hall.store.prune(now - self.bot.config.keep_moves_days * _DAY, self.hall.shards)
        await servers.purge(self.bot.database, now - _KEEP_A_LOST_SERVER, self.hall.shards)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._down_since.setdefault(shard, self.hall.clock())

    @commands.Cog.listener("on_shard_resumed")
    @commands.Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        if (since := self._down_since.pop(shard, None)) is not None:
            self._resume(shard, self.hall.clock() - since)

    def _resume(self, shard: int, downtime: float) -> None:
        if downtime > _WORTH_SAVING:
            shards = Shards(self.hall.shards.count, [shard])
            self._spawn(runs.add_downtime(self.bot.database, shards, downtime))
        for match in self.hall.forgive(shard, downtime):
            if match.game and match.rules.speed and match.game.rounds:
                self._spawn(self._show_flip_again(match))

    async def _show_flip_again(self, match: Match) -> None:
        """Speed War's clock runs from when a flip is shown. No other table needs an edit."""
        async with self._at_once:
            self.bot.tables.distrust(match)
            await self.bot.tables.show(match)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Each job has its own task, so that a slow or broken one stops no other."""
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._done)

    def _done(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self.bot.boundary.explain(error)
