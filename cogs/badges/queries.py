"""What members have earned in a server."""

from collections import Counter
from collections.abc import Set
from functools import partial

from sqlalchemy import ColumnElement, delete, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.engine.computer import Level
from bot.engine.modes import Mode
from bot.storage import exclusions
from bot.storage.damage import as_text
from bot.storage.database import Database, upsert
from bot.storage.locks import hold_user
from bot.storage.schema import badges, daily_entries, moves, results, servers
from cogs.badges.badges import PLAYED, Badge, Feats, win_in
from cogs.daily.streaks import Visit, visits_in

_LATELY = 21  # Days on which they played.
_COUNTED = [*map(str, Badge), *map(win_in, Mode)]  # Not PLAYED, which is most of the rows.
_LEVEL = func.coalesce(results.c.level, Level.NORMAL)


async def levels_beaten(database: Database, guild_id: int, user_id: int) -> set[Level]:
    query = select(_LEVEL).where(_won_alone(guild_id, user_id)).distinct()
    async with database.read() as connection:
        found = set(await connection.scalars(query))
    return {level for level in Level if level in found}


async def first_win(database: Database, guild_id: int, user_id: int, level: Level) -> str | None:
    """That match's id."""
    query = select(results.c.match_id).where(_won_alone(guild_id, user_id), _LEVEL.in_([level]))
    async with database.read() as connection:
        match_id: str | None = await connection.scalar(query.order_by(results.c.id).limit(1))
    return match_id


def _won_alone(guild_id: int, user_id: int) -> ColumnElement[bool]:
    theirs = (results.c.guild_id == guild_id) & (results.c.user_id == user_id)
    return theirs & ~results.c.ranked & (results.c.outcome == "win")


async def moves_up_to(connection: AsyncConnection, match_id: str, seq: int) -> list[str]:
    log = select(as_text(moves.c.lines)).where(moves.c.match_id == match_id, moves.c.seq <= seq)
    return "\n".join(filter(None, await connection.scalars(log.order_by(moves.c.seq)))).splitlines()


async def daily_servers(connection: AsyncConnection, user_id: int, day: int) -> list[int]:
    entry = daily_entries.c
    query = select(entry.guild_id).where(entry.user_id == user_id, entry.day == day)
    return list(
        await connection.scalars(query.where(entry.guild_id.in_(select(servers.c.guild_id))))
    )


async def feats_of(connection: AsyncConnection, guild_id: int, user_id: int) -> Feats:
    theirs = (badges.c.guild_id == guild_id) & (badges.c.user_id == user_id)
    counts = select(badges.c.feat, func.count()).group_by(badges.c.feat)
    counts = counts.where(theirs, badges.c.feat.in_(_COUNTED))
    matches = Counter({row[0]: row[1] for row in await connection.execute(counts)})
    days = partial(visits_in, connection, badges, theirs & (badges.c.feat == PLAYED))
    # Whoever has very many matches has usually played a whole week of late, and one is enough.
    lately = Feats(matches, await days(_LATELY))
    enough = len(lately.days) < _LATELY or Badge.WEEK in lately.badges
    return lately if enough else Feats(matches, await days())


async def record(
    connection: AsyncConnection,
    guild_id: int,
    user_id: int,
    match_id: str,
    visit: Visit,
    feats: Set[str],
) -> None:
    await hold_user(connection, user_id)
    if await exclusions.among(connection, guild_id, [user_id]):
        return
    before = await feats_of(connection, guild_id, user_id)
    new = {*before.plus(feats, visit).badges} - {*before.badges}
    row = {"guild_id": guild_id, "user_id": user_id, "match_id": match_id, **visit._asdict()}
    rows = [row | {"feat": str(feat), "is_new": feat in new} for feat in {*feats, *new}]
    await upsert(connection, badges, *rows, keep_old=True)


async def new_in(database: Database, match_id: str) -> dict[int, list[Badge]]:
    """By user, the rarest first."""
    query = select(badges.c.user_id, badges.c.feat).where(badges.c.match_id == match_id)
    async with database.read() as connection:
        rows = {tuple(row) for row in await connection.execute(query.where(badges.c.is_new))}
    found = {user: [b for b in reversed(Badge) if (user, b) in rows] for user, _ in rows}
    return {user: theirs for user, theirs in found.items() if theirs}


async def erase(connection: AsyncConnection, user_id: int, now: float) -> list[tuple[int, str]]:
    await connection.execute(delete(badges).where(badges.c.user_id == user_id))
    return []
