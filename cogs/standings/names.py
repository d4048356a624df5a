"""Keeping the standings' names in step with what members are called now."""

import asyncio
import logging
from itertools import islice

from cachetools import TTLCache

from bot.matches.match import Person
from bot.runtime.clock import Clock
from bot.storage import members
from bot.storage.database import Database
from bot.storage.errors import Unavailable

_log = logging.getLogger(__name__)
_MOST_REMEMBERED, _REMEMBERED_SECONDS = 50_000, 3_600
_SAVED_AT_ONCE = 500


class Names:
    """A name that was heard lately costs no query. The rest share one connection, in batches."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._heard = TTLCache[members.Member, str](
            _MOST_REMEMBERED, _REMEMBERED_SECONDS, clock.now
        )
        self._unsaved: dict[members.Member, str] = {}
        self._saving: asyncio.Task[None] | None = None
        self._closed = False

    def latest(self, guild_id: int, person: Person) -> str:
        return self._heard.get((guild_id, person.id), person.name)

    def hear(self, guild_id: int, person: Person) -> None:
        """A new name is saved in the background, so that no answer waits for it."""
        member = (guild_id, person.id)
        if self._heard.get(member) == person.name:
            return
        self._heard[member] = self._unsaved[member] = person.name
        if self._saving is None or self._saving.done():
            self._saving = asyncio.create_task(self._save_all())

    async def close(self) -> None:
        self._closed = True
        if self._saving and not self._saving.done():
            await asyncio.wait([self._saving])

    async def _save_all(self) -> None:
        while self._unsaved and not self._closed:
            await self._save_some()

    async def _save_some(self) -> None:
        some = list(islice(self._unsaved, _SAVED_AT_ONCE))
        names = {member: self._unsaved.pop(member) for member in some}
        try:
            await members.rename(self._database, names)
        except Unavailable as error:
            _log.debug("Names wait for their members' next click: %s", error)
            for member in some:
                self._heard.pop(member, None)
