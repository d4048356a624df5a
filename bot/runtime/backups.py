"""Looking after the files. Each hour it does what is still due, so a failure is tried again."""

import asyncio
import logging
import math
import os
from contextlib import closing, suppress
from datetime import UTC, date, datetime
from pathlib import Path

from bot.config import Config
from bot.matches.live import LiveMatches
from bot.runtime.deadlines import Deadline, Kind
from bot.runtime.metrics import Metrics
from bot.runtime.timer_loop import Handlers
from bot.runtime.workers import Workers, WorkFailed
from bot.storage import old_copies, runs, scrub_sqlite
from bot.storage.daily_backups import DailyBackups
from bot.storage.errors import Unavailable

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
        self._folder, self._live, self._database = folder, live, live.database
        self._looked_on: date | None = None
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
            await self._clear_unused_space(today)  # First, or the backup would copy it.
            await self._back_up(today)
            await asyncio.to_thread(old_copies.expire, self._database, self._folder, today)
        finally:
            self._deadlines.set(_BACKUP, self._clock.now() + _LOOK_EVERY)

    async def _clear_unused_space(self, today: date) -> None:
        """Moves wait for that, so it is done while nobody plays, or else once a day."""
        database, first_today = self._database, self._looked_on != today
        self._looked_on = today
        if not database.is_sqlite or (self._live.matches and not first_today):
            return
        with suppress(Unavailable):
            rewritten = await runs.note(database, scrub_sqlite.REWRITTEN) is not None
            due = not rewritten and scrub_sqlite.is_large(Path(str(database)))
            if due and not await database.erase_deleted(compact=True):
                _log.warning("%s could not be rewritten, and is tried again later", database)

    async def _back_up(self, today: date) -> None:
        if self._folder.keep and not os.path.lexists(file := self._folder.file_for(today)):
            # Reading PostgreSQL's every row would hold up clicks, even from a thread.
            with closing(Workers(1, _NICENESS, _MOST_SECONDS)) as worker:
                try:
                    fault = await asyncio.wrap_future(worker.submit(self._folder.take, today))
                except WorkFailed as error:
                    fault = str(error)
            if fault:
                _log.error("Today's backup failed, and will be tried again in an hour: %s", fault)
            else:
                _log.info("Backed up to %s", file)
