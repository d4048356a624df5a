"""Emptying a server's standings, but for who sat where in the matches that offer a rematch."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, delete, exists, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database import Database
from bot.storage.schema import matches, members, results

_VOID = "void"  # Not an Outcome, so nothing counts it.
_ONLY_A_SEAT = {"outcome": _VOID, "ranked": False, "place": 0, "wars_won": 0, "biggest_pot": 0}


async def reset_leaderboard(database: Database, guild_id: int) -> None:
    ours, here = members.c.guild_id == guild_id, results.c.guild_id == guild_id
    unpruned = exists().where(matches.c.id == results.c.match_id, matches.c.snapshot.is_not(None))
    async with database.long_write() as connection:
        await connection.execute(update(members).where(ours).values(mu=None, sigma=None))
        await connection.execute(delete(results).where(here, ~unpruned))
        await connection.execute(
            update(results)
            .where(here)
            .values(rating_before=None, rating_after=None, **_ONLY_A_SEAT)
        )
        await connection.execute(delete(members).where(ours, ~_has_results()))


async def drop_void_results(connection: AsyncConnection, match_ids: Collection[str]) -> None:
    """Finish a reset's work on matches that are being pruned."""
    void = results.c.match_id.in_(match_ids) & (results.c.outcome == _VOID)
    seated = (await connection.execute(select(*results.c["guild_id", "user_id"]).where(void))).all()
    if not seated:
        return
    they = tuple_(members.c.guild_id, members.c.user_id).in_([tuple(row) for row in seated])
    # Locked first, so that a result being recorded for one of them is seen below.
    await connection.execute(select(members.c.user_id).where(they).with_for_update())
    await connection.execute(delete(results).where(void))
    await connection.execute(delete(members).where(they, ~_has_results()))


def _has_results() -> ColumnElement[bool]:
    return exists().where(
        results.c.guild_id == members.c.guild_id, results.c.user_id == members.c.user_id
    )
