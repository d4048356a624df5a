"""The daily backup. Each hour it looks for today's, so one that failed is tried again."""

import asyncio
import logging
import math
import os
from contextlib import closing
from datetime import UTC, datetime

from bot.analysis.workers import Workers, WorkFailed
from bot.config import Config
from bot.matches.clock import Clock
from bot.matches.deadlines import Deadline, DeadlineQueue, Kind
from bot.matches.live import LiveMatches
from bot.metrics import Metrics
from bot.storage.daily_backups import DailyBackups
from cogs.timer_loop import Handlers

_log = logging.getLogger(__name__)
_BACKUP = Deadline(Kind.BACKUP)
_LOOK_EVERY = 3_600
_MOST_HOURS = 12
_NICENESS = 10


def backup_handlers(config: Config, live: LiveMatches, metrics: Metrics) -> Handlers:
    """Of several processes, the one with shard 0 takes them."""
    if not config.keep_backups or 0 not in live.shards.ids:
        return {}
    folder = DailyBackups(config.database_url, config.backups, config.keep_backups)
    backups = Backups(folder, live.deadlines, live.clock)
    metrics.watch_backups(backups.age)
    return backups.handlers


class Backups:
    def __init__(self, folder: DailyBackups, deadlines: DeadlineQueue, clock: Clock) -> None:
        self._folder, self._deadlines, self._clock = folder, deadlines, clock
        self.handlers: Handlers = {Kind.BACKUP: self._back_up}
        deadlines.set(_BACKUP, clock.now())

    def age(self) -> float:
        """Of the newest, in seconds."""
        taken_at = self._folder.last_taken_at()
        return math.inf if taken_at is None else max(self._clock.now() - taken_at, 0)

    async def _back_up(self, _: str) -> None:
        self._deadlines.cancel(_BACKUP)  # It may take longer than the hour.
        try:
            await self._unless_done_today()
        finally:
            self._deadlines.set(_BACKUP, self._clock.now() + _LOOK_EVERY)

    async def _unless_done_today(self) -> None:
        today = datetime.fromtimestamp(self._clock.now(), UTC).date()
        if os.path.lexists(file := self._folder.file_for(today)):
            return
        # Reading PostgreSQL's every row would hold up clicks, even from a thread.
        with closing(Workers(1, _NICENESS)) as worker:
            try:
                async with asyncio.timeout(_MOST_HOURS * 3_600):
                    fault = await asyncio.wrap_future(worker.submit(self._folder.take, today))
            except TimeoutError:  # A server can fall silent half-way.
                fault = f"it took over {_MOST_HOURS} hours"
            except WorkFailed as error:
                fault = str(error)
        if fault:
            _log.error("Today's backup failed, and will be tried again in an hour: %s", fault)
        else:
            _log.info("Backed up to %s", file)
