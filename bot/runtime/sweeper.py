"""Deleting what is too old to keep: once the bot is ready, and then every six hours."""

from discord.ext import commands

from bot.matches.live import LiveMatches
from bot.runtime.deadlines import Kind
from bot.runtime.jobs import Job
from bot.runtime.presence import Presence
from bot.runtime.timer_loop import Handlers
from bot.storage import servers
from cogs.contests import queries as daily

_DAY = 86_400
_SWEEP_EVERY = _DAY / 4
_KEEP_A_LOST_SERVER = 30 * _DAY


class Sweeper(commands.Cog):
    def __init__(self, live: LiveMatches, presence: Presence, keep_moves_days: int) -> None:
        self._live, self._presence, self._keep_moves = live, presence, keep_moves_days * _DAY
        self._job = Job(Kind.SWEEP, self._sweep, live.deadlines, live.clock)
        self.handlers: Handlers = {self._job.kind: self._job.run}

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._job.wake("")

    async def _sweep(self, _: str) -> float:
        await self._presence.catch_up()  # First, or a server that came back could be purged.
        live, now = self._live, self._live.clock.on_discord()
        await live.store.prune(now - self._keep_moves, live.shards)
        await daily.prune(live.database, daily.day_of(now), self._keep_moves // _DAY)
        await servers.purge(live.database, now - _KEEP_A_LOST_SERVER, live.shards)
        return _SWEEP_EVERY
