"""The part of forgetting that only a running bot can do, kept for the process with that server."""

import asyncio
import re
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.damage import LARGEST_ID, as_text
from bot.storage.database import Database, upsert
from bot.storage.schema import notes
from bot.storage.transactions import transaction

AVATAR = "avatar"
_KEY = re.compile(r"forget (\d{1,19}) (-?\d{1,19}) (\S+)", re.ASCII)
_WAITS, _WAIT_SECONDS = 32, 0.25


class Request(NamedTuple):
    user_id: int
    guild_id: int
    # AVATAR, a match's id or a feature's own word, so that whatever they join later is left alone.
    subject: str

    @property
    def key(self) -> str:
        return f"forget {self.user_id} {self.guild_id} {self.subject}"


async def add(connection: AsyncConnection, requests: Collection[Request]) -> None:
    """One that was made from a damaged row is left out, for nobody could ever close it."""
    if rows := [{"key": each.key, "value": ""} for each in requests if _parse(each.key)]:
        await upsert(connection, notes, *rows, keep_old=True)


async def waiting(database: Database) -> set[Request]:
    query = select(as_text(notes.c.key)).where(notes.c.key.startswith("forget "))
    async with database.read() as connection:
        return {request for key in await connection.scalars(query) if (request := _parse(key))}


@transaction
async def remove(connection: AsyncConnection, requests: Collection[Request]) -> None:
    keys = [request.key for request in requests]
    await connection.execute(delete(notes).where(notes.c.key.in_(keys)))


async def carried_out(database: Database, user_id: int, put_off: Collection[Request] = ()) -> bool:
    """Wait for this user's requests. False if some are left for a process that is down."""
    for _ in range(_WAITS):
        theirs = {each for each in await waiting(database) if each.user_id == user_id}
        if not (left := theirs.difference(put_off)):
            return True
        await asyncio.sleep(_WAIT_SECONDS)
    needless = {each for each in left if each.subject == AVATAR}  # It was only in memory.
    await remove(database, needless)
    return left == needless


def _parse(key: str) -> Request | None:
    found = _KEY.fullmatch(key)
    if found and all(0 < abs(int(id)) <= LARGEST_ID for id in found.group(1, 2)):
        return Request(int(found[1]), int(found[2]), found[3])
    return None
