"""Looking after the files. Each hour it does what is still due, so a failure is tried again."""

import asyncio
import logging
import math
import os
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path

from bot.analysis.workers import Workers, WorkFailed
from bot.config import Config
from bot.matches.deadlines import Deadline, Kind
from bot.matches.live import LiveMatches
from bot.metrics import Metrics
from bot.storage import old_copies, unused_space
from bot.storage.daily_backups import DailyBackups
from cogs.timer_loop import Handlers

_log = logging.getLogger(__name__)
_BACKUP = Deadline(Kind.BACKUP)
_LOOK_EVERY = 3_600
_MOST_SECONDS = 12 * 3_600  # A server can fall silent half-way.
_NICENESS = 10


def backup_handlers(config: Config, live: LiveMatches, metrics: Metrics) -> Handlers:
    """Of several processes, the one with shard 0 does it."""
    if 0 not in live.shards.ids:
        return {}
    backups = Backups(DailyBackups(config.database_url, config.backups, config.keep_backups), live)
    if config.keep_backups:
        metrics.watch_backups(backups.age)
    return backups.handlers


class Backups:
    def __init__(self, folder: DailyBackups, live: LiveMatches) -> None:
        self._folder, self._database = folder, live.database
        self._deadlines, self._clock = live.deadlines, live.clock
        self.handlers: Handlers = {Kind.BACKUP: self._look}
        self._deadlines.set(_BACKUP, self._clock.now())

    def age(self) -> float:
        """Of the newest, in seconds."""
        taken_at = self._folder.last_taken_at()
        return math.inf if taken_at is None else max(self._clock.now() - taken_at, 0)

    async def _look(self, _: str) -> None:
        self._deadlines.cancel(_BACKUP)  # It may take longer than the hour.
        today = datetime.fromtimestamp(self._clock.on_discord(), UTC).date()
        try:
            await self._clear_unused_space()  # First, or the backup would copy what is in it.
            await self._back_up(today)
            await asyncio.to_thread(old_copies.expire, self._database, self._folder, today)
        finally:
            self._deadlines.set(_BACKUP, self._clock.now() + _LOOK_EVERY)

    async def _clear_unused_space(self) -> None:
        if await unused_space.is_due(self._database):
            clear = partial(unused_space.clear, Path(str(self._database)))
            # Not behind other programs, because moves wait while it holds the lock.
            await _in_a_worker(clear, 0, f"Clearing the unused space of {self._database}")

    async def _back_up(self, today: date) -> None:
        if self._folder.keep and not os.path.lexists(file := self._folder.file_for(today)):
            # Reading PostgreSQL's every row would hold up clicks, even from a thread.
            take = partial(self._folder.take, today)
            if await _in_a_worker(take, _NICENESS, "Today's backup"):
                _log.info("Backed up to %s", file)


async def _in_a_worker(job: Callable[[], str | None], niceness: int, what: str) -> bool:
    """Whether it was done. The job returns why it failed, if it did."""
    with closing(Workers(1, niceness, _MOST_SECONDS)) as worker:
        try:
            fault = await asyncio.wrap_future(worker.submit(job))
        except WorkFailed as error:
            fault = str(error)
    if fault:
        _log.error("%s failed, and will be tried again in an hour: %s", what, fault)
    return not fault
