"""What a summary says of the boards: who climbed, and whose rating is provisional."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from sqlalchemy import ColumnElement, FromClause, and_, bindparam, exists, func, select

from bot.matches.scorecard import ESTABLISHED_AFTER, is_provisional
from bot.runtime.calendar import Calendar
from bot.storage import schema, totals
from bot.storage.database import Database
from bot.storage.exclusions import not_excluded
from bot.storage.schema import members, results
from bot.storage.totals import MATCHES, Scope
from cogs.standings.queries.leaderboard import IS_RATED, Query, counted
from cogs.standings.queries.results import Outcome


def _climb_query() -> Query:
    """Every summary runs it, so it is built once and only counts entries of indexes."""
    guild_id: Any = bindparam("guild")
    own, other, later = schema.totals.alias(), schema.totals.alias(), results.alias().c

    def on_board(table: FromClause) -> list[ColumnElement[bool]]:
        key = [table.c[name] == value for name, value in Scope(MATCHES).key.items()]
        return [*key, table.c.win.is_not(None)]  # A blank row has yet to be counted.

    def how_many(table: FromClause, *which: ColumnElement[bool]) -> ColumnElement[int]:
        here = table.c.guild_id == guild_id, not_excluded(guild_id, table.c.user_id)
        return select(func.count()).where(*here, *which).scalar_subquery()

    def theirs(columns: Any) -> ColumnElement[bool]:
        return and_(columns.guild_id == guild_id, columns.user_id == results.c.user_id)

    query = select(
        results.c.user_id,
        (how_many(members) - how_many(other, *on_board(other))).label("uncounted"),
        how_many(other, *on_board(other), other.c.win > own.c.win).label("ahead"),
        how_many(other, *on_board(other), other.c.win == own.c.win).label("level"),
    )
    return query.outerjoin_from(results, own, and_(theirs(own.c), *on_board(own))).where(
        results.c.match_id == bindparam("match"),
        results.c.ranked & (results.c.outcome == Outcome.WIN),
        not_excluded(guild_id, results.c.user_id),
        ~exists().where(theirs(later), later.id > results.c.id, later.ranked),
    )


_CLIMB = _climb_query()


async def climb(database: Database, guild_id: int, match_id: str) -> tuple[int, int] | None:
    """The winner's id and new rank in wins, if this is their latest match and raised it."""
    scope = Scope(MATCHES)
    async with database.read() as connection:
        won = (await connection.execute(_CLIMB, {"guild": guild_id, "match": match_id})).first()
    if won and won.uncounted:
        query = totals.of_members(guild_id, scope, "win").where(schema.totals.c.played.is_(None))
        await totals.read(
            database, guild_id, scope, query, partial(counted, guild_id, scope, Calendar())
        )
        async with database.read() as connection:
            won = (await connection.execute(_CLIMB, {"guild": guild_id, "match": match_id})).first()
    # Only those who are now level with them were ahead before.
    return (won.user_id, won.ahead + 1) if won and won.level > 1 else None


async def provisional(database: Database, guild_id: int, user_ids: Iterable[int]) -> set[int]:
    """Those of these members whose ratings are."""
    theirs = select(results.c.id).where(results.c.guild_id == guild_id, IS_RATED)
    found = set()
    async with database.read() as connection:
        for user_id in user_ids:
            first = theirs.where(results.c.user_id == user_id).limit(ESTABLISHED_AFTER)
            if is_provisional(len((await connection.execute(first)).all())):
                found.add(user_id)
    return found
