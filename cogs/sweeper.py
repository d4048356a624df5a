"""Deleting what is too old to keep: at each start, and every six hours."""

from bot.matches.deadlines import Deadline, Kind
from bot.matches.hall import Hall
from bot.storage import servers
from cogs.timers import Handlers

_DAY = 86_400
_SWEEP = Deadline(Kind.SWEEP)
_SWEEP_EVERY = _DAY / 4
_KEEP_A_LOST_SERVER = 30 * _DAY


class Sweeper:
    def __init__(self, hall: Hall, keep_moves_days: int) -> None:
        self._hall, self._keep_moves = hall, keep_moves_days * _DAY
        self.handlers: Handlers = {Kind.SWEEP: self._sweep}
        hall.deadlines.set(_SWEEP, hall.clock.now())

    async def _sweep(self, _: str) -> None:
        hall, now = self._hall, self._hall.clock.now()
        hall.deadlines.set(_SWEEP, now + _SWEEP_EVERY)
        await hall.store.prune(now - self._keep_moves, hall.shards)
        await servers.purge(hall.database, now - _KEEP_A_LOST_SERVER, hall.shards)
