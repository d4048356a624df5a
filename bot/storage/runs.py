"""What bot processes leave for each other: heartbeats, login turns and the synced commands."""

import time
from contextlib import suppress

from sqlalchemy import and_, case, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.damage import LATEST_TIME, within
from bot.storage.database import Database, Shards, upsert
from bot.storage.schema import matches, notes, runs
from bot.storage.transactions import long_transaction, transaction

# Only these have clocks, and so a process that runs them.
AWAKE = and_(matches.c.live, matches.c.channel_id.is_not(None), matches.c.rests_until.is_(None))
_LAST_LOGIN = "last_login"
_DOWNTIME = func.coalesce(within(matches.c.downtime, -LATEST_TIME, LATEST_TIME), 0)


@long_transaction
async def take_over(connection: AsyncConnection, run_id: str, shards: Shards, now: float) -> None:
    """Claim our shards' live matches, crediting each with the time that nobody was running it."""
    heartbeat = within(runs.c.alive_at, 0, LATEST_TIME)
    alive_at = select(heartbeat).where(runs.c.id == matches.c.run_id).scalar_subquery()
    saved_at = func.coalesce(within(matches.c.saved_at, 0, LATEST_TIME), now)
    last_seen = case((alive_at > saved_at, alive_at), else_=saved_at)
    unattended = now - last_seen  # Negative if the clock went back, which moves deadlines with it.
    ours = update(matches).where(AWAKE, shards.own(matches.c.guild_id))
    in_use = select(matches.c.run_id).where(AWAKE)
    await connection.execute(
        ours.values(downtime=_DOWNTIME + unattended, saved_at=now, run_id=run_id)
    )
    await connection.execute(delete(runs).where(runs.c.id.not_in(in_use)))


async def add_downtime(database: Database, shards: Shards, seconds: float) -> None:
    """Credit these shards' live matches with an outage that the process lived through."""
    ours = update(matches).where(AWAKE, shards.own(matches.c.guild_id))
    await database.change(ours.values(downtime=_DOWNTIME + seconds), long=True)


@transaction
async def beat(connection: AsyncConnection, run_id: str, now: float) -> None:
    await upsert(connection, runs, {"id": run_id, "alive_at": now})


@transaction
async def take_login_turn(connection: AsyncConnection, gap: float) -> float:
    """Take the turn to log in to the gateway and return 0, or return how long to wait and retry.

    Nothing is booked ahead, so neither a wrong clock nor a killed process can hold up the rest.
    """
    await upsert(connection, notes, {"key": _LAST_LOGIN, "value": "0"}, keep_old=True)
    query = select(notes.c.value).where(notes.c.key == _LAST_LOGIN).with_for_update()
    last, now = await connection.scalar(query), await _shared_time(connection)
    with suppress(ValueError):  # A note that is not a number holds nobody up.
        if abs(since := now - float(last or 0)) < gap:
            return gap - since
    await upsert(connection, notes, {"key": _LAST_LOGIN, "value": str(now)})
    return 0


@transaction
async def note_login(connection: AsyncConnection) -> None:
    """Count the gap from now, because connecting may have taken a while since the turn."""
    now = await _shared_time(connection)
    await upsert(connection, notes, {"key": _LAST_LOGIN, "value": str(now)})


async def _shared_time(connection: AsyncConnection) -> float:
    """Processes on several hosts have only the server's clock in common."""
    if connection.dialect.name == "sqlite":
        return time.time()
    now = await connection.execute(select(func.extract("epoch", func.clock_timestamp())))
    return float(now.scalar_one())


async def note(database: Database, key: str) -> str | None:
    async with database.read() as connection:
        value: str | None = await connection.scalar(select(notes.c.value).where(notes.c.key == key))
    return value


@transaction
async def save_note(connection: AsyncConnection, key: str, value: str) -> None:
    await upsert(connection, notes, {"key": key, "value": value})
