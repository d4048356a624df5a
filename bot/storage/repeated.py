"""A statement that every click runs. On SQLite it goes straight to the driver.

That is one trip to the database's thread, where SQLAlchemy makes three.
"""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from typing import Any

from sqlalchemy import Insert, Update, exc
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection


class ClosingCursors(sqlite3.Connection):
    """A cursor resets its statement when it is dropped. On the event loop's thread, that can come
    in the middle of the statement's next run, which Python 3.11 then fails as a misuse.
    """

    def executemany(self, sql: str, rows: Iterable[Any], /) -> sqlite3.Cursor:
        with closing(super().executemany(sql, rows)) as cursor:
            return cursor


class Repeated:
    """Only for columns whose values need no converting."""

    def __init__(self, statement: Insert | Update) -> None:
        self._statement = statement
        self._text: dict[tuple[str, ...], str] = {}  # By the columns that are given.

    async def run(self, connection: AsyncConnection, rows: Sequence[Mapping[str, object]]) -> None:
        if connection.dialect.name != "sqlite":
            await connection.execute(self._statement, rows)
            return
        driver: Any = connection.sync_connection.connection.driver_connection  # type: ignore[union-attr]
        try:
            await driver.executemany(self._for_sqlite(tuple(rows[0])), rows)
        except sqlite3.Error as error:
            raise exc.DBAPIError.instance(None, None, error, sqlite3.Error) from error

    def _for_sqlite(self, given: tuple[str, ...]) -> str:
        if given not in self._text:
            dialect = sqlite.dialect(paramstyle="named")
            self._text[given] = str(self._statement.compile(dialect=dialect, column_keys=given))
        return self._text[given]
