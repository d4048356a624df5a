"""The version of everything that is stored as JSON, and refusing what a newer release stored.

A release raises a format if the release before it would misread it, or drop a field by saving it
again. A new house rule or table setting does that to all that hold one.
"""

from typing import NamedTuple

from pydantic import BaseModel, ValidationError
from sqlalchemy import Column, inspect, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.engine.rules import RULES_VERSION
from bot.storage import schema
from bot.storage.damage import as_text
from bot.storage.errors import Unusable

HIGHEST_VERSION = 9_999  # Anything above it is damage, not a newer release.


class Newer(Unusable):
    """A newer release stored it, so it must be neither used nor changed."""

    def __init__(self, table: str) -> None:
        super().__init__(f"`{table}` holds data of a newer release. Upgrade warbot.")


class Versions(NamedTuple):
    format: int
    rules: int = RULES_VERSION


class _Stamp(BaseModel):
    """Releases up to 1.1 wrote none."""

    format: int = 1
    rules_version: int = 1


class Stored(NamedTuple):
    """A column of JSON objects, each of which begins with its versions."""

    column: Column[str]
    versions: Versions

    def stamped(self, text: str) -> str:
        return self._opening + text.removeprefix("{")

    def checked(self, text: str) -> str:
        """The same text. Raises Newer."""
        if self._is_newer(text):
            raise Newer(self.column.table.name)
        return text

    async def holds_newer(self, connection: AsyncConnection) -> bool:
        table, text = self.column.table.name, as_text(self.column)
        if not await connection.run_sync(lambda sync: inspect(sync).has_table(table)):
            return False  # `warbot check` looks before the database is migrated.
        others = select(text).where(text != "", ~text.startswith(self._opening, autoescape=True))
        async with connection.stream_scalars(others) as texts:
            async for each in texts:
                if self._is_newer(each):
                    return True
        return False

    @property
    def _opening(self) -> str:
        return f'{{"format":{self.versions.format},"rules_version":{self.versions.rules},'

    def _is_newer(self, text: str) -> bool:
        try:
            stamp = _Stamp.model_validate_json(text)
        except ValidationError:
            return False  # It is damaged, which decoding it will find.
        pairs = zip(self.versions, (stamp.format, stamp.rules_version), strict=True)
        return any(ours < theirs <= HIGHEST_VERSION for ours, theirs in pairs)


SNAPSHOT = Versions(4)  # A row of `matches` has columns for these.
SETTINGS = Stored(schema.servers.c.settings, Versions(1))
TOURNAMENTS = Stored(schema.tournaments.c.snapshot, Versions(2))
VARIANTS = Stored(schema.variants.c.definition, Versions(1))
CONTESTS = Stored(schema.contests.c.plan, Versions(1))
STAMPED = (SETTINGS, TOURNAMENTS, VARIANTS, CONTESTS)
