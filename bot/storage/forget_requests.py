"""What one process asks of another for `/forget-me`. A request stays until it is carried out."""

import re
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import delete, select

from bot.storage.damage import LARGEST_ID, as_text
from bot.storage.database import Database, upsert
from bot.storage.schema import notes

_KEY = re.compile(r"forget (\d{1,19}) (\d{1,19}) (\S+)", re.ASCII)


class Request(NamedTuple):
    user_id: int
    guild_id: int
    subject: str  # The id of a match or tournament, so that any they join later is left alone.

    @property
    def key(self) -> str:
        return f"forget {self.user_id} {self.guild_id} {self.subject}"


async def add(database: Database, requests: Collection[Request]) -> None:
    async with database.write() as connection:
        rows = ({"key": request.key, "value": ""} for request in requests)
        await upsert(connection, notes, *rows, keep_old=True)


async def waiting(database: Database) -> set[Request]:
    query = select(as_text(notes.c.key)).where(notes.c.key.startswith("forget "))
    async with database.read() as connection:
        found = [_KEY.fullmatch(key) for key in await connection.scalars(query)]
    requests = (Request(int(each[1]), int(each[2]), each[3]) for each in found if each)
    return {request for request in requests if 0 < request.user_id <= LARGEST_ID}


async def remove(database: Database, requests: Collection[Request]) -> None:
    async with database.write() as connection:
        keys = [request.key for request in requests]
        await connection.execute(delete(notes).where(notes.c.key.in_(keys)))
