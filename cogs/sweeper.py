"""Deleting what is too old to keep: every six hours, from when `Removals` first asks."""

from bot.matches.deadlines import Deadline, Kind
from bot.matches.live import LiveMatches
from bot.storage import daily, servers
from cogs.timer_loop import Handlers

_DAY = 86_400
_SWEEP = Deadline(Kind.SWEEP)
_SWEEP_EVERY = _DAY / 4
_KEEP_A_LOST_SERVER = 30 * _DAY


class Sweeper:
    def __init__(self, live: LiveMatches, keep_moves_days: int) -> None:
        self._live, self._keep_moves = live, keep_moves_days * _DAY
        self.handlers: Handlers = {Kind.SWEEP: self._sweep}

    async def _sweep(self, _: str) -> None:
        live, now = self._live, self._live.clock.now()
        live.deadlines.set(_SWEEP, now + _SWEEP_EVERY)
        await live.store.prune(now - self._keep_moves, live.shards)
        today = daily.day_of(live.clock.on_discord())
        await daily.prune(live.database, today, self._keep_moves // _DAY)
        await servers.purge(live.database, now - _KEEP_A_LOST_SERVER, live.shards)
