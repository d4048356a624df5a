"""Running totals, so that a board reads one row for each member and not every result.

They are only a copy. A member's row for a board is counted when that board is first read, and each
new result is added to it. Whatever else changes results does so inside `rewriting`.
"""

import secrets
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Row,
    Select,
    and_,
    bindparam,
    case,
    delete,
    exists,
    func,
    or_,
    select,
    true,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.damage import LARGEST_ID, LATEST_TIME
from bot.storage.database import Database, upsert
from bot.storage.exclusions import not_excluded
from bot.storage.locks import locking
from bot.storage.schema import careers, members, notes, results, totals
from bot.storage.transactions import transaction

MATCHES, RATED, DAILY = "matches", "rated", "daily"
EARLIER = "earlier"  # As MATCHES, but up to a time that has passed. Only the latest is kept.
# A note that changes with each `rewriting`, so that a career that was read before it is not saved.
EDITION = "careers-edition"

_KEY = ("scope", "since", "until")
_SUMS = ("played", "win", "loss", "draw", "wars", "points")
_FIGURES = (*_SUMS, "pot", "streak", "run", "cards")
_AT_ONCE = 200  # Members.
_READINGS = 5  # Whoever gets a result while they are being counted is counted again.
_KEPT_FOR = 62 * 86_400  # So that last month's board outlives this week's being counted.
_LARGEST = 2**30  # A figure beyond this reads as uncounted.
_MARKS = range(-2 * _LARGEST, -3 * _LARGEST // 2)

# Given some members' ids, a query for a `user_id` and any of the figures.
Count = Callable[[Sequence[int]], Select[*tuple[Any, ...]]]


class Scope(NamedTuple):
    """What a board counts."""

    kind: str
    since: float = 0
    until: float = LATEST_TIME
    mode: str | None = None
    variant: str | None = None

    @property
    def key(self) -> dict[str, Any]:
        name = f"{self.kind}.{self.mode or ''}.{self.variant or ''}"
        return {"scope": name, "since": self.since, "until": self.until}


def of_members(guild_id: int, scope: Scope, *figures: str) -> Select[*tuple[Any, ...]]:
    """Everyone's id, `played` and these figures. They are null if uncounted, or damaged."""
    return _figures(guild_id, scope, figures).where(not_excluded(guild_id, members.c.user_id))


def of_member(guild_id: int, user_id: int, scope: Scope, *figures: str) -> Select[*tuple[Any, ...]]:
    """The same of one member, even if they are kept off the boards."""
    return _figures(guild_id, scope, figures).where(members.c.user_id == user_id)


def _figures(guild_id: int, scope: Scope, figures: Sequence[str]) -> Select[*tuple[Any, ...]]:
    columns = list(totals.c["played", *figures])
    theirs = and_(
        totals.c.guild_id == guild_id,
        totals.c.user_id == members.c.user_id,
        *(totals.c[name] == value for name, value in scope.key.items()),
        *(column.between(-_LARGEST, _LARGEST) for column in columns),
    )
    query = select(members.c.user_id, *columns).outerjoin_from(members, totals, theirs)
    return query.where(members.c.guild_id == guild_id, members.c.user_id.between(0, LARGEST_ID))


async def read(
    database: Database, guild_id: int, scope: Scope, query: Select[*tuple[Any, ...]], count: Count
) -> Sequence[Row[*tuple[Any, ...]]]:
    """The rows of `query`, which narrows `of_members`, once everyone in it has been counted."""
    query = query.where(totals.c.played.is_distinct_from(0))
    for counts_left in reversed(range(_READINGS)):
        async with database.long_read() as connection:
            rows = (await connection.execute(query)).all()
        if not counts_left or not (uncounted := [row[0] for row in rows if row[1] is None]):
            break
        for start in range(0, len(uncounted), _AT_ONCE):
            await _count(database, guild_id, scope, uncounted[start : start + _AT_ONCE], count)
    return [row for row in rows if row[1] is not None]


async def _count(
    database: Database, guild_id: int, scope: Scope, user_ids: list[int], count: Count
) -> None:
    """No move waits for this, because nothing is locked while their records are read.

    Each gets a blank row, whose `played` is a random mark. A new result changes the mark and a
    rewrite deletes the row, so figures are stored only where they are still right.
    """
    board = {"place": guild_id, **{f"its_{name}": value for name, value in scope.key.items()}}
    await _add_blanks(database, guild_id, scope, board | {"users": user_ids})
    async with database.long_read() as connection:
        marks = (await connection.execute(_MARKED, board | {"users": user_ids})).all()
        if not marks:  # Another reader has counted them.
            return
        counted = await connection.execute(count([user_id for user_id, _ in marks]))
        found = {row.user_id: row._asdict() for row in counted}
    rows = [
        board
        | {"member": user_id, "mark": mark}
        | {name: found.get(user_id, {}).get(name, 0) for name in _FIGURES}
        for user_id, mark in marks
    ]
    await database.commit(lambda connection: connection.execute(_FILL, rows))


@transaction
async def _add_blanks(
    connection: AsyncConnection, guild_id: int, scope: Scope, which: dict[str, Any]
) -> None:
    blank = {"guild_id": guild_id, **scope.key, "played": secrets.choice(_MARKS)}
    if locked := list(await connection.scalars(_LOCK, which)):
        await connection.execute(_CLEAR, which | {"long_ago": scope.since - _KEPT_FOR})
        await upsert(connection, totals, *(blank | {"user_id": id} for id in locked), keep_old=True)


@asynccontextmanager
async def rewriting(
    connection: AsyncConnection, whose: ColumnElement[bool]
) -> AsyncIterator[list[int]]:
    """Around any change to these members' past results. Gives their ids.

    Their totals go, and so does every saved career in their servers, as each holds its rivals too.
    """
    they = await _discard(connection, whose)
    yield [user_id for _, user_id in they]
    they += await _discard(connection, whose)  # A newcomer may have been counted meanwhile.
    # Last, because all servers share the note, and nobody can save a career while it is locked.
    await upsert(connection, notes, {"key": EDITION, "value": secrets.token_hex(8)})
    servers = {guild_id for guild_id, _ in they}
    await connection.execute(delete(careers).where(careers.c.guild_id.in_(servers)))


async def _discard(
    connection: AsyncConnection, whose: ColumnElement[bool], *which: ColumnElement[bool]
) -> list[tuple[int, int]]:
    """Returns these members. They stay locked, so no count of theirs misses a change."""
    they = select(members.c.guild_id, members.c.user_id).where(whose)
    locked = await connection.execute(locking(they))
    rows = [{"place": guild_id, "member": user_id} for guild_id, user_id in locked]
    if rows:
        await connection.execute(delete(totals).where(_THEIRS, *which), rows)
    return [(row["place"], row["member"]) for row in rows]


async def discard_daily(connection: AsyncConnection, user_id: int) -> None:
    await _discard(
        connection, members.c.user_id == user_id, totals.c.scope == Scope(DAILY).key["scope"]
    )


async def start(connection: AsyncConnection, guild_id: int, newcomers: Sequence[int]) -> None:
    """Zeros on each board that another member is counted for, which saves counting them."""
    boards = await connection.execute(_BOARDS, {"place": guild_id})
    zeros = [
        {"guild_id": guild_id, **board._asdict(), **dict.fromkeys(_FIGURES, 0)} for board in boards
    ]
    for user_id in newcomers if zeros else ():
        # Only someone whose row was lost to damage has results already.
        if not await connection.scalar(_HAS_RESULTS, {"place": guild_id, "member": user_id}):
            await upsert(
                connection, totals, *(row | {"user_id": user_id} for row in zeros), keep_old=True
            )


async def add(connection: AsyncConnection, new: Sequence[Mapping[str, Any]]) -> None:
    """New rows of `results`, whose members are locked."""
    rows = [
        {
            "place": result["guild_id"],
            "member": result["user_id"],
            "name": Scope(kind, mode=mode, variant=variant).key["scope"],
            "at": result["ended_at"],
            "new_played": 1,
            "new_wars": result["wars_won"],
            "new_pot": result["biggest_pot"],
            "new_points": (result["rating_after"] or 0) - (result["rating_before"] or 0),
            **{f"new_{each}": int(result["outcome"] == each) for each in ("win", "loss", "draw")},
        }
        for result in new
        if result["ranked"] and result["user_id"] is not None
        for kind in ([MATCHES] if result["rating_after"] is None else [MATCHES, RATED])
        for mode in (None, result["mode"])
        for variant in {None, result["variant"]}
    ]
    if rows:
        await connection.execute(_ADD, rows)


def _greater(one: ColumnElement[int], other: ColumnElement[int]) -> ColumnElement[int]:
    return case((other > one, other), else_=one)


_HERE = totals.c.guild_id == bindparam("place")
_THEIRS = _HERE & (totals.c.user_id == bindparam("member"))
_BLANK = totals.c.played.between(_MARKS.start, -_LARGEST - 1)
_SOUND = and_(*(figure.between(-_LARGEST, _LARGEST) for figure in totals.c[_FIGURES]))
_DAMAGED = (_BLANK | _SOUND).is_not(true())
_THIS_BOARD = and_(*(each == bindparam(f"its_{each.name}") for each in totals.c[_KEY]))
_OUTDATED = or_(
    (totals.c.since > 0) & (totals.c.since < bindparam("long_ago")),
    totals.c.scope.startswith(EARLIER)
    & (totals.c.scope == bindparam("its_scope"))
    & (totals.c.until < bindparam("its_until")),
)
_USERS: Any = bindparam("users", expanding=True)
_OF_USERS = _HERE & totals.c.user_id.in_(_USERS)
_LOCK = locking(
    select(members.c.user_id).where(
        members.c.guild_id == bindparam("place"), members.c.user_id.in_(_USERS)
    )
)
_CLEAR = delete(totals).where(_OF_USERS, (_THIS_BOARD & _DAMAGED) | _OUTDATED)
_MARKED = select(*totals.c["user_id", "played"]).where(_OF_USERS, _THIS_BOARD, _BLANK)
_FILL = update(totals).where(_THEIRS, _THIS_BOARD, totals.c.played == bindparam("mark"))
_ANYONE = select(func.min(totals.c.user_id)).where(_HERE).correlate(None).scalar_subquery()
_BOARDS = select(*totals.c[_KEY]).where(_HERE, totals.c.user_id == _ANYONE)
_HAS_RESULTS = select(
    exists().where(
        results.c.guild_id == bindparam("place"), results.c.user_id == bindparam("member")
    )
)
_RUN = (totals.c.run + 1) * bindparam("new_win")
_ADD = (
    update(totals)
    .where(_THEIRS, totals.c.scope == bindparam("name"))
    .where(totals.c.since <= bindparam("at"), totals.c.until > bindparam("at"))
    .values({name: totals.c[name] + bindparam(f"new_{name}") for name in _SUMS})
    .values(run=_RUN, streak=_greater(totals.c.streak, _RUN))
    .values(pot=_greater(totals.c.pot, bindparam("new_pot")))
)
