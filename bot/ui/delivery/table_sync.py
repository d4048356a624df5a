"""Keeping every table in step with its match. One edit is in flight, and the newest state wins."""

import asyncio
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from bot.matches.view import MatchView
from bot.runtime.clock import Clock
from bot.runtime.deadlines import Deadline, DeadlineQueue, Kind
from bot.ui.delivery.discord_errors import Failure
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.table_message import TableMessage
from bot.ui.delivery.table_writer import TableWriter, Written
from bot.ui.delivery.transport import Transport

_log = logging.getLogger(__name__)
_RETRY_AFTER = (2, 6, 15, 45, 120, 300)
# Without a click in between. Any more would be a fight with something that deletes our messages.
_MOST_REPOSTS = 3


class Report(NamedTuple):
    """What came of showing a table, for the caller to record."""

    shown: MatchView | None = None  # What the table now shows. It may be newer than was asked for.
    message_id: int | None = None  # Only if it had to be painted.
    shown_at: float | None = None  # On our clock, if Discord said when.
    failure: Failure | None = None  # PASSING only if it will be tried again.


@dataclass(slots=True)
class _Table:
    message: TableMessage
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)  # One edit in flight.
    busy: int = 0  # Calls to `show` that have not returned, and edits that may still land.
    newest: MatchView | None = None  # Dropped once it is shown.
    shown_seq: int | None = None  # None when we cannot tell, as after a restart.
    paints: int = 0
    must_post: bool = False
    pings: Sequence[int] = ()  # For that post.

    # A click clears these three.
    blocked: bool = False
    failures: int = 0
    reposts: int = 0

    def shows(self, match: MatchView) -> bool:
        return self.shown_seq is not None and self.shown_seq >= match.seq


