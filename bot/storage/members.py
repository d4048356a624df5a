"""The members in a server's standings: their names and ratings."""

from collections.abc import Collection, Mapping

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import totals
from bot.storage.damage import LARGEST_ID, as_text, within
from bot.storage.database import Database, upsert
from bot.storage.exclusions import recognise
from bot.storage.locks import hold_user, locking
from bot.storage.schema import members

Member = tuple[int, int]  # A server's id and a user's.

# A damaged rating reads as none, so its owner starts afresh.
MU, SIGMA = within(members.c.mu, -1e4, 1e4), within(members.c.sigma, 1e-3, 1e2)
_NAME = as_text(members.c.name)


async def rename(database: Database, names: Mapping[Member, str]) -> None:
    """Writes only what differs, and adds nobody: a member who was forgotten stays so."""
    query = select(members.c.guild_id, members.c.user_id, _NAME)
    query = query.where(members.c.user_id.in_({user_id for _, user_id in names}))
    async with database.read() as connection:
        stored = (await connection.execute(query)).all()
    for guild_id, user_id, old in stored:
        if (new := names.get((guild_id, user_id), old)) != old:
            theirs = (members.c.guild_id == guild_id) & (members.c.user_id == user_id)
            await database.change(update(members).where(theirs).values(name=new))


async def with_namesakes(
    database: Database, guild_id: int, names: Mapping[int, str]
) -> dict[int, str]:
    """These users and every member who shares a name with one, always in the same order."""
    query = select(members.c.user_id, _NAME).where(
        members.c.guild_id == guild_id,
        members.c.user_id.between(0, LARGEST_ID),
        _NAME.in_(set(names.values())),
    )
    async with database.long_read() as connection:
        namesakes = (await connection.execute(query)).all()
    return dict(sorted(({row[0]: row[1] for row in namesakes} | dict(names)).items()))


async def enrol(connection: AsyncConnection, guild_id: int, names: Mapping[int, str]) -> None:
    """Add those who are new. A stored name may be newer than the one given."""
    for user_id in sorted(names):
        await hold_user(connection, user_id)
    # Locked first, or a reset could delete one who was found to be there already.
    they = select(members.c.user_id).filter_by(guild_id=guild_id)
    known = set(await connection.scalars(locking(they.where(members.c.user_id.in_(names)))))
    await recognise(connection, guild_id, names)
    new = sorted(names.keys() - known)
    if rows := [{"guild_id": guild_id, "user_id": user, "name": names[user]} for user in new]:
        await upsert(connection, members, *rows, keep_old=True)
        await totals.start(connection, guild_id, new)


async def ratings(database: Database, guild_id: int, user_ids: Collection[int]) -> dict[int, float]:
    """The skill of each who has one."""
    query = select(members.c.user_id, MU).where(members.c.guild_id == guild_id, MU.is_not(None))
    async with database.read() as connection:
        rows = await connection.execute(query.where(members.c.user_id.in_(user_ids)))
    return {row[0]: row[1] for row in rows}
