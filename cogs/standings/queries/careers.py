"""Reading a member's career without reading all of their results.

A career that has grown is saved, and the next reader adds only the results after it. Recording a
result locks its member's row, so each member's results are committed in the order of their ids.
`bot.storage.totals.rewriting` discards the careers that a change to past results outdates.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from typing import Any

import msgspec
from sqlalchemy import Row, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.engine.computer import Level
from bot.engine.modes import Mode
from bot.storage import servers
from bot.storage.damage import LARGEST_ID, LATEST_TIME, as_text, within
from bot.storage.database import Database, upsert
from bot.storage.errors import Unavailable
from bot.storage.schema import careers, notes, results
from bot.storage.totals import EDITION
from bot.storage.transactions import transaction
from cogs.standings.career import Career, Played
from cogs.standings.queries.results import DECISIVE, REMOVED, UNPLACED, Outcome

SAVED_AFTER = 16  # New results.
_AT_ONCE = 500  # Results, so that a long career does not hold up other clicks while it is read.
_MOST = 1_000_000  # Of any figure in one result.
_LEVELS = set(Level)
_DECIDING = {*DECISIVE, REMOVED}

THEIR_RESULTS = (
    (results.c.guild_id == bindparam("guild"))
    & (results.c.user_id == bindparam("user"))
    & results.c.mode.in_(list(Mode))
    & results.c.outcome.in_(list(Outcome))
    # Given a plain range, SQLite would read the whole server's results by their times.
    & within(results.c.ended_at, 0, LATEST_TIME).is_not(None)
)
_edition = select(as_text(notes.c.value)).where(notes.c.key == EDITION)
_SAVED = select(
    select(as_text(careers.c.totals))
    .where(careers.c.guild_id == bindparam("guild"), careers.c.user_id == bindparam("user"))
    .scalar_subquery(),
    func.coalesce(_edition.scalar_subquery(), ""),
)
_own = (
    select(
        *results.c["id", "mode", "outcome", "ranked", "level"],
        within(results.c.place, 0, _MOST),
        *(within(each, -_MOST, _MOST) for each in results.c["rating_before", "rating_after"]),
        results.c.match_id,
    )
    .where(THEIR_RESULTS, results.c.id > bindparam("after"))
    .order_by(results.c.id)
    .limit(_AT_ONCE)
    .subquery()
)
# A row for each other person at each of those tables, or one with nulls if there was none.
_other = (results.c.match_id == _own.c.match_id) & (results.c.user_id != bindparam("user"))
_LATER = (
    select(*list(_own.c)[:-1], within(results.c.user_id, 0, LARGEST_ID))
    .add_columns(within(results.c.place, 0, _MOST), results.c.outcome)
    .select_from(_own.outerjoin(results, _other))
    .order_by(_own.c.id)
)


async def career(database: Database, guild_id: int, user_id: int) -> Career:
    who, added = {"guild": guild_id, "user": user_id}, 0
    async with database.read() as connection:
        saved, edition = (await connection.execute(_SAVED, who)).one()
        found = Career()
        with suppress(msgspec.DecodeError):  # There is none, or it is damaged.
            found = msgspec.json.decode(saved or "", type=Career)
        while True:
            rows = await connection.execute(_LATER, who | {"after": found.last_id})
            found.add(later := list(_played(rows.all())))
            added += len(later)
            if len(later) < _AT_ONCE:
                break
    if added >= SAVED_AFTER:
        with suppress(Unavailable):  # The next reader adds them up again.
            await _save(database, guild_id, user_id, found, edition)
    return found


@transaction
async def _save(
    connection: AsyncConnection, guild_id: int, user_id: int, career: Career, edition: str
) -> None:
    row = {"guild_id": guild_id, "user_id": user_id, "totals": msgspec.json.encode(career).decode()}
    await upsert(connection, notes, {"key": EDITION, "value": ""}, keep_old=True)
    if await connection.scalar(_edition.with_for_update(read=True)) == edition:
        await servers.ensure(connection, guild_id)
        await upsert(connection, careers, row)


def _played(rows: Sequence[Row[*tuple[Any, ...]]]) -> Iterator[Played]:
    """Places count between people only in a match that one of them won or drew."""
    for own, table in groupby(rows, itemgetter(slice(-3))):
        id, mode, outcome, ranked, level, place, before, after = own
        others = [row[-3:] for row in table]
        decided = outcome in _DECIDING or any(theirs in _DECIDING for _, _, theirs in others)
        lead = {
            rival: theirs - place
            for rival, theirs, _ in others
            if decided and rival is not None and not {place, theirs} & {None, UNPLACED}
        }
        yield Played(
            id,
            Mode(mode),
            Outcome(outcome),
            ranked,
            Level(level) if level in _LEVELS else Level.NORMAL,
            None if before is None or after is None else after - before,
            lead,
        )
