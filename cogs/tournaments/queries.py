"""Tournaments that are open, with their entrants and their matches' verdicts, and titles."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    bindparam,
    delete,
    exc,
    insert,
    literal,
    null,
    select,
    text,
    union_all,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.runtime.refusals import Refused
from bot.storage import exclusions, servers
from bot.storage.damage import LARGEST_ID, as_text, within
from bot.storage.database import Database, Shards, upsert
from bot.storage.errors import Overtaken
from bot.storage.matches import Write
from bot.storage.members import enrol
from bot.storage.schema import entrants, titles, tournaments, verdicts
from bot.storage.transactions import transaction

USER_IDS = (entrants.c.user_id, tournaments.c.host_id)  # Whoever has a title is also a member.

# Built once: that costs more than running them, and every step of a tournament reads it afresh.
_ID = bindparam("id", type_=tournaments.c.id.type)
_HEADING, _ENTRANT, _VERDICT = range(3)
_LOAD = union_all(
    select(literal(_HEADING), within(tournaments.c.seq, 0, 10**9), tournaments.c.host_id)
    .add_columns(as_text(tournaments.c.snapshot), literal(""))
    .where(tournaments.c.id == _ID),
    select(literal(_ENTRANT), *entrants.c["number", "user_id"])
    .add_columns(as_text(entrants.c.name), literal(""))
    .where(entrants.c.tournament_id == _ID, entrants.c.user_id.between(1, LARGEST_ID)),
    select(literal(_VERDICT), verdicts.c.seat, null(), *verdicts.c["match_id", "how"]).where(
        verdicts.c.tournament_id == _ID
    ),
).order_by(text("1, 2"))
_SAVE = update(tournaments).where(
    tournaments.c.id == bindparam("which"), tournaments.c.seq == bindparam("was")
)


class Entrant(NamedTuple):
    user_id: int
    name: str


class SavedTournament(NamedTuple):
    host_id: int | None
    seq: int
    snapshot: str
    entrants: dict[int, Entrant]  # By number, in the order that they joined.
    verdicts: dict[str, tuple[str, int]]  # How each match ended, and in whose seat's favour.


class Title(NamedTuple):
    tournament_id: str
    guild_id: int
    user_id: int
    mode: str
    variant: str | None
    won_at: float


@transaction
async def create(
    connection: AsyncConnection,
    id: str,
    guild_id: int,
    channel_id: int,
    host_id: int,
    snapshot: str,
) -> None:
    """Raises Overtaken if the channel has one."""
    row = {"id": id, "guild_id": guild_id, "channel_id": channel_id, "host_id": host_id}
    await servers.ensure(connection, guild_id)
    try:
        await connection.execute(insert(tournaments), row | {"seq": 0, "snapshot": snapshot})
    except exc.IntegrityError:
        raise Overtaken from None


async def load(database: Database, id: str) -> SavedTournament | None:
    async with database.read() as connection:
        rows = (await connection.execute(_LOAD, {"id": id})).all()
    if not rows:
        return None
    _, seq, host_id, snapshot, _ = rows[0]
    entered = {n: Entrant(user_id, name) for kind, n, user_id, name, _ in rows if kind == _ENTRANT}
    ended = {match_id: (how, seat) for kind, seat, _, match_id, how in rows if kind == _VERDICT}
    if seq is None:  # It could never be saved again, so it is as good as unreadable.
        seq, snapshot = 0, ""
    return SavedTournament(host_id, seq, snapshot, entered, ended)


@transaction
async def save(
    connection: AsyncConnection, id: str, seq: int, snapshot: str, writes: Sequence[Write]
) -> None:
    """Raises Overtaken if it has changed since it was loaded with this `seq`."""
    row = {"which": id, "was": seq, "seq": seq + 1, "snapshot": snapshot}
    if not (await connection.execute(_SAVE, row)).rowcount:
        raise Overtaken
    for write in writes:
        await write(connection)


async def remove(database: Database, id: str) -> None:
    await database.change(delete(tournaments).where(tournaments.c.id == id))


async def of_shards(database: Database, shards: Shards) -> list[str]:
    return await _ids(database, shards.own(tournaments.c.guild_id))


async def in_channel(database: Database, channel_id: int) -> str | None:
    return next(iter(await _ids(database, tournaments.c.channel_id == channel_id)), None)


async def in_server(database: Database, guild_id: int) -> list[str]:
    return await _ids(database, tournaments.c.guild_id == guild_id)


async def overtake(connection: AsyncConnection, user_id: int) -> None:
    """A change that was worked out with them still in it, such as their title, is made afresh."""
    entered = select(entrants.c.tournament_id).where(entrants.c.user_id == user_id)
    theirs = tournaments.c.id.in_(entered) | (tournaments.c.host_id == user_id)
    await connection.execute(update(tournaments).where(theirs).values(seq=tournaments.c.seq + 1))


async def erase(connection: AsyncConnection, user_id: int, now: float) -> list[tuple[int, str]]:
    """Returns the tournaments that they had entered."""
    entered = select(tournaments.c.guild_id, as_text(tournaments.c.id)).join(entrants)
    found = (await connection.execute(entered.where(entrants.c.user_id == user_id))).all()
    for table in (entrants, titles):
        await connection.execute(delete(table).where(table.c.user_id == user_id))
    hosted = update(tournaments).where(tournaments.c.host_id == user_id)
    await connection.execute(hosted, {"host_id": None})
    return [(guild_id, id) for guild_id, id in found]


async def _ids(database: Database, condition: ColumnElement[bool]) -> list[str]:
    async with database.read() as connection:
        return list(await connection.scalars(select(as_text(tournaments.c.id)).where(condition)))


async def add_entrant(id: str, number: int, entrant: Entrant, connection: AsyncConnection) -> None:
    guild_id = await connection.scalar(select(tournaments.c.guild_id).where(tournaments.c.id == id))
    if await exclusions.among(connection, guild_id or 0, [entrant.user_id]):
        raise Refused(
            "You are excluded from this server's titles, so you cannot join a tournament."
        )
    row = {"tournament_id": id, "number": number, **entrant._asdict()}
    await connection.execute(insert(entrants), row)


async def drop_entrant(id: str, user_id: int, connection: AsyncConnection) -> None:
    theirs = (entrants.c.tournament_id == id) & (entrants.c.user_id == user_id)
    await connection.execute(delete(entrants).where(theirs))


async def add_verdict(
    id: str, match_id: str, how: str, seat: int, connection: AsyncConnection
) -> None:
    """Does nothing if the tournament has gone, so that a match can always end."""
    still_there = select(tournaments.c.id).where(tournaments.c.id == id)
    if await connection.scalar(still_there.with_for_update(read=True, key_share=True)):
        row = {"tournament_id": id, "match_id": match_id, "how": how, "seat": seat}
        await upsert(connection, verdicts, row, keep_old=True)


async def add_title(title: Title, name: str, connection: AsyncConnection) -> None:
    if await exclusions.among(connection, title.guild_id, [title.user_id]):  # Just as they won.
        return
    await enrol(connection, title.guild_id, {title.user_id: name})
    await upsert(connection, titles, title._asdict(), keep_old=True)
