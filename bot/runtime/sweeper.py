"""Deleting what is too old to keep: once the bot is ready, and then every six hours."""

from discord.ext import commands

from bot.runtime.jobs import Timers
from bot.runtime.presence import Presence
from bot.storage import servers
from bot.storage.database import Database, Shards
from bot.storage.matches import MatchStore

_DAY = 86_400
SWEEP_EVERY = _DAY / 4
_KEEP_A_LOST_SERVER = 30 * _DAY


class Sweeper(commands.Cog):
    def __init__(
        self,
        database: Database,
        store: MatchStore,
        shards: Shards,
        timers: Timers,
        presence: Presence,
        keep_moves_days: int,
    ) -> None:
        self._database, self._store, self._shards = database, store, shards
        self._clock, self._presence = timers.clock, presence
        self._keep_moves = keep_moves_days * _DAY
        self._job = timers.job("sweep", self._sweep)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._job.wake()

    async def _sweep(self, _: str) -> float:
        await self._presence.catch_up()  # First, or a server that came back could be purged.
        now = self._clock.on_discord()
        await self._store.prune(now - self._keep_moves, self._shards)
        await servers.purge(self._database, now - _KEEP_A_LOST_SERVER, self._shards)
        return SWEEP_EVERY
