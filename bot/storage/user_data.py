"""How a feature says what it stores about users."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import Column
from sqlalchemy.ext.asyncio import AsyncConnection


class UserData(NamedTuple):
    """What a feature stores about users. It is erased with or without a running bot."""

    ids: Sequence[Column[int]]  # Every user whom it knows is in one of these.
    # Given a user and Discord's time. Returns servers and subjects, each for `Feature.forget`.
    erase: Callable[[AsyncConnection, int, float], Awaitable[Iterable[tuple[int, str]]]]
    # Locks any rows that its writers lock before they call `hold_user`, or the two could deadlock.
    lock: Callable[[AsyncConnection, int], Awaitable[None]] | None = None
