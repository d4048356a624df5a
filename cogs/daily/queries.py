"""Each day's deal, and the attempts at it."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Select, Table, delete, exists, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.matches.settings import parse_settings
from bot.runtime.calendar import DAY, ended_everywhere
from bot.storage import exclusions, schema, servers, totals
from bot.storage.damage import as_text
from bot.storage.database import Database, unindexed, upsert
from bot.storage.errors import Overtaken
from bot.storage.locks import hold_user
from bot.storage.members import enrol
from bot.storage.schema import daily_attempts, daily_deals, daily_entries, daily_spent, members
from bot.storage.transactions import long_transaction, transaction
from cogs.contests.attempts import delete_matches, spent_token
from cogs.daily.streaks import Visit

_OPEN_AT_ONCE = 3  # Dates. The world's time zones span 26 hours.


class Attempt(NamedTuple):
    user_id: int
    day: int
    match_id: str | None  # None once it has been pruned.
    score: int | None


async def seed_of(database: Database, day: int) -> str | None:
    async with database.read() as connection:
        seed: str | None = await connection.scalar(_seed(day))
    return seed


@transaction
async def deal(connection: AsyncConnection, day: int, fresh_seed: str) -> str:
    """The first to ask for a day fixes its seed, whichever process they ask."""
    await upsert(connection, daily_deals, {"day": day, "seed": fresh_seed}, keep_old=True)
    return (await connection.execute(_seed(day))).scalar_one()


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
    visit: Visit, user_id: int, seed: str, match_id: str, connection: AsyncConnection
) -> None:
    """Raises Overtaken if they have, or have had, an attempt."""
    await hold_user(connection, user_id)
    row = {**visit._asdict(), "user_id": user_id, "match_id": match_id}
    await upsert(connection, daily_attempts, row, keep_old=True)
    ours = exists().where(daily_attempts.c.match_id == match_id)
    if not await connection.scalar(select(ours & ~_spent(visit.day, spent_token(seed, user_id)))):
        raise Overtaken


async def finish(
    match_id: str, cards: int, skill: int | None, now: float, connection: AsyncConnection
) -> None:
    """It is late in each server where its day is over, and is taken off where they are excluded."""
    attempt, entry, server = daily_attempts.c, daily_entries.c, schema.servers.c
    this = update(daily_attempts).where(attempt.match_id == match_id)
    await connection.execute(this.values(score=cards, skill=skill))
    for user_id in await connection.scalars(
        select(attempt.user_id).where(attempt.match_id == match_id)
    ):
        await totals.discard_daily(connection, user_id)
    opened_in = select(entry.guild_id, entry.day, entry.user_id, as_text(server.settings)).where(
        attempt.match_id == match_id,
        (entry.user_id == attempt.user_id) & (entry.day == attempt.day),
        server.guild_id == entry.guild_id,
    )
    for guild_id, day, user_id, settings in (await connection.execute(opened_in)).all():
        if await exclusions.among(connection, guild_id, [user_id]):
            await remove_entries(connection, _entry(guild_id, day, user_id))
        elif day < parse_settings(settings).settings.calendar.day_of(now):
            late = update(daily_entries).where(_entry(guild_id, day, user_id))
            await connection.execute(late.values(late=True))


async def latest_name(database: Database, user_id: int) -> str:
    """In the server where they last opened a deal or, if that entry has been taken off, in any."""
    entered = (unindexed(daily_entries.c.guild_id) == members.c.guild_id) & (
        daily_entries.c.user_id == user_id
    )
    query = select(as_text(members.c.name)).outerjoin(daily_entries, entered)
    query = query.where(members.c.user_id == user_id)
    async with database.read() as connection:
        return (
            await connection.scalar(
                query.order_by(daily_entries.c.day.desc().nulls_last()).limit(1)
            )
            or ""
        )


@transaction
async def enter(
    connection: AsyncConnection, guild_id: int, day: int, user_id: int, name: str
) -> None:
    """Put their attempt on this server's board, unless it has been forgotten or taken off."""
    row = {"guild_id": guild_id, "day": day, "user_id": user_id, "shared": False}
    await hold_user(connection, user_id)
    token = spent_token(await connection.scalar(_seed(day)) or "", user_id, guild_id)
    gone: ColumnElement[bool] = ~exists().where(_theirs(daily_attempts, day, user_id))
    if await exclusions.among(connection, guild_id, [user_id]):  # `finish` sees to the rest.
        gone |= exists().where(
            _theirs(daily_attempts, day, user_id), daily_attempts.c.score.is_not(None)
        )
    if await connection.scalar(select(gone | _spent(day, token))):
        return
    await servers.ensure(connection, guild_id)
    await enrol(connection, guild_id, {user_id: name})
    await upsert(connection, daily_entries, row, keep_old=True)
    await totals.discard_daily(connection, user_id)


