"""Finding and loading saved matches, and pruning old ones."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from functools import partial
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Row,
    and_,
    delete,
    exists,
    func,
    or_,
    select,
    true,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import runs
from bot.storage.damage import LATEST_TIME, as_text, within
from bot.storage.database import Database, Shards
from bot.storage.errors import Unusable
from bot.storage.formats import HIGHEST_VERSION, SNAPSHOT, STAMPED, Newer, Versions
from bot.storage.saved_match import ROWS, SavedMatch, fault_in, saved_match
from bot.storage.saving import Change, Saver, Write
from bot.storage.schema import matches, moves, results

__all__ = ["Change", "MatchStore", "SavedMatch", "Versions", "Write"]

_log = logging.getLogger(__name__)
_PRUNED_AT_ONCE = 100
_LOADED_AT_ONCE = 500
_LOADING_SECONDS = 600
_LATEST_RESULTS, _LATELY = 1_000, 200


_SET_ASIDE = {"live": False, "solo_id": 0, "rests_until": None}


class MatchStore(Saver):
    def __init__(self, database: Database, run_id: str, versions: Versions = SNAPSHOT) -> None:
        super().__init__(database, run_id, versions)
        # What else to delete, given the ids of matches that are being pruned.
        self.on_prune: list[Callable[[AsyncConnection, Sequence[str]], Awaitable[None]]] = []
        self._newer = matches.c.snapshot.is_not(None) & or_(
            matches.c.format.between(versions.format + 1, HIGHEST_VERSION),
            matches.c.rules_version.between(versions.rules + 1, HIGHEST_VERSION),
        )
        self._rows = ROWS.add_columns(self._newer.label("newer"))

    async def holds_newer(self) -> bool:
        """Whether a later release has stored anything here that we cannot read, match or not."""
        # A start must not read all history. An older finished match is refused when it is met.
        latest = select(results.c.match_id).order_by(results.c.id.desc()).limit(_LATEST_RESULTS)
        live, finished = (
            exists().where(among, self._newer)
            for among in (matches.c.live == true(), matches.c.id.in_(latest))
        )
        async with self._database.long_read() as connection:
            found = [await stored.holds_newer(connection) for stored in STAMPED]
            return any(found) or bool(await connection.scalar(select(live | finished)))

    async def refuse_newer(self) -> None:
        if await self.holds_newer():
            raise Unusable(f"{self._database} holds data of a newer release. Upgrade warbot.")

    async def take_over(self, shards: Shards, now: float) -> None:
        await self.refuse_newer()
        await runs.take_over(self._database, self.run_id, shards, now)

    async def live(self, shards: Shards) -> AsyncIterator[SavedMatch]:
        """Our shards' live matches. One that disagrees with its row is closed instead."""
        async for row in self._live_rows(shards):
            if saved := await self._unless_damaged(row):
                yield saved

    async def examine(self) -> AsyncIterator[tuple[SavedMatch, str | None]]:
        """Every live match, with the fault for which `live` would close it."""
        async for row in self._live_rows(Shards()):
            yield saved_match(row), fault_in(row)

    async def _live_rows(self, shards: Shards) -> AsyncIterator[Row[*tuple[Any, ...]]]:
        query = self._rows.where(runs.AWAKE, shards.own(matches.c.guild_id))
        async with self._database.read(_LOADING_SECONDS) as connection:
            async for rows in (await connection.stream(query)).partitions(_LOADED_AT_ONCE):
                for row in rows:
                    yield row

    async def _unless_damaged(self, row: Row[*tuple[Any, ...]]) -> SavedMatch | None:
        if row.newer:
            raise Newer(matches.name)
        fault = fault_in(row)
        if fault is None:
            return saved_match(row)
        if row.live:
            _log.error("Match %s cannot be read (%s), so it is closed", row.id, fault)
            # An id that is itself damaged may not find its row again.
            plain = isinstance(row.id, str) and row.id.isascii()
            this = matches.c.id == row.id if plain else matches.c.channel_id == row.channel_id
            await self._database.change(
                update(matches).where(this, matches.c.live).values(_SET_ASIDE)
            )
        return None

    async def find(self, match_id: str) -> SavedMatch | None:
        return await self._first(matches.c.id == match_id)

    async def live_in(self, channel_id: int, solo_id: int = 0) -> SavedMatch | None:
        here = (matches.c.channel_id == channel_id) & (matches.c.solo_id == solo_id)
        return await self._first(here & matches.c.live)

    async def solos_in(self, channel_id: int) -> list[str]:
        here = (matches.c.channel_id == channel_id) & (matches.c.solo_id != 0)
        async with self._database.read() as connection:
            query = select(as_text(matches.c.id)).where(here, matches.c.live)
            return list(await connection.scalars(query))

    async def longest_resting(self, shards: Shards) -> tuple[str, float] | None:
        """Its id, and when it is to be closed."""
        until = func.coalesce(within(matches.c.rests_until, 0, LATEST_TIME), 0)
        query = select(as_text(matches.c.id), until).where(
            matches.c.live, matches.c.rests_until.is_not(None), shards.own(matches.c.guild_id)
        )
        async with self._database.read() as connection:
            row = (await connection.execute(query.order_by(matches.c.rests_until).limit(1))).first()
        return (row[0], row[1]) if row else None

    async def last_finished_in(
        self, guild_id: int, channel_id: int, user_id: int | None
    ) -> SavedMatch | None:
        """For a user, what somebody else played alone comes after any other match."""
        seats = select(func.count(results.c.user_id)).where(results.c.match_id == matches.c.id)
        theirs = seats.where(results.c.user_id == user_id)
        anothers = (seats.scalar_subquery() == 1) & (theirs.scalar_subquery() == 0)
        last_if = [anothers] if user_id else []
        finished = (matches.c.channel_id == channel_id) & ~matches.c.live
        finished &= matches.c.snapshot.is_not(None)
        # A busy channel's is among its server's latest. An index of `saved_at` would tax each move.
        latest = select(results.c.match_id).where(results.c.guild_id == guild_id).correlate(None)
        lately = matches.c.id.in_(latest.order_by(results.c.ended_at.desc()).limit(_LATELY))
        recorded = select(func.max(results.c.id)).where(results.c.match_id == matches.c.id)
        newest = matches.c.saved_at.desc(), recorded.scalar_subquery().desc()
        found = await self._first(and_(finished, lately, *(~each for each in last_if)), *newest)
        here = matches.c.guild_id == guild_id
        return found or await self._first(finished & here, *last_if, *newest)

    async def _first(
        self, among: ColumnElement[bool], *order: ColumnElement[Any]
    ) -> SavedMatch | None:
        query = self._rows.where(among).order_by(*order).limit(1)
        async with self._database.read() as connection:
            row = (await connection.execute(query)).first()
        return await self._unless_damaged(row) if row else None

    async def lines(self, match_id: str) -> list[str]:
        """The engine moves of a match, in order."""
        query = select(as_text(moves.c.lines)).where(moves.c.match_id == match_id)
        query = query.order_by(moves.c.seq)
        async with self._database.read() as connection:
            return [line for text in await connection.scalars(query) for line in text.splitlines()]

    async def set_aside(self, match_id: str) -> None:
        """Close a match that cannot be read, which frees its channel."""
        await self._database.change(update(matches).filter_by(id=match_id).values(_SET_ASIDE))

    async def prune(self, before: float, shards: Shards) -> None:
        """Drop the logs and snapshots of matches that ended before then. Results stay.

        A match of no server is for the feature that opened it to delete.
        """
        first_move = (moves.c.match_id == matches.c.id) & (moves.c.seq == 0)
        old = select(matches.c.id).join(moves, first_move)
        old = old.where(
            matches.c.guild_id.is_not(None),
            ~matches.c.live,
            matches.c.saved_at < before,
            shards.own(matches.c.guild_id),
        )
        async with self._database.long_read() as connection:
            ids = list(await connection.scalars(old))
        # A little at a time, so that moves get their turn at the write lock.
        for start in range(0, len(ids), _PRUNED_AT_ONCE):
            some = ids[start : start + _PRUNED_AT_ONCE]
            await self._database.commit(partial(self._prune, some), long=True)

    async def _prune(self, ids: Sequence[str], connection: AsyncConnection) -> None:
        await connection.execute(delete(moves).where(moves.c.match_id.in_(ids)))
        for prune in self.on_prune:
            await prune(connection, ids)
        await connection.execute(update(matches).where(matches.c.id.in_(ids)), {"snapshot": None})
