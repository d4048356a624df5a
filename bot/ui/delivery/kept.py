"""What is known of a message that is kept current: by its owner, and by its `Keeper`."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from bot.matches.view import Venue
from bot.ui.delivery.address import Address
from bot.ui.delivery.content import Content
from bot.ui.delivery.discord_errors import Failure

_T = TypeVar("_T")


class State(NamedTuple, Generic[_T]):
    """What one message should show, as its owner knows it."""

    key: str
    seq: int  # A newer state has a higher one.
    subject: _T
    content: Callable[[], Awaitable[Content]]
    venue: Venue | None  # None for a private message, which only a click on it can edit.
    message_id: int | None = None  # As saved.
    live: bool = True  # If not, the message is forgotten once it shows this.
    restless: bool = False  # It changes every few seconds, with or without a click.
    mark: str | None = None  # Searched for before a post, which may have been made already.


class Report(NamedTuple, Generic[_T]):
    """What came of showing a state, for its owner to record."""

    shown: _T | None = None  # It may be newer than was asked for.
    message_id: int | None = None  # Only if a public message had to be written.
    shown_at: float | None = None  # On our clock, if Discord said when.
    failure: Failure | None = None  # For a public message, PASSING only if it will be tried again.


@dataclass(slots=True)
class Kept(Generic[_T]):
    address: Address
    mark: str | None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)  # One edit in flight.
    busy: int = 0  # Calls that have not returned, and edits that may still land.
    newest: State[_T] | None = None  # Dropped once it is shown.
    shown_seq: int | None = None  # None when we cannot tell, as after a restart.
    writes: int = 0
    lost_id: int = 0  # Deleted, or stripped of its embeds, which no edit brings back.
    moving: bool = False
    pings: Sequence[int] = ()  # For that post.

    # A click clears these three.
    blocked: bool = False
    failures: int = 0
    reposts: int = 0

    @property
    def must_post(self) -> bool:
        return self.moving or self.address.id in (None, self.lost_id)

    def shows(self, state: State[_T]) -> bool:
        return self.shown_seq is not None and self.shown_seq >= state.seq

    def follow(self, message_id: int | None) -> None:
        """Adopt a newer message than the one we knew of."""
        if message_id and message_id > (self.address.id or 0):
            self.address = self.address._replace(id=message_id, token=None, picture=None)
            self.shown_seq, self.moving = None, False

    def forgive(self) -> None:
        self.blocked, self.failures, self.reposts = False, 0, 0

    def doubt(self) -> None:
        self.shown_seq, self.address = None, self.address._replace(picture=None)
