"""Keeping messages current. One edit of each is in flight, and the newest state wins."""

import asyncio
import logging
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any, Generic, TypeVar

from bot.runtime.deadlines import Deadline
from bot.runtime.jobs import Timers
from bot.ui.delivery.address import Address
from bot.ui.delivery.discord_errors import Failure
from bot.ui.delivery.kept import Kept, Report, State
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.sender import Sender, Sent
from bot.ui.delivery.transport import Transport

_log = logging.getLogger(__name__)
_T = TypeVar("_T")
_RETRY_AFTER = (2, 6, 15, 45, 120, 300)
_LONGEST_NONCE = 25  # Discord refuses a post with a longer one.


class Keeper(Generic[_T]):
    """The only holder of what each message shows. It saves nothing, and reports instead.

    When a deadline of the kind `retry` is due, its owner calls `retry`. `most_reposts` counts
    those with no click in between: any more would be a fight with whatever deletes the message.
    """

    reopens_threads = False  # By a new post, where an archived thread refuses an edit.

    def __init__(
        self, sender: Sender, transport: Transport, timers: Timers, *, retry: str, most_reposts: int
    ) -> None:
        self._sender, self._transport = sender, transport
        self._deadlines, self._clock = timers.deadlines, timers.clock
        self._retry, self._most_reposts = partial(Deadline, retry), most_reposts
        self._kept: dict[str, Kept[_T]] = {}

    async def show(self, state: State[_T], reply: Reply | None = None) -> Report[_T]:
        """Bring the message up to date. `reply` is a click on it, and is answered by the edit."""
        with self.holding(state) as kept:
            if reply:
                self.note_click(state, reply, on_it=True)
            return await self._show(kept, state, reply, anew=False)

    async def post(
        self, state: State[_T], reply: Reply | None = None, pings: Sequence[int] = ()
    ) -> Report[_T]:
        """Post it at the bottom of its channel. A public message that it had is deleted."""
        with self.holding(state) as kept:
            if reply:
                self.note_click(state, reply, on_it=False)
            kept.pings = pings or kept.pings
            return await self._show(kept, state, reply, anew=True)

    async def retry(self, key: str, fresh: State[_T] | None = None) -> Report[_T]:
        self._deadlines.cancel(self._retry(key))
        state = fresh or (self._kept[key].newest if key in self._kept else None)
        return await self.show(state) if state else Report()

    @contextmanager
    def holding(self, state: State[_T]) -> Iterator[Kept[_T]]:
        """Nothing is forgotten during the block, so the token can still post beside the message."""
        kept = self._find(state)
        kept.busy += 1
        try:
            yield kept
        finally:
            kept.busy -= 1
            if not kept.busy and self._deadlines.due_at(self._retry(state.key)) is None:
                last, kept.newest = kept.newest or state, None
                if not (last.live and last.venue) and self._kept.get(state.key) is kept:
                    del self._kept[state.key]

    def note_click(self, state: State[_T], reply: Reply, *, on_it: bool) -> None:
        """Someone is there, so whatever stood in the way may have gone."""
        if not (state.venue and (state.live or state.key in self._kept)):
            return
        kept = self._find(state)
        kept.forgive()
        kept.address = kept.address._replace(allowed=reply.allowed)
        if on_it and (clicked := reply.interaction.message):
            kept.follow(clicked.id)
            kept.moving = False
            if clicked.flags.suppress_embeds:  # It may have been stripped while the bot was down.
                self.note_lost(state, [clicked.id])

    def note_lost(self, state: State[_T], message_ids: Collection[int]) -> bool:
        """Whether it is among these deleted or stripped messages. If so, `show` posts it anew."""
        if (message_id := self.message_id(state.key, state.message_id) or 0) in message_ids:
            self._find(state).lost_id = message_id
        return message_id in message_ids

    def distrust(self, key: str) -> None:
        """It may show something older than we think, so send all of it next time."""
        if (kept := self._kept.get(key)) and not kept.lock.locked():
            kept.doubt()

    def start_afresh(self, key: str) -> None:
        """As after a restart: somebody has asked for it, from wherever they are."""
        self.distrust(key)
        if kept := self._kept.get(key):
            kept.forgive()

    def unblock(self, key: str) -> None:
        """Try once more after a refusal, without waiting for a click."""
        if kept := self._kept.get(key):
            kept.blocked = False

    def looks_the_same(self, key: str, seq: int) -> None:
        """The change that made `seq` touched nothing that the message shows."""
        if (kept := self._kept.get(key)) and kept.shown_seq == seq - 1:
            kept.shown_seq = seq

    def discard(self, key: str) -> None:
        self._kept.pop(key, None)
        self._deadlines.cancel(self._retry(key))

    def keeps(self, key: str) -> bool:
        return key in self._kept

    def is_behind(self, state: State[_T]) -> bool:
        """Whether it may be showing something older, with no edit on its way."""
        kept = self._kept.get(state.key)
        return kept is None or not (kept.shows(state) or kept.lock.locked())

    def message_id(self, key: str, saved_id: int | None) -> int | None:
        kept = self._kept.get(key)
        return max(saved_id or 0, (kept and kept.address.id) or 0) or None

    def address(self, key: str, saved: Address) -> Address | None:
        """For what is posted beside the message. None if that would be refused."""
        kept = self._kept.get(key)
        if saved.venue is None or (kept and kept.blocked):
            return None
        return kept.address if kept else saved

    def _find(self, state: State[_T]) -> Kept[_T]:
        if (kept := self._kept.get(state.key)) is None:
            kept = self._kept[state.key] = Kept(Address(state.venue), state.mark)
        kept.follow(state.message_id)
        return kept

    async def _show(
        self, kept: Kept[_T], state: State[_T], reply: Reply | None, anew: bool
    ) -> Report[_T]:
        if state.venue is None and reply is None:
            return Report()
        if kept.newest is None or state.seq >= kept.newest.seq:
            kept.newest = state
        if state.venue is None and reply:
            return await self._show_in_private(kept, reply, anew)
        writes = kept.writes

        def needed() -> bool:
            assert kept.newest
            # The clicked message may be out of date, unless it was written while this click waited.
            unproven = reply is not None and kept.writes == writes
            wanted = anew or kept.must_post or unproven or not kept.shows(kept.newest)
            return wanted and not (kept.blocked and kept.newest.live)

        by_channel = reply is None and kept.address.live_token is None and needed()
        # Restless ones with no click since a restart go last, or they would use every turn.
        unattended = kept.newest.restless and kept.address.allowed is None
        turn = self._transport.channel_turn(last=unattended) if by_channel else nullcontext()
        async with turn, kept.lock:
            if not needed():
                return Report(kept.newest.subject if kept.shows(kept.newest) else None)
            kept.moving |= anew
            return await self._write(kept, kept.newest, reply)

    async def _show_in_private(self, kept: Kept[_T], reply: Reply, anew: bool) -> Report[_T]:
        """There may be several copies, so each click edits its own, and no more is done."""
        async with kept.lock:
            state, clicked = kept.newest, reply.interaction.message
            assert state
            if anew or clicked is None:
                await self._sender.answer(reply, reply.tell, await state.content())
                return Report(state.subject)
            address = Address(None, clicked.id)
            sent = await self._sender.edit(address, await state.content(), reply, lambda _: None)
            return Report(failure=sent.failure) if sent.failure else Report(state.subject)

    async def _write(self, kept: Kept[_T], state: State[_T], reply: Reply | None) -> Report[_T]:
        kept.shown_seq, before, began = None, kept.address, self._clock.now()
        sent = await self._edit_or_post(kept, state, reply)
        if kept.address.id == before.id:  # Or else a click has shown us a newer message meanwhile.
            kept.address = sent.address._replace(allowed=kept.address.allowed)
        if sent.failure:
            return Report(failure=self._after_failure(kept, state, sent.failure))
        kept.moving, kept.pings, kept.failures = False, (), 0
        kept.shown_seq = state.seq if kept.address.id == sent.address.id else None
        kept.writes += 1
        self._deadlines.cancel(self._retry(state.key))
        if before.id and before.id != sent.address.id:
            # Only now, or its deletion would look like the loss of the current message.
            self._transport.start(self._transport.delete(before))
        at = (sent.stamped or 0) - self._clock.skew
        shown_at = at if began <= at <= self._clock.now() else None
        return Report(state.subject, kept.address.id, shown_at)

    async def _edit_or_post(self, kept: Kept[_T], state: State[_T], reply: Reply | None) -> Sent:
        content, address, venue = await state.content(), kept.address, state.venue
        assert venue
        on_late = partial(self._await_late_edit, kept, state.key)
        if not kept.must_post:
            clicked = reply and reply.interaction.message
            on_it = reply if clicked and clicked.id == address.id else None
            sent = await self._sender.edit(address, content, on_it, on_late)
            reopen = self.reopens_threads and venue.parent_id and sent.failure is Failure.BLOCKED
            if sent.failure is not Failure.MESSAGE_GONE and not reopen:
                return sent
            address = sent.address
        if reply is None and kept.reposts >= self._most_reposts:
            return Sent(address, Failure.BLOCKED)
        if reply is None and kept.mark:
            if isinstance(found := await self._transport.find(venue, kept.mark), Failure):
                return Sent(address, found)
            if found > (address.id or 0):
                kept.moving = False
                return await self._sender.edit(Address(venue, found), content, None, on_late)
        nonce = f"{state.key}-{(address.id or 0) % 10**12}"[-_LONGEST_NONCE:]
        sent = await self._sender.post(address, content, reply, kept.pings, nonce)
        kept.reposts += reply is None and not sent.failure
        return sent

    def _after_failure(self, kept: Kept[_T], state: State[_T], failure: Failure) -> Failure:
        if failure is Failure.PASSING and (state.live or kept.failures < len(_RETRY_AFTER)):
            if self._deadlines.due_at(retry := self._retry(state.key)) is None:
                wait = _RETRY_AFTER[min(kept.failures, len(_RETRY_AFTER) - 1)]
                self._deadlines.set(retry, self._clock.now() + wait)
                kept.failures += 1
            return failure
        if failure is Failure.CHANNEL_GONE:
            return failure
        kept.blocked = True
        if not (state.venue and state.venue.is_chat):  # There it is what happens every day.
            _log.warning("The message of %s waits for a click (%s)", state.key, failure)
        return Failure.BLOCKED

    def _await_late_edit(self, kept: Kept[_T], key: str, edit: asyncio.Task[Any]) -> None:
        """It may land on top of a newer edit, so the message is written again once it has ended."""

        async def write_again() -> None:
            async with kept.lock:
                kept.busy -= 1
                kept.doubt()
                if not edit.cancelled() and not isinstance(edit.result(), Failure):
                    kept.blocked = False
                self._deadlines.set(self._retry(key), self._clock.now())

        kept.busy += 1
        edit.add_done_callback(lambda _: self._transport.start(write_again()))