class TableSync:
    """The only holder of what each table shows. It changes no match."""

    def __init__(
        self, writer: TableWriter, transport: Transport, deadlines: DeadlineQueue, clock: Clock
    ) -> None:
        self._writer, self._transport = writer, transport
        self._deadlines, self._clock = deadlines, clock
        self._tables: dict[str, _Table] = {}

    async def show(self, match: MatchView, reply: Reply | None = None) -> Report:
        """Bring the table up to date. `reply` is a click on it, and is answered by the edit."""
        table = self._table(match)
        if reply:
            self._note_click(table, reply, on_the_table=True)
        return await self._show(table, match, reply)

    async def post(
        self, match: MatchView, reply: Reply | None = None, pings: Sequence[int] = ()
    ) -> Report:
        """Post the table at the bottom of its channel, and delete any that it had."""
        table = self._table(match)
        if reply:
            self._note_click(table, reply, on_the_table=False)
        return await self._show(table, match, reply, anew=True, pings=pings)

    async def replace(self, match: MatchView, lost_id: int) -> Report:
        """Post the table again, unless that has been done since this message was lost."""
        return await self._show(self._table(match), match, None, replacing=lost_id)

    @contextmanager
    def holding(self, match: MatchView) -> Iterator[None]:
        """Keep a finished table's token during the block, for what is posted beside it."""
        table = self._table(match)
        table.busy += 1
        try:
            yield
        finally:
            table.busy -= 1
            self._tidy(table, table.newest or match)

    async def repaint(self, match_id: str, live: MatchView | None) -> Report:
        """For when a REPAINT deadline is due."""
        self._deadlines.cancel(Deadline(Kind.REPAINT, match_id))
        table = self._table(live) if live else self._tables.get(match_id)
        match = live or (table and table.newest)
        return await self._show(table, match, None) if table and match else Report()

    def message(self, match: MatchView) -> TableMessage | None:
        """The table's message, for what is posted beside it. None while that would be refused."""
        table = self._tables.get(match.id)
        if table is None:
            return TableMessage(match.venue, match.table_id)
        return None if table.blocked else table.message

    def message_id(self, match_id: str, saved_id: int | None) -> int | None:
        table = self._tables.get(match_id)
        return max(saved_id or 0, (table and table.message.id) or 0) or None

    def has_tried(self, match_id: str) -> bool:
        """Whether this process has tried to show it."""
        return match_id in self._tables

    def is_behind(self, match: MatchView) -> bool:
        """Whether the table may be showing something older, with no edit on its way."""
        table = self._tables.get(match.id)
        return table is None or not (table.shows(match) or table.lock.locked())

    def note_click(self, match: MatchView, reply: Reply, *, on_the_table: bool) -> None:
        """For a click that is answered with something other than the table."""
        if match.live or match.id in self._tables:
            self._note_click(self._table(match), reply, on_the_table)

    def distrust(self, match_id: str) -> None:
        """The table may show something older than we think, so send all of it next time."""
        if (table := self._tables.get(match_id)) and not table.lock.locked():
            table.shown_seq, table.message = None, table.message._replace(picture=None)

    def looks_the_same(self, match_id: str, seq: int) -> None:
        """The save that made `seq` changed nothing that the table shows."""
        if (table := self._tables.get(match_id)) and table.shown_seq == seq - 1:
            table.shown_seq = seq

    def discard(self, match_id: str) -> None:
        self._tables.pop(match_id, None)
        self._deadlines.cancel(Deadline(Kind.REPAINT, match_id))

    def _table(self, match: MatchView) -> _Table:
        table = self._tables.get(match.id)
        if table is None:
            table = self._tables[match.id] = _Table(TableMessage(match.venue, None))
        self._follow(table, match.table_id)
        return table

    def _follow(self, table: _Table, message_id: int | None) -> None:
        """Adopt a newer table than the one we knew of."""
        if message_id and message_id > (table.message.id or 0):
            table.message = table.message._replace(id=message_id, token=None, picture=None)
            table.shown_seq, table.must_post = None, False

    def _note_click(self, table: _Table, reply: Reply, on_the_table: bool) -> None:
        """Someone is there, so whatever stood in the way may have gone."""
        table.blocked, table.failures, table.reposts = False, 0, 0
        if (allowed := reply.allowed) != table.message.allowed:
            table.message = table.message._replace(allowed=allowed)
        if on_the_table and reply.interaction.message:
            self._follow(table, reply.interaction.message.id)
            table.must_post = False

    async def _show(
        self,
        table: _Table,
        match: MatchView,
        reply: Reply | None,
        anew: bool = False,
        pings: Sequence[int] = (),
        replacing: int = 0,
    ) -> Report:
        if table.newest is None or match.seq >= table.newest.seq:
            table.newest = match
        paints = table.paints

        def posts() -> bool:
            return anew or table.message.id == replacing

        def needed() -> bool:
            assert table.newest
            # The clicked message may be out of date, unless it was painted while this click waited.
            unproven = reply is not None and table.paints == paints
            wanted = posts() or table.must_post or unproven or not table.shows(table.newest)
            return wanted and not (table.blocked and table.newest.live)

        by_channel = reply is None and table.message.live_token is None and needed()
        # Speed Wars that nobody has clicked since a restart go last, or they would use every turn.
        unattended = match.racing and table.message.allowed is None
        turn = self._transport.table_turn(last=unattended) if by_channel else nullcontext()
        table.busy += 1
        try:
            async with turn, table.lock:
                if not needed():
                    return Report(table.newest if table.shows(table.newest) else None)
                if posts():
                    table.must_post, table.pings = True, pings or table.pings
                return await self._paint(table, table.newest, reply)
        finally:
            table.busy -= 1
            self._tidy(table, table.newest)

    async def _paint(self, table: _Table, match: MatchView, reply: Reply | None) -> Report:
        table.shown_seq, before, began = None, table.message, self._clock.now()
        written = await self._edit_or_post(table, match, reply)
        if table.message.id == before.id:  # Or else a click has shown us a newer table meanwhile.
            now, allowed = written.table, table.message.allowed
            table.message = now if now.allowed is allowed else now._replace(allowed=allowed)
        if written.failure:
            return Report(failure=self._after_failure(table, match, written.failure))
        table.must_post, table.pings, table.failures = False, (), 0
        table.shown_seq = match.seq if table.message.id == written.table.id else None
        table.paints += 1
        self._deadlines.cancel(Deadline(Kind.REPAINT, match.id))
        if before.id and before.id != written.table.id:
            # Only now, or its deletion would look like the loss of the current table.
            self._transport.start(self._transport.delete(before, before.id, before.token))
        at = (written.stamped or 0) - self._clock.skew
        return Report(match, table.message.id, at if began <= at <= self._clock.now() else None)

    async def _edit_or_post(self, table: _Table, match: MatchView, reply: Reply | None) -> Written:
        message = table.message
        if message.id and not table.must_post:
            on_late = partial(self._await_late_edit, table, match.id)
            written = await self._writer.edit(message, match, reply, on_late)
            if written.failure is not Failure.MESSAGE_GONE:
                return written
            message = written.table
        if reply is None and table.reposts >= _MOST_REPOSTS:
            return Written(message, Failure.BLOCKED)
        written = await self._writer.post(message, match, reply, table.pings)
        table.reposts += reply is None and not written.failure
        return written

    def _after_failure(self, table: _Table, match: MatchView, failure: Failure) -> Failure:
        if failure is Failure.PASSING and (match.live or table.failures < len(_RETRY_AFTER)):
            retry = Deadline(Kind.REPAINT, match.id)
            if self._deadlines.due_at(retry) is None:
                wait = _RETRY_AFTER[min(table.failures, len(_RETRY_AFTER) - 1)]
                self._deadlines.set(retry, self._clock.now() + wait)
                table.failures += 1
            return failure
        if failure is Failure.CHANNEL_GONE:
            return failure
        table.blocked = True
        _log.warning("The table of match %s waits for a click (%s)", match.id, failure)
        return Failure.BLOCKED

    def _await_late_edit(self, table: _Table, match_id: str, edit: asyncio.Task[Any]) -> None:
        """It may land on top of a newer edit, so the table is painted again once it has ended."""

        async def repaint_after() -> None:
            async with table.lock:
                table.busy -= 1
                table.shown_seq, table.message = None, table.message._replace(picture=None)
                if not edit.cancelled() and not isinstance(edit.result(), Failure):
                    table.blocked = False
                self._deadlines.set(Deadline(Kind.REPAINT, match_id), self._clock.now())

        table.busy += 1
        edit.add_done_callback(lambda _: self._transport.start(repaint_after()))

    def _tidy(self, table: _Table, match: MatchView) -> None:
        if table.busy or self._deadlines.due_at(Deadline(Kind.REPAINT, match.id)) is not None:
            return
        table.newest = None
        if not match.live and self._tables.get(match.id) is table:
            del self._tables[match.id]
