"""Saving changes to matches. Those that are waiting together share one commit."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial

from sqlalchemy import bindparam, exc, insert, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database import Database, upsert
from bot.storage.errors import Overtaken, Unavailable
from bot.storage.formats import Versions
from bot.storage.repeated import Repeated
from bot.storage.schema import matches, moves, servers

Write = Callable[[AsyncConnection], Awaitable[None]]


@dataclass(frozen=True, slots=True)
class Change:
    """One update of a match. All of it is committed, or none."""

    match_id: str
    guild_id: int | None
    channel_id: int | None
    seq: int  # 0 creates the match.
    at: float
    cause: str
    lines: Sequence[str]
    live: bool
    snapshot: str | None
    writes: Sequence[Write] = ()  # What other features commit with it, such as its results.
    solo_id: int = 0
    rests_until: float | None = None


_Batch = list[tuple[Change, asyncio.Future[None]]]

_LOG_MOVE = Repeated(insert(moves))
_SAVE = Repeated(update(matches).where(matches.c.id == bindparam("match_id")))


def _still_awaited(batch: _Batch) -> list[asyncio.Future[None]]:
    return [saved for _, saved in batch if not saved.cancelled()]


class Saver:
    def __init__(self, database: Database, run_id: str, versions: Versions) -> None:
        self._database, self.run_id = database, run_id
        self._stamp = {"run_id": run_id, "format": versions.format, "rules_version": versions.rules}
        self._waiting: _Batch = []
        self._writer: asyncio.Task[None] | None = None
        self._one_by_one = asyncio.Lock()

    async def save(self, change: Change) -> None:
        """Return once the change is on disk. Raises Overtaken or Unavailable if it is not."""
        if change.writes and not self._database.is_sqlite:
            # It locks members' rows. In a batch they would be out of order, and a wait for one
            # would hold up every other table.
            async with self._one_by_one:
                await self._database.commit(partial(self._write, [change]))
            return
        saved = asyncio.get_running_loop().create_future()
        self._waiting.append((change, saved))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_waiting())
        await saved

    async def drain(self) -> None:
        async with self._one_by_one:
            if self._writer and not self._writer.done():
                await self._writer

    async def _write_waiting(self) -> None:
        while batch := self._take_waiting():
            await self._commit(batch, with_latecomers=True)

    def _take_waiting(self) -> _Batch:
        batch, self._waiting = self._waiting, []
        return batch

    async def _commit(self, batch: _Batch, with_latecomers: bool = False) -> None:
        async def write(connection: AsyncConnection) -> None:
            if with_latecomers:
                batch.extend(self._take_waiting())
            await self._write([change for change, _ in batch], connection)

        try:
            await self._database.commit(write)
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, Unavailable):
                for one in batch:  # So that a bad write fails only its own click.
                    await self._commit([one])
                return
            for saved in _still_awaited(batch):
                saved.set_exception(error)
        else:
            for saved in _still_awaited(batch):
                saved.set_result(None)

    async def _write(self, changes: list[Change], connection: AsyncConnection) -> None:
        # For results too, or a match could never end once its server's row was damaged.
        placed = [c for c in changes if c.guild_id and (c.seq == 0 or c.writes)]
        if guilds := [{"guild_id": c.guild_id} for c in placed]:
            await upsert(connection, servers, *guilds, keep_old=True)
        try:
            await self._write_matches(connection, changes)
        except exc.IntegrityError:  # Its id, its channel or its move's number is taken.
            raise Overtaken from None
        for change in changes:
            for write in change.writes:
                await write(connection)

    async def _write_matches(self, connection: AsyncConnection, changes: list[Change]) -> None:
        if new := [change for change in changes if change.seq == 0]:
            await connection.execute(
                insert(matches),
                [
                    self._row(c)
                    | {"id": c.match_id, "guild_id": c.guild_id, "channel_id": c.channel_id}
                    for c in new
                ],
            )
        await _LOG_MOVE.run(
            connection,
            [
                {
                    "match_id": c.match_id,
                    "seq": c.seq,
                    "cause": c.cause,
                    "lines": "\n".join(c.lines),
                }
                for c in changes
            ],
        )
        if old := [self._row(c) | {"match_id": c.match_id} for c in changes if c.seq > 0]:
            await _SAVE.run(connection, old)

    def _row(self, change: Change) -> dict[str, object]:
        saved = {"live": change.live, "snapshot": change.snapshot, "saved_at": change.at}
        saved |= {"solo_id": change.solo_id, "rests_until": change.rests_until}
        return {**saved, **self._stamp, "downtime": 0}
