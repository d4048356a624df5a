"""How far each server has got with a post that recurs, and which process is making it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlalchemy import Column, ColumnElement, Update, case, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import servers
from bot.storage.damage import LARGEST_ID, within
from bot.storage.database import Database, upsert

CLAIM_LASTS = 60
_OFF = 0  # In place of a channel.


class Schedule(NamedTuple):
    """Its table also has `guild_id`, `channel_id` and `claimed_at`.

    A period is a numbered day or month, and the count only rises. So no change of a server's
    clocks can bring one round again.
    """

    period: Column[int]  # The first that is still to be posted.
    least: int  # One outside these is damaged.
    most: int

    @property
    def sound(self) -> ColumnElement[bool]:
        channel = self.period.table.c.channel_id
        return channel.between(1, LARGEST_ID) & self.period.between(self.least, self.most)

    async def arrange(self, database: Database, row: Mapping[str, Any]) -> None:
        """A server that has a row keeps its period, but is owed nothing from while it was off."""
        name, was_off = self.period.name, self.period.table.c.channel_id == _OFF
        least = case((was_off, row[name]), else_=self.least)
        kept = case((self.period.between(least, self.most), self.period), else_=row[name])

        async def write(connection: AsyncConnection) -> None:
            await servers.ensure(connection, row["guild_id"])
            await upsert(connection, self.period.table, dict(row), keep_old=True)
            await connection.execute(self._update(row["guild_id"]).values({**row, name: kept}))

        await database.commit(write)

    async def call_off(self, database: Database, guild_id: int) -> None:
        """Its period stays, or moving west before turning it on again could repeat a post."""
        await database.change(self._update(guild_id).values(channel_id=_OFF))

    async def claim(
        self, database: Database, guild_id: int, channel_id: int, period: int, now: float
    ) -> bool:
        """Take the right to post it there, unless another process has just taken it."""
        row = self.period.table.c
        free = within(row.claimed_at, now - CLAIM_LASTS, now + CLAIM_LASTS).is_(None)
        statement = self._update(guild_id).where(
            self.period <= period, row.channel_id == channel_id, free
        )
        return bool(await database.change(statement.values(claimed_at=now)))

    async def mark_posted(self, database: Database, guild_id: int, period: int) -> None:
        statement = self._update(guild_id).where(self.period <= period)
        await database.change(statement.values({self.period.name: period + 1, "claimed_at": None}))

    def _update(self, guild_id: int) -> Update:
        return update(self.period.table).where(self.period.table.c.guild_id == guild_id)
