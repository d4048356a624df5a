"""Where each server's months are announced, how far that has got, and who holds its role."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import delete, exists, select, true
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import servers
from bot.storage.damage import LARGEST_ID, as_text, within
from bot.storage.database import Database, Shards, upsert
from bot.storage.exclusions import not_excluded
from bot.storage.locks import hold_user
from bot.storage.schedule import Schedule
from bot.storage.schema import champions, members, results, seasons
from bot.storage.transactions import transaction
from cogs.standings.queries.results import FORGOTTEN

ROLE = "role"  # The subject of a request to forget a champion.
SCHEDULE = Schedule(seasons.c.month, 2000 * 12, 2200 * 12)


class Arrangement(NamedTuple):
    guild_id: int
    channel_id: int
    role_id: int | None
    month: int  # The first that is still to be announced.


class Holder(NamedTuple):
    guild_id: int
    user_id: int
    role_id: int


class Seat(NamedTuple):
    """One person's result in one match."""

    match_id: str
    user_id: int
    name: str
    ended_at: float
    ranked: bool  # Not while they are excluded, though they are still someone's opponent.
    outcome: str


_ARRANGEMENTS = select(
    seasons.c.guild_id,
    seasons.c.channel_id,
    within(seasons.c.role_id, 1, LARGEST_ID),
    seasons.c.month,
).where(SCHEDULE.sound)


async def arrangement(database: Database, guild_id: int) -> Arrangement | None:
    async with database.read() as connection:
        rows = await connection.execute(_ARRANGEMENTS.where(seasons.c.guild_id == guild_id))
    return next((Arrangement(*row) for row in rows), None)


async def overdue(
    database: Database, shards: Shards, month: int
) -> list[tuple[Arrangement, str | None]]:
    """Those that have a month before this one to announce, each with its server's settings."""
    query = _ARRANGEMENTS.add_columns(servers.settings_of(seasons.c.guild_id))
    query = query.where(seasons.c.month < month, shards.own(seasons.c.guild_id))
    async with database.long_read() as connection:
        return [(Arrangement(*row), text) for *row, text in await connection.execute(query)]


async def holders(database: Database, guild_id: int | None, user_id: int | None) -> list[Holder]:
    """None is any server, or any user."""
    query = select(champions).where(*(id.between(1, LARGEST_ID) for id in champions.c))
    if guild_id is not None:
        query = query.where(champions.c.guild_id == guild_id)
    if user_id is not None:
        query = query.where(champions.c.user_id == user_id)
    async with database.read() as connection:
        return [Holder(*row) for row in await connection.execute(query)]


@transaction
async def note_holders(connection: AsyncConnection, wanted: Collection[Holder]) -> list[Holder]:
    """Returns those who still count. Anyone else was just forgotten, removed or excluded."""
    noted = []
    for holder in wanted:
        await hold_user(connection, holder.user_id)
        theirs = (members.c.guild_id == holder.guild_id) & (members.c.user_id == holder.user_id)
        theirs &= not_excluded(holder.guild_id, members.c.user_id)
        if await connection.scalar(select(exists().where(theirs))):
            await upsert(connection, champions, holder._asdict(), keep_old=True)
            noted.append(holder)
    return noted


async def drop_holder(database: Database, holder: Holder) -> None:
    this = [champions.c[name] == value for name, value in holder._asdict().items()]
    await database.change(delete(champions).where(*this))


async def seats(database: Database, guild_id: int, since: float, until: float) -> list[Seat]:
    """Void ones too, which still say who was at the table. Oldest first."""
    member = (members.c.guild_id == guild_id) & (members.c.user_id == results.c.user_id)
    query = select(
        as_text(results.c.match_id),
        results.c.user_id,
        as_text(select(members.c.name).where(member).scalar_subquery()),
        results.c.ended_at,
        (results.c.ranked == true()) & not_excluded(guild_id, results.c.user_id),
        as_text(results.c.outcome),
    ).where(
        results.c.guild_id == guild_id,
        results.c.user_id.between(FORGOTTEN, LARGEST_ID),
        results.c.ended_at >= since,
        results.c.ended_at < until,
    )
    async with database.long_read() as connection:
        return [Seat(*row) for row in await connection.execute(query.order_by(results.c.id))]


async def erase(connection: AsyncConnection, user_id: int, now: float) -> list[tuple[int, str]]:
    """A holder's row stays until the bot has taken their role."""
    crowned = select(champions.c.guild_id).where(champions.c.user_id == user_id)
    return [(guild_id, ROLE) for guild_id in await connection.scalars(crowned)]
