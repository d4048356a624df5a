"""Finding a server's latest matches by who played in them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, exists, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.engine.computer import Level
from bot.engine.rules import MAX_SEATS
from bot.storage.damage import LATEST_TIME, as_text, within
from bot.storage.schema import members, results
from cogs.standings.queries.results import Outcome

_LAST_ID = "Z" * 10


class Recent(NamedTuple):
    id: str
    ended_at: float
    level: Level
    players: list[int | None]  # Best place first. None is the computer.
    won: bool  # Whether the first of them has a win for it.


async def names_in(connection: AsyncConnection, guild_id: int) -> dict[int, str]:
    query = select(members.c.user_id, as_text(members.c.name))
    rows = await connection.execute(query.where(members.c.guild_id == guild_id))
    return dict(rows.all())


def id_begins(start: str) -> ColumnElement[bool]:
    """As a range, which both databases find by their index."""
    return results.c.match_id.between(start, start + _LAST_ID)


def played_by(groups: Sequence[Collection[int]]) -> list[ColumnElement[bool]]:
    """Someone from each group had a seat."""
    ordered, other = sorted(groups, key=len), results.alias()
    beside = exists().where(other.c.match_id == results.c.match_id)
    return [results.c.user_id.in_(group) for group in ordered[:1]] + [
        beside.where(other.c.user_id.in_(group)) for group in ordered[1:]
    ]


async def latest(
    connection: AsyncConnection, guild_id: int, which: Sequence[ColumnElement[bool]], most: int
) -> list[Recent]:
    """Of those in which any seat counts, newest first."""
    row, counted = results.c, results.alias()
    counts = exists().where(
        counted.c.match_id == row.match_id, counted.c.outcome.in_(list(Outcome))
    )
    # A void seat with a place is the winner of a match that was too short.
    seated = row.outcome.in_(list(Outcome)) | (row.place > 0)
    newest = select(row.id).where(row.guild_id == guild_id, seated, *which)
    indexed_by = row.id if which else row.ended_at  # A member's results, or else a server's.
    newest = newest.order_by(indexed_by.desc()).limit(most * MAX_SEATS).correlate(None)
    their_matches = select(row.match_id).where(row.id.in_(newest), counts).correlate(None)
    seat = row["level", "user_id", "outcome"]
    query = select(as_text(row.match_id), within(row.ended_at, 0, LATEST_TIME), *seat)
    query = query.where(row.match_id.in_(their_matches))
    query = query.order_by(row.ended_at.desc(), row.match_id, row.place == 0, row.place, row.seat)
    found: dict[str, Recent] = {}
    for id, ended_at, level, user_id, outcome, *_ in await connection.execute(query):
        known = Level(level) if level in list(Level) else Level.NORMAL
        match = Recent(id, ended_at or 0, known, [], outcome == Outcome.WIN)
        found.setdefault(id, match).players.append(user_id)
    return list(found.values())[:most]
