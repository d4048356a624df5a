"""A row of `matches` as it is loaded, and whether it agrees with its own snapshot."""

from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError
from sqlalchemy import Row, Text, cast, exists, func, select, true

from bot.storage.damage import within
from bot.storage.schema import matches, moves, results

_LONGEST_DOWNTIME = 10 * 365 * 86_400
_MOST_SAVES = 2**31 - 1


class SavedMatch(NamedTuple):
    id: str
    guild_id: int | None
    live: bool
    snapshot: str | None
    downtime: float


class _Heading(BaseModel):
    """The part of a snapshot that its row repeats."""

    id: str
    venue: list[int | None] | None  # The server, the channel, and a thread's parent.
    place: int | None = None
    stage: str
    seq: int = 0


_logged = select(func.max(moves.c.seq)).where(
    moves.c.match_id == matches.c.id, moves.c.seq < _MOST_SAVES
)
ROWS = select(
    matches.c.id,
    matches.c.guild_id,
    (matches.c.live == true()).label("live"),
    cast(matches.c.snapshot, Text).label("snapshot"),
    within(matches.c.downtime, -_LONGEST_DOWNTIME, _LONGEST_DOWNTIME).label("downtime"),
    matches.c.channel_id,
    _logged.scalar_subquery().label("logged"),
    exists().where(results.c.match_id == matches.c.id).label("scored"),
)


def saved_match(row: Row[*tuple[Any, ...]]) -> SavedMatch:
    return SavedMatch(row.id, row.guild_id, bool(row.live), row.snapshot, row.downtime or 0)


def fault_in(row: Row[*tuple[Any, ...]]) -> str | None:
    """Why this row must not be played on, whatever else its snapshot holds."""
    if row.snapshot is None:
        return "it has no snapshot" if row.live else None
    try:
        heading = _Heading.model_validate_json(row.snapshot)
    except ValidationError:
        return None  # Decoding it will say what is wrong.
    told = [heading.id, *(heading.venue or [None, None])[:2]]
    if told != [row.id, row.guild_id, row.channel_id] or heading.place not in (row.guild_id, None):
        return "its snapshot is of another match or channel"
    if row.live and (heading.stage == "finished" or row.scored):
        return "it is already over"
    if row.live and heading.seq < (row.logged or 0):  # Its next save would be refused for good.
        return "its snapshot is behind its moves"
    return None
