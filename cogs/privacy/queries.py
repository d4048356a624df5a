"""Erasing one user from the database. What needs a running bot is left as a request."""

import re
from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, exists, or_, select, true, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import scrub_sqlite
from bot.storage.damage import LARGEST_ID, as_text
from bot.storage.database import Database, upsert
from bot.storage.locks import hold_user
from bot.storage.schema import matches, members, notes, results
from bot.storage.user_data import UserData
from cogs.privacy import requests
from cogs.privacy.requests import Request

_SEATED = re.compile(r'"user_id":(\d{1,19}),', re.ASCII)


class Erasure:
    """It takes users out of stored matches itself, and has each feature erase its own data."""

    def __init__(self, database: Database, kept: Sequence[UserData]) -> None:
        self.database, self._kept = database, kept
        self._ids = [column for each in kept for column in each.ids]

    async def erase(self, user_id: int, now: float, receipts: Collection[str] = ()) -> list[int]:
        """Returns the servers of which they were a member.

        The receipts are noted in the same transaction. If they all are already, it has been done.
        """
        their_servers = select(members.c.guild_id).where(members.c.user_id == user_id)
        # Only a match that was closed as damaged still names its players. A fleet's are too many
        # to search in full.
        where = true() if self.database.is_sqlite else matches.c.guild_id.in_(their_servers)
        async with self.database.long_read() as connection:
            query = select(matches.c.id).where(where, ~matches.c.live, _seats(user_id))
            damaged = update(matches).where(matches.c.id.in_([*await connection.scalars(query)]))

        async def erase(connection: AsyncConnection) -> list[int]:
            for lock in filter(None, (each.lock for each in self._kept)):
                await lock(connection, user_id)
            await hold_user(connection, user_id, alone=True)
            noted = await connection.scalars(select(notes.c.key).where(notes.c.key.in_(receipts)))
            if receipts and set(noted) == set(receipts):
                return []
            for receipt in receipts:
                await upsert(connection, notes, {"key": receipt, "value": ""}, keep_old=True)
            servers = list(await connection.scalars(their_servers))
            left = [
                row for each in self._kept for row in await each.erase(connection, user_id, now)
            ]
            seated = select(matches.c.guild_id, as_text(matches.c.id))
            left += (await connection.execute(seated.where(matches.c.live, _seats(user_id)))).all()
            await requests.add(connection, {Request(user_id, *row) for row in left})
            await connection.execute(damaged, {"snapshot": None})
            await scrub_sqlite.note_due(connection)
            return servers

        return await self.database.commit(erase, long=True)

    async def finish(self, request: Request, now: float) -> None:
        """Close a request that the bot has carried out. Its match may have ended with them."""
        user_id, _, subject = request
        this = (matches.c.id == subject) & ~matches.c.live & _seats(user_id)
        result = (results.c.match_id == subject) & (results.c.user_id == user_id)

        async def close(connection: AsyncConnection) -> bool:
            await connection.execute(update(matches).where(this), {"snapshot": None})
            await scrub_sqlite.note_due(connection)
            return bool(await connection.scalar(select(exists().where(result))))

        too_late = await self.database.commit(close)
        if too_late:  # Otherwise any results since then are theirs to keep.
            await self.erase(user_id, now)
        await requests.remove(self.database, [request])

    async def note(self, receipts: Collection[str]) -> None:
        rows = [{"key": receipt, "value": ""} for receipt in receipts]
        await self.database.commit(
            lambda connection: upsert(connection, notes, *rows, keep_old=True)
        )

    async def receipts(self) -> list[str]:
        query = select(as_text(notes.c.key)).where(notes.c.key.startswith("forgotten "))
        async with self.database.long_read() as connection:
            return list(await connection.scalars(query))

    async def is_known(self, user_id: int) -> bool:
        kept = [exists().where(column == user_id) for column in self._ids]
        seated = exists().where(matches.c.live, _seats(user_id))
        async with self.database.long_read() as connection:
            return bool(await connection.scalar(select(or_(*kept, seated))))

    async def everyone(self) -> set[int]:
        """Every user id in the database. This reads every match, so it is only for a restore."""
        found: set[int] = set()
        async with self.database.read(None) as connection:
            for column in self._ids:
                ids = select(column).where(column.between(1, LARGEST_ID)).distinct()
                found.update(await connection.scalars(ids))
            async for text in await connection.stream_scalars(select(as_text(matches.c.snapshot))):
                found.update(map(int, _SEATED.findall(text)))
        return found


def _seats(user_id: int) -> ColumnElement[bool]:
    return as_text(matches.c.snapshot).contains(f'"user_id":{user_id},')
