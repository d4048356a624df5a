"""Looking after the files. Each hour it does what is still due, so a failure is tried again."""

import asyncio
import logging
import math
import os
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import UTC, date, datetime

from bot.config import Config
from bot.runtime.jobs import Timers
from bot.runtime.workers import Workers, WorkFailed
from bot.storage import old_copies, runs, scrub_sqlite
from bot.storage.daily_backups import DailyBackups
from bot.storage.database import Database
from bot.storage.errors import Unavailable

_log = logging.getLogger(__name__)
_LOOK_EVERY = 3_600
_MOST_SECONDS = 12 * 3_600  # A server can fall silent half-way.
_NICENESS = 10


class Backups:
    def __init__(
        self, config: Config, database: Database, timers: Timers, in_play: Callable[[], int]
    ) -> None:
        asked = "keep_backups" in config.model_fields_set
        self._folder = DailyBackups(config.database_url, config.backups, config.keep_backups, asked)
        self._default_folder = config.model_copy(update={"backup_folder": None}).backups
        self._database, self._clock, self._in_play = database, timers.clock, in_play
        self._looked_on: date | None = None
        self._job = timers.job("backup", self._look)
        self._job.wake()

    def age(self) -> float:
        """Of the newest, in seconds."""
        taken_at = self._folder.last_taken_at()
        return math.inf if taken_at is None else max(self._clock.now() - taken_at, 0)

    async def _look(self, _: str) -> None:
        today = datetime.fromtimestamp(self._clock.on_discord(), UTC).date()
        try:
            await self._clear_unused_space(today)  # First, or the backup would copy it.
            await self._back_up(today)
            await asyncio.to_thread(
                old_copies.expire, self._database, self._folder, today, self._default_folder
            )
        finally:
            self._job.wake(after=_LOOK_EVERY)

    async def _clear_unused_space(self, today: date) -> None:
        """Moves wait for that, so it is done while nobody plays, or else once a day."""
        database, first_today = self._database, self._looked_on != today
        self._looked_on = today
        if not database.is_sqlite or (self._in_play() and not first_today):
            return
        with suppress(Unavailable):
            due = await runs.note(database, scrub_sqlite.DUE) is not None
            if due and not await database.erase_deleted(compact=True):
                _log.warning("%s is too busy, or its disk too full, to be rewritten yet", database)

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
