"""What can go wrong with the database, sorted into causes that a person can act on."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum

from sqlalchemy import exc


class Fault(StrEnum):
    FULL = "the disk is full"
    LOCKED = "the database is locked by another program"
    READ_ONLY = "the database is read-only"
    DAMAGED = "the database is damaged"
    UNREACHABLE = "the database cannot be reached"


class Unavailable(Exception):
    """The database could not be read or written. Trying again later may work."""

    def __init__(self, fault: Fault, detail: str) -> None:
        super().__init__(f"{fault.value} ({detail})")
        self.fault = fault


class Deadlocked(Unavailable):
    """PostgreSQL undid this transaction, because it and another were waiting for each other."""


class Unusable(Exception):
    """This database must not be used or changed. The message is one line for the admin."""


class Foreign(Unusable):
    """It is another program's database."""


class Damaged(Unusable):
    """SQLite finds fault with the file. Its rows may still be whole."""


class Overtaken(Exception):
    """Another process wrote to this match or channel first."""


# By extended code, or by its low byte.
_SQLITE_FAULTS = {
    sqlite3.SQLITE_FULL: Fault.FULL,
    sqlite3.SQLITE_IOERR_SHMSIZE: Fault.FULL,
    sqlite3.SQLITE_BUSY: Fault.LOCKED,
    sqlite3.SQLITE_LOCKED: Fault.LOCKED,
    sqlite3.SQLITE_READONLY: Fault.READ_ONLY,
    sqlite3.SQLITE_CORRUPT: Fault.DAMAGED,
    sqlite3.SQLITE_NOTADB: Fault.DAMAGED,
    sqlite3.SQLITE_IOERR: Fault.UNREACHABLE,
    sqlite3.SQLITE_CANTOPEN: Fault.UNREACHABLE,
}
_DEADLOCK = "40P01"
# By SQLSTATE, or by its class, which is the first two characters.
_POSTGRES_FAULTS = {
    "53100": Fault.FULL,
    "55P03": Fault.LOCKED,
    _DEADLOCK: Fault.LOCKED,
    "25006": Fault.READ_ONLY,
    "42501": Fault.READ_ONLY,
    "XX": Fault.DAMAGED,
    **dict.fromkeys(["08", "28", "3D", "53", "57", "58"], Fault.UNREACHABLE),
}


@contextmanager
def sorted_faults(otherwise: Fault | None = None) -> Iterator[None]:
    """Turn the database's troubles into Unavailable, and let our own mistakes through."""
    try:
        yield
    except Exception as error:
        cause = error.orig if isinstance(error, exc.DBAPIError) else error
        if fault := _fault(error, cause) or otherwise:
            kind = Deadlocked if getattr(cause, "sqlstate", None) == _DEADLOCK else Unavailable
            raise kind(fault, str(cause).partition("\n")[0] or "timed out") from error
        raise


def _fault(error: Exception, cause: BaseException | None) -> Fault | None:
    if code := getattr(cause, "sqlite_errorcode", None):
        return _SQLITE_FAULTS.get(code) or _SQLITE_FAULTS.get(code & 0xFF)
    dropped = isinstance(error, exc.DBAPIError) and error.connection_invalidated
    if dropped or isinstance(error, OSError | exc.TimeoutError):
        return Fault.UNREACHABLE
    state = getattr(cause, "sqlstate", None) or ""
    return _POSTGRES_FAULTS.get(state) or _POSTGRES_FAULTS.get(state[:2])