async def is_late(database: Database, guild_id: int, day: int, user_id: int) -> bool | None:
    """None if it was not opened in this server on its day, or has been taken off."""
    query = select(daily_entries.c.late).where(_entry(guild_id, day, user_id))
    async with database.read() as connection:
        late: bool | None = await connection.scalar(query)
    return late


async def remove_entries(connection: AsyncConnection, which: ColumnElement[bool]) -> None:
    """Those of deals that may be open are barred too, or opening one would bring them back.

    An attempt that is still going has no score to take off, and counts when it ends.
    """
    entry, attempt = daily_entries.c, daily_attempts.c
    latest = select(func.max(daily_deals.c.day)).correlate(None).scalar_subquery()
    may_be_open = entry.day > latest - _OPEN_AT_ONCE
    same = (attempt.user_id == entry.user_id) & (attempt.day == entry.day)
    which &= ~(may_be_open & exists().where(same, attempt.score.is_(None)))
    seeds = select(entry.day, as_text(daily_deals.c.seed), entry.user_id, entry.guild_id)
    barred = seeds.where(which, entry.day == daily_deals.c.day, may_be_open)
    for day, seed, *ids in (await connection.execute(barred)).all():
        row = {"day": day, "token": spent_token(seed, *ids)}
        await upsert(connection, daily_spent, row, keep_old=True)
    await connection.execute(delete(daily_entries).where(which))


async def mark_shared(
    database: Database, guild_id: int, day: int, user_id: int, shared: bool = True
) -> bool:
    """False if that changed nothing."""
    entry = _entry(guild_id, day, user_id)
    statement = update(daily_entries).where(entry, daily_entries.c.shared != shared)
    return bool(await database.change(statement.values({"shared": shared})))


async def erase(connection: AsyncConnection, user_id: int, now: float) -> list[tuple[int, str]]:
    theirs = daily_attempts.c.user_id == user_id
    open_deals = select(daily_deals.c.day, as_text(daily_deals.c.seed)).where(
        theirs, daily_attempts.c.day == daily_deals.c.day, daily_deals.c.day >= _oldest_open(now)
    )
    for day, seed in (await connection.execute(open_deals)).all():
        row = {"day": day, "token": spent_token(seed, user_id)}
        await upsert(connection, daily_spent, row, keep_old=True)
    await delete_matches(connection, _matches_of(theirs))
    await connection.execute(delete(daily_attempts).where(theirs))
    await connection.execute(delete(daily_entries).where(daily_entries.c.user_id == user_id))
    return []


@long_transaction
async def prune(connection: AsyncConnection, now: float, keep_days: int) -> None:
    """Scores stay. Yesterday's attempts can always be finished."""
    today = _oldest_open(now)
    old = today - max(keep_days, 1)
    attempts = daily_attempts.c.day < old
    await connection.execute(delete(daily_spent).where(daily_spent.c.day < today))
    await connection.execute(delete(daily_deals).where(daily_deals.c.day < old))
    await delete_matches(connection, _matches_of(attempts))
    await connection.execute(
        delete(daily_attempts).where(attempts, daily_attempts.c.score.is_(None))
    )
    await connection.execute(
        update(daily_attempts).where(attempts, daily_attempts.c.match_id.is_not(None)),
        {"match_id": None},
    )


def _matches_of(attempts: ColumnElement[bool]) -> Select[str]:
    return select(daily_attempts.c.match_id).where(attempts)


def _oldest_open(now: float) -> int:
    """The first day that has not ended everywhere."""
    return int((now - ended_everywhere(-1)) // DAY)


def _seed(day: int) -> Select[str]:
    return select(as_text(daily_deals.c.seed)).where(daily_deals.c.day == day)


def _entry(guild_id: int, day: int, user_id: int) -> ColumnElement[bool]:
    return _theirs(daily_entries, day, user_id) & (daily_entries.c.guild_id == guild_id)


def _theirs(table: Table, day: int, user_id: int) -> ColumnElement[bool]:
    return (table.c.day == day) & (table.c.user_id == user_id)


def _spent(day: int, token: str) -> ColumnElement[bool]:
    return exists().where(daily_spent.c.day == day, daily_spent.c.token == token)
