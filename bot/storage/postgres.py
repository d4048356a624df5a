"""PostgreSQL connections, each under a deadline, because a dead network never says that it is.

A connection that misses its deadline is cut, which fails whatever waits on it. Cancelling would
not do: the driver then waits for the server to confirm the cancellation.
"""

import asyncio
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL, Connection, event, exc
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.storage.errors import Fault, Unavailable

_PING_SECONDS = 2
_CONNECT_SECONDS = 4
_REFUSE_SECONDS = 1
# The server would otherwise hold the locks of a transaction that we gave up on for hours.
_ABANDONED_SECONDS = 10
# asyncpg takes these only as part of an address.
_ADDRESS_OPTIONS = ("sslrootcert", "sslcert", "sslkey", "application_name", "options")


class _Deadline:
    """Cuts one asyncpg connection when its time is up."""

    def __init__(self, connection: Any) -> None:
        self.connection = connection
        self.missed = False
        self._seconds: float | None = None
        self._timer: asyncio.TimerHandle | None = None

    def allow(self, seconds: float | None) -> None:
        self._seconds = seconds
        self.restart()

    def restart(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._seconds is not None:
            self._timer = asyncio.get_running_loop().call_later(self._seconds, self._miss)

    def cut(self) -> None:
        self.allow(None)
        self.connection.terminate()

    def _miss(self) -> None:
        self.missed = True
        self.cut()


class Breaker:
    """After a timeout, refuses for a moment, or each queued click would wait out its own."""

    def __init__(self) -> None:
        self._answers = 0
        self._refuse_until = 0.0

    @contextmanager
    def guarding(self) -> Iterator[None]:
        clock, answers = asyncio.get_running_loop().time, self._answers
        if clock() < self._refuse_until:
            raise Unavailable(Fault.UNREACHABLE, "timed out")
        try:
            yield
        except Unavailable as error:
            # If the server has answered someone else since, only this connection was silent.
            if isinstance(error.__cause__, TimeoutError) and answers == self._answers:
                self._refuse_until = clock() + _REFUSE_SECONDS
            raise
        self._answers += 1
        self._refuse_until = 0.0


class Pool:
    """An engine whose connections are checked before use and cut when they go silent."""

    def __init__(self, url: URL, size: int, lock_wait: float, writes: bool) -> None:
        self.engine = create_async_engine(
            url.difference_update_query(_ADDRESS_OPTIONS),
            pool_size=size,
            max_overflow=0,
            pool_timeout=_CONNECT_SECONDS,
            hide_parameters=True,
            isolation_level="READ COMMITTED" if writes else "REPEATABLE READ",
            connect_args={"timeout": _CONNECT_SECONDS, **_address_options(url)},
        )
        # Poolers refuse these as start-up parameters.
        self._set_up = f"SET lock_timeout = '{lock_wait}s'"
        if writes:
            self._set_up += f"; SET idle_in_transaction_session_timeout = '{_ABANDONED_SECONDS}s'"
        self._deadlines: dict[object, _Deadline] = {}  # By the pool's record of a connection.
        engine = self.engine.sync_engine
        event.listen(engine, "connect", self._connected, insert=True)
        event.listen(engine, "checkout", self._ping)
        event.listen(engine, "before_cursor_execute", self._next_statement)
        event.listen(engine, "checkin", lambda _, record: self._returned(record))
        # A polite close would wait for an answer.
        event.listen(engine, "close", lambda _, record: self._discard(record))

    @property
    def is_connected(self) -> bool:
        return not all(deadline.connection.is_closed() for deadline in self._deadlines.values())

    @contextmanager
    def allowing(self, connection: AsyncConnection, seconds: float | None) -> Iterator[None]:
        """Give each statement on this connection so long."""
        deadline: _Deadline = connection.info["deadline"]
        deadline.allow(seconds)
        try:
            yield
        except Exception as error:
            if deadline.missed:
                raise TimeoutError from error
            raise
        finally:
            if not deadline.connection.is_closed():
                deadline.allow(_PING_SECONDS)  # For the rollback that returns it to the pool.

    def cut(self) -> None:
        for record in list(self._deadlines):
            self._discard(record)

    def _connected(self, connection: Any, record: Any) -> None:
        deadline = _Deadline(connection.driver_connection)
        self._deadlines[record] = record.info["deadline"] = deadline
        deadline.allow(_CONNECT_SECONDS)
        connection.run_async(lambda driver: driver.execute(self._set_up))

    def _ping(self, connection: Any, record: Any, _: object) -> None:
        deadline = record.info["deadline"]
        deadline.allow(_PING_SECONDS)
        try:
            connection.run_async(lambda driver: driver.execute("SELECT 1"))
        except Exception as error:
            # The pool then tries a new connection, and replaces the idle ones, untried.
            raise exc.InvalidatePoolError from error

    def _next_statement(self, connection: Connection, *_: object) -> None:
        if deadline := connection.info.get("deadline"):
            deadline.restart()

    def _returned(self, record: object) -> None:
        if deadline := self._deadlines.get(record):
            deadline.allow(None)

    def _discard(self, record: object) -> None:
        if deadline := self._deadlines.pop(record, None):
            deadline.cut()


def _address_options(url: URL) -> dict[str, object]:
    options = {name: url.query[name] for name in _ADDRESS_OPTIONS if name in url.query}
    if options.get("sslrootcert") != "system":
        return {"dsn": f"postgresql://?{urlencode(options)}"} if options else {}
    # As in libpq: the system's authorities, and the host's name is checked too.
    context = ssl.create_default_context()
    return {"dsn": f"postgresql://?{urlencode(options)}", "ssl": context}
