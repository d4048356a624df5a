"""What bot processes leave for each other: heartbeats, login turns and the synced commands."""

from sqlalchemy import case, delete, select, update

from bot.storage.database import Database, Shards, upsert
from bot.storage.schema import matches, notes, runs


async def take_over(database: Database, run_id: str, shards: Shards, now: float) -> None:
    """Claim our shards' live matches, crediting each with the time that nobody was running it."""
    alive_at = select(runs.c.alive_at).where(runs.c.id == matches.c.run_id).scalar_subquery()
    last_seen = case((alive_at > matches.c.saved_at, alive_at), else_=matches.c.saved_at)
    unattended = case((last_seen < now, now - last_seen), else_=0.0)  # Clocks can go back.
    ours = update(matches).where(matches.c.live, shards.own(matches.c.guild_id))
    in_use = select(matches.c.run_id).where(matches.c.live)
    async with database.write() as connection:
        await connection.execute(
            ours.values(downtime=matches.c.downtime + unattended, saved_at=now, run_id=run_id)
        )
        await connection.execute(delete(runs).where(runs.c.id.not_in(in_use)))


async def add_downtime(database: Database, shards: Shards, seconds: float) -> None:
    """Credit these shards' live matches with an outage that the process lived through."""
    ours = update(matches).where(matches.c.live, shards.own(matches.c.guild_id))
    async with database.write() as connection:
        await connection.execute(ours.values(downtime=matches.c.downtime + seconds))


async def beat(database: Database, run_id: str, now: float) -> None:
    async with database.write() as connection:
        await upsert(connection, runs, {"id": run_id, "alive_at": now})


async def login_turn(database: Database, now: float, gap: float) -> float:
    """When this process may log in to the gateway: `gap` after the last login of any process."""
    async with database.write() as connection:
        await upsert(connection, notes, {"key": "last_login", "value": "0"}, keep_old=True)
        query = select(notes.c.value).where(notes.c.key == "last_login").with_for_update()
        turn = max(now, float((await connection.execute(query)).scalar_one()) + gap)
        await upsert(connection, notes, {"key": "last_login", "value": str(turn)})
    return turn


async def note(database: Database, key: str) -> str | None:
    async with database.read() as connection:
        value: str | None = await connection.scalar(select(notes.c.value).where(notes.c.key == key))
    return value


async def save_note(database: Database, key: str, value: str) -> None:
    async with database.write() as connection:
        await upsert(connection, notes, {"key": key, "value": value})
