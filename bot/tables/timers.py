"""What happens to matches as time passes, and while Discord or the database is away."""

import asyncio

from discord.ext import commands

from bot.matches import timeouts
from bot.matches.match import Closure, Match
from bot.matches.outages import Outages
from bot.runtime.deadlines import Deadline, Kind
from bot.runtime.refusals import Refused
from bot.storage.errors import Unavailable
from bot.tables.core import Core
from bot.ui.delivery.gateway_watch import GatewayWatch

_AT_ONCE = 64
_LOOK_FOR_RESTING_EVERY = 86_400  # Each waits longer, so it is seen before it is due.
_LISTEN_AGAIN_AFTER = 0.1
# Speed War flips if the gateway was heard this lately. The echo of our last edit usually counts.
_FLIP_ON_SILENCE_FOR = 3


class MatchTimers(commands.Cog):
    """Handles matches' deadlines, and holds them back while no click could have counted."""

    def __init__(self, core: Core, outages: Outages) -> None:
        self._live, self._outages, self._presenter = core.live, outages, core.presenter
        self._client, self._boundary, self._metrics = core.client, core.boundary, core.metrics
        self._clock, self._deadlines, self._shards = core.clock, core.timers.deadlines, core.shards
        self._gateway = GatewayWatch(core.client, core.clock)
        self._gateway.on_stall_ended = self._stall_ended
        self._at_once = asyncio.Semaphore(_AT_ONCE)
        self._store, self._giving_up = core.store, core.timers.job("give up", self._give_up)
        core.timers.handlers[Kind.MATCH] = self._time_out
        core.timers.handlers[Kind.REPAINT] = core.presenter.repaint
        core.timers.handlers[Kind.HEARTBEAT] = self.heartbeat

    async def _time_out(self, match_id: str) -> None:
        live, match = self._live, self._live.get(match_id)
        if not (match and match.awake) or timeouts.deadline(match) > self._clock.now():
            return  # It has changed since it came due, and that set its next deadline.
        if not await self._could_be_clicked(match):
            return
        try:
            async with self._at_once:
                lag = self._clock.now() - timeouts.deadline(match)
                self._metrics.timer_lag_seconds.observe(lag)
                update = await live.act(match_id, timeouts.time_out)
        except Refused:
            # A click or another process got in first. `show` sends nothing if the table is current.
            await self._presenter.show(match)
        except Exception as error:
            self._boundary.report(error)
            if not isinstance(error, Unavailable):
                await self._presenter.close(match, Closure.BROKEN)
        else:
            if update.match.resting:
                if match.racing:  # Its table says that it is paused.
                    await self._presenter.show(update.match)
                if not ((now := live.get(match_id)) and now.awake):
                    self._presenter.let_go(match)
            else:
                await self._presenter.present(update)

    async def _give_up(self, _: str) -> float:
        """Close the next resting match whose time is up."""
        if (oldest := await self._store.longest_resting(self._shards)) is None:
            return _LOOK_FOR_RESTING_EVERY
        match_id, until = oldest
        if (wait := until - self._clock.on_discord()) > 0:
            return min(wait, _LOOK_FOR_RESTING_EVERY)
        await self._presenter.present(await self._live.act(match_id, timeouts.give_up))
        return 0

    async def _could_be_clicked(self, match: Match) -> bool:
        """Whether every click made before its deadline has had the chance to count."""
        live = self._live
        if self._outages.pauses(match):
            return False
        at = timeouts.deadline(match) - (_FLIP_ON_SILENCE_FOR if match.racing else 0)
        if await self._gateway.heard_since(self._shards.running(match.place), at):
            return True
        if live.get(match.id) is match:
            self._deadlines.set(
                Deadline(Kind.MATCH, match.id), self._clock.now() + _LISTEN_AGAIN_AFTER
            )
        return False

    async def heartbeat(self, _: str = "") -> None:
        last_heard = min(map(self._gateway.last_heard, self._shards.ids))
        self._resume(await self._outages.heartbeat(last_heard))

    async def overslept(self, seconds: float) -> None:
        self._resume(await self._outages.overslept(seconds))

    def _stall_ended(self, shard: int, last_heard: float) -> None:
        """Timers are paused at once, before any can take the new frame as proof of idleness."""
        self._outages.gateway_lost(shard, last_heard)
        self._client.dispatch("shard_unstalled", shard)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._giving_up.wake()

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._outages.gateway_lost(shard, self._gateway.last_heard(shard))

    @commands.Cog.listener()
    async def on_shard_unstalled(self, shard: int) -> None:
        await self._gateway.ask(shard)
        await self.on_shard_connect(shard)

    @commands.Cog.listener("on_shard_resumed")
    @commands.Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        self._resume(await self._outages.gateway_back(shard))

    def _resume(self, credited: list[Match]) -> None:
        """Speed War's clock runs from when a flip is shown. No other table needs an edit."""
        for match in credited:
            if match.racing:
                self._deadlines.set(Deadline(Kind.REPAINT, match.id), self._clock.now())
