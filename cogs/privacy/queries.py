"""Erasing one user from the database. What needs a running bot is left as a request."""

import re
from collections.abc import Collection

from sqlalchemy import ColumnElement, delete, exists, or_, select, true, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.damage import LARGEST_ID, as_text
from bot.storage.database import Database, upsert
from bot.storage.members import hold_user
from bot.storage.schema import (
    champions,
    daily_attempts,
    entrants,
    matches,
    members,
    notes,
    results,
    titles,
    tournaments,
)
from cogs.contests import queries as daily
from cogs.privacy import requests
from cogs.privacy.requests import ROLE, Request
from cogs.standings.queries.results import FORGOTTEN

# Whoever has a result, a title or a daily entry is also a member.
_USER_IDS = (
    members.c.user_id,
    daily_attempts.c.user_id,
    entrants.c.user_id,
    tournaments.c.host_id,
    champions.c.user_id,
)
_SEATED = re.compile(r'"user_id":(\d{1,19}),', re.ASCII)


async def erase(
    database: Database, user_id: int, now: float, receipts: Collection[str] = ()
) -> list[int]:
    """Their opponents' results stay whole. Returns the servers of which they were a member.

    The receipts are noted in the same transaction. If they all are already, it has been done.
    """
    their_servers = select(members.c.guild_id).where(members.c.user_id == user_id)
    theirs = update(results).where(
        results.c.guild_id.in_(their_servers), results.c.user_id == user_id
    )
    # Only a match that was closed as damaged still names its players. A fleet's are too many
    # to search in full.
    where = true() if database.is_sqlite else matches.c.guild_id.in_(their_servers)
    async with database.long_read() as connection:
        query = select(matches.c.id).where(where, ~matches.c.live, _seats(user_id))
        damaged = list(await connection.scalars(query))
    async with database.long_write() as connection:
        await _overtake_tournaments(connection, user_id)
        await hold_user(connection, user_id, alone=True)
        noted = await connection.scalars(select(notes.c.key).where(notes.c.key.in_(receipts)))
        if receipts and set(noted) == set(receipts):
            return []
        for receipt in receipts:
            await upsert(connection, notes, {"key": receipt, "value": ""}, keep_old=True)
        await requests.add(connection, await _left_for_the_bot(connection, user_id))
        servers = list(await connection.scalars(their_servers))
        await connection.execute(
            theirs.values(user_id=FORGOTTEN, rating_before=None, rating_after=None)
        )
        await daily.forget(connection, user_id, daily.day_of(now))
        for table in (entrants, titles, members):
            await connection.execute(delete(table).where(table.c.user_id == user_id))
        await connection.execute(
            update(tournaments).where(tournaments.c.host_id == user_id), {"host_id": None}
        )
        await connection.execute(
            update(matches).where(matches.c.id.in_(damaged)), {"snapshot": None}
        )
    return servers


async def finish(database: Database, request: Request, now: float) -> None:
    """Close a request that the bot has carried out. Its match may have ended with them in it."""
    user_id, guild_id, subject = request
    this = (matches.c.id == subject) & ~matches.c.live & _seats(user_id)
    result = (results.c.match_id == subject) & (results.c.user_id == user_id)
    async with database.write() as connection:
        await connection.execute(update(matches).where(this), {"snapshot": None})
        if subject == ROLE:  # Even if Discord has left them the role.
            held = (champions.c.guild_id == guild_id) & (champions.c.user_id == user_id)
            await connection.execute(delete(champions).where(held))
        too_late = await connection.scalar(select(exists().where(result)))
    if too_late:  # Otherwise any results since then are theirs to keep.
        await erase(database, user_id, now)
    await requests.remove(database, [request])


async def is_known(database: Database, user_id: int) -> bool:
    kept = [exists().where(column == user_id) for column in _USER_IDS]
    seated = exists().where(matches.c.live, _seats(user_id))
    async with database.long_read() as connection:
        return bool(await connection.scalar(select(or_(*kept, seated))))


async def everyone(database: Database) -> set[int]:
    """Every user id in the database. This reads every match, so it is only for a restore."""
    found: set[int] = set()
    async with database.read(None) as connection:
        for column in _USER_IDS:
            found.update(await connection.scalars(select(column).where(_is_id(column)).distinct()))
        async for snapshot in await connection.stream_scalars(select(as_text(matches.c.snapshot))):
            found.update(map(int, _SEATED.findall(snapshot)))
    return found


async def _overtake_tournaments(connection: AsyncConnection, user_id: int) -> None:
    """A change that was worked out with them still in it, such as their title, is made afresh."""
    entered = select(entrants.c.tournament_id).where(entrants.c.user_id == user_id)
    theirs = tournaments.c.id.in_(entered) | (tournaments.c.host_id == user_id)
    await connection.execute(update(tournaments).where(theirs).values(seq=tournaments.c.seq + 1))


async def _left_for_the_bot(connection: AsyncConnection, user_id: int) -> set[Request]:
    seated = select(matches.c.guild_id, as_text(matches.c.id))
    entered = select(tournaments.c.guild_id, as_text(tournaments.c.id)).join(entrants)
    crowned = select(champions.c.guild_id).where(champions.c.user_id == user_id)
    found = [
        *await connection.execute(seated.where(matches.c.live, _seats(user_id))),
        *await connection.execute(entered.where(entrants.c.user_id == user_id)),
        *((guild_id, ROLE) for guild_id in await connection.scalars(crowned)),
    ]
    return {Request(user_id, guild_id, subject) for guild_id, subject in found}


def _is_id(column: ColumnElement[int]) -> ColumnElement[bool]:
    return column.between(1, LARGEST_ID)


def _seats(user_id: int) -> ColumnElement[bool]:
    return as_text(matches.c.snapshot).contains(f'"user_id":{user_id},')
