"""Each day's deal, and the attempts at it."""

import hmac
from typing import NamedTuple

from sqlalchemy import ColumnElement, Table, delete, exists, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import servers
from bot.storage.damage import as_text, within
from bot.storage.database import Database, upsert
from bot.storage.errors import Overtaken
from bot.storage.members import enrol, hold_user
from bot.storage.schema import (
    daily_attempts,
    daily_deals,
    daily_entries,
    daily_spent,
    matches,
    members,
)

DAY = 86_400


class Deal(NamedTuple):
    seed: str
    hard_score: int | None


class Attempt(NamedTuple):
    user_id: int
    day: int
    match_id: str | None  # None once it has been pruned.
    score: int | None
    late: bool


def day_of(time: float) -> int:
    return int(time // DAY)


async def deal(database: Database, day: int, fresh_seed: str) -> Deal:
    """The first to ask for a day fixes its seed, whichever process they ask."""
    query = select(as_text(daily_deals.c.seed), within(daily_deals.c.hard_score, 0, 52))
    query = query.where(daily_deals.c.day == day)
    async with database.read() as connection:
        row = (await connection.execute(query)).first()
    if row is None:
        async with database.write() as connection:
            await upsert(connection, daily_deals, {"day": day, "seed": fresh_seed}, keep_old=True)
            row = (await connection.execute(query)).one()
    return Deal(*row)


async def save_hard_score(database: Database, day: int, score: int) -> None:
    async with database.write() as connection:
        await connection.execute(
            update(daily_deals).where(daily_deals.c.day == day), {"hard_score": score}
        )


async def attempt(database: Database, day: int, user_id: int) -> Attempt | None:
    return await _attempt(database, _theirs(daily_attempts, day, user_id))


async def attempt_in(database: Database, match_id: str) -> Attempt | None:
    return await _attempt(database, daily_attempts.c.match_id == match_id)


async def _attempt(database: Database, which: ColumnElement[bool]) -> Attempt | None:
    query = select(*daily_attempts.c[Attempt._fields]).where(which)
    async with database.read() as connection:
        row = (await connection.execute(query)).first()
    return Attempt(*row) if row else None


async def begin(
    day: int, user_id: int, seed: str, match_id: str, connection: AsyncConnection
) -> None:
    """Raises Overtaken if they have, or have had, an attempt."""
    await hold_user(connection, user_id)
    row = {"day": day, "user_id": user_id, "match_id": match_id, "late": False}
    await upsert(connection, daily_attempts, row, keep_old=True)
    ours = exists().where(daily_attempts.c.match_id == match_id)
    if not await connection.scalar(select(ours & ~_spent(day, _token(seed, user_id)))):
        raise Overtaken


async def finish(match_id: str, score: int, today: int, connection: AsyncConnection) -> None:
    this = update(daily_attempts).where(daily_attempts.c.match_id == match_id)
    await connection.execute(this.values(score=score, late=daily_attempts.c.day < today))


async def latest_name(database: Database, user_id: int) -> str:
    """In the server where they last opened a deal."""
    entered = (daily_entries.c.guild_id == members.c.guild_id) & (
        daily_entries.c.user_id == user_id
    )
    query = select(as_text(members.c.name)).where(members.c.user_id == user_id, entered)
    async with database.read() as connection:
        return await connection.scalar(query.order_by(daily_entries.c.day.desc()).limit(1)) or ""


async def enter(database: Database, guild_id: int, day: int, user_id: int, name: str) -> None:
    """Put their attempt on this server's board, unless it has been forgotten or taken off."""
    row = {"guild_id": guild_id, "day": day, "user_id": user_id, "shared": False}
    seed = select(as_text(daily_deals.c.seed)).where(daily_deals.c.day == day)
    async with database.write() as connection:
        await hold_user(connection, user_id)
        token = _token(await connection.scalar(seed) or "", user_id, guild_id)
        gone = ~exists().where(_theirs(daily_attempts, day, user_id))
        if await connection.scalar(select(gone | _spent(day, token))):
            return
        await servers.ensure(connection, guild_id)
        await enrol(connection, guild_id, {user_id: name})
        await upsert(connection, daily_entries, row, keep_old=True)


async def is_entered(database: Database, guild_id: int, day: int, user_id: int) -> bool:
    entry = _theirs(daily_entries, day, user_id) & (daily_entries.c.guild_id == guild_id)
    async with database.read() as connection:
        return bool(await connection.scalar(select(exists().where(entry))))


async def remove_entries(connection: AsyncConnection, which: ColumnElement[bool]) -> None:
    """Those of the latest deal are barred too, or opening it again would bring them back.

    An attempt that is still going has no score to take off, and counts when it ends.
    """
    entry, latest = daily_entries.c, await connection.scalar(select(func.max(daily_deals.c.day)))
    attempt = daily_attempts.c
    same = (attempt.user_id == entry.user_id) & (attempt.day == entry.day)
    which &= ~exists().where(same, attempt.day == latest, attempt.score.is_(None))
    seeds = select(entry.day, as_text(daily_deals.c.seed), entry.user_id, entry.guild_id)
    barred = seeds.where(which, entry.day == daily_deals.c.day, entry.day == latest)
    for day, seed, *ids in (await connection.execute(barred)).all():
        row = {"day": day, "token": _token(seed, *ids)}
        await upsert(connection, daily_spent, row, keep_old=True)
    await connection.execute(delete(daily_entries).where(which))


async def mark_shared(
    database: Database, guild_id: int, day: int, user_id: int, shared: bool = True
) -> bool:
    """False if that changed nothing."""
    entry = _theirs(daily_entries, day, user_id) & (daily_entries.c.guild_id == guild_id)
    statement = update(daily_entries).where(entry, daily_entries.c.shared != shared)
    async with database.write() as connection:
        return bool((await connection.execute(statement, {"shared": shared})).rowcount)


async def streak(database: Database, user_id: int, today: int, seen_in: int | None = None) -> int:
    """Days in a row with a finished attempt, up to today or, while that is open, yesterday.

    A server in which they have never opened one is not told of it.
    """
    finished = (daily_attempts.c.user_id == user_id) & daily_attempts.c.score.is_not(None)
    if seen_in:
        entry = daily_entries.c
        finished &= exists().where(entry.user_id == user_id, entry.guild_id == seen_in)
    async with database.read() as connection:
        days = set(await connection.scalars(select(daily_attempts.c.day).where(finished)))
    last = day = today if today in days else today - 1
    while day in days:
        day -= 1
    return last - day


async def erase(connection: AsyncConnection, user_id: int, now: float) -> list[tuple[int, str]]:
    theirs = daily_attempts.c.user_id == user_id
    open_deals = select(daily_deals.c.day, as_text(daily_deals.c.seed)).where(
        theirs, daily_attempts.c.day == daily_deals.c.day, daily_deals.c.day >= day_of(now)
    )
    for day, seed in (await connection.execute(open_deals)).all():
        row = {"day": day, "token": _token(seed, user_id)}
        await upsert(connection, daily_spent, row, keep_old=True)
    await _delete_matches(connection, theirs)
    await connection.execute(delete(daily_attempts).where(theirs))
    await connection.execute(delete(daily_entries).where(daily_entries.c.user_id == user_id))
    return []


async def prune(database: Database, today: int, keep_days: int) -> None:
    """Scores stay. Yesterday's attempts can always be finished."""
    old = today - max(keep_days, 1)
    attempts = daily_attempts.c.day < old
    async with database.long_write() as connection:
        await connection.execute(delete(daily_spent).where(daily_spent.c.day < today))
        await connection.execute(delete(daily_deals).where(daily_deals.c.day < old))
        await _delete_matches(connection, attempts)
        await connection.execute(
            delete(daily_attempts).where(attempts, daily_attempts.c.score.is_(None))
        )
        await connection.execute(
            update(daily_attempts).where(attempts, daily_attempts.c.match_id.is_not(None)),
            {"match_id": None},
        )


async def _delete_matches(connection: AsyncConnection, attempts: ColumnElement[bool]) -> None:
    theirs = matches.c.id.in_(select(daily_attempts.c.match_id).where(attempts))
    await connection.execute(delete(matches).where(theirs, matches.c.guild_id.is_(None)))


def _theirs(table: Table, day: int, user_id: int) -> ColumnElement[bool]:
    return (table.c.day == day) & (table.c.user_id == user_id)


def _spent(day: int, token: str) -> ColumnElement[bool]:
    return exists().where(daily_spent.c.day == day, daily_spent.c.token == token)


def _token(seed: str, *ids: int) -> str:
    return hmac.new(seed.encode(), "/".join(map(str, ids)).encode(), "sha256").hexdigest()[:24]
