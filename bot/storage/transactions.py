"""Making a function of a connection into one that commits on a database."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database import Database

_Given = ParamSpec("_Given")
_Result = TypeVar("_Result")
_Work = Callable[Concatenate[AsyncConnection, _Given], Awaitable[_Result]]
_Committing = Callable[Concatenate[Database, _Given], Coroutine[Any, Any, _Result]]


def transaction(work: _Work[_Given, _Result], long: bool = False) -> _Committing[_Given, _Result]:
    """Callers pass a database in place of the connection. See `Database.commit`."""

    @wraps(work)
    async def commit(database: Database, /, *args: _Given.args, **named: _Given.kwargs) -> _Result:
        return await database.commit(lambda connection: work(connection, *args, **named), long)

    return commit


def long_transaction(work: _Work[_Given, _Result]) -> _Committing[_Given, _Result]:
    return transaction(work, long=True)
