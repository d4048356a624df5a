"""Keeping a feature's public messages current, such as a contest's card or a bracket."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import TypeVar

from bot.runtime.jobs import Job
from bot.tables.core import Core
from bot.ui.delivery.discord_errors import Failure
from bot.ui.delivery.keeper import Keeper
from bot.ui.delivery.kept import Report, State
from bot.ui.delivery.reply import Reply
from bot.ui.frames import notices

_T = TypeVar("_T")


class FeatureKeeper(Keeper[_T], ABC):
    """It runs `job` with a message's key when that has been deleted, or an edit is to be retried.

    The job reads what the message should show, and calls `refresh`.
    """

    reopens_threads = True

    def __init__(self, core: Core, job: Job) -> None:
        retry = f"{job.kind}-card"
        super().__init__(core.sender, core.transport, core.timers, retry=retry, most_reposts=5)
        self._core, self._job = core, job
        self._watched: dict[str, int] = {}  # Each message's id,
        self._keys: dict[int, str] = {}  # and the other way round, until it is lost.
        core.timers.handlers[retry] = job.run
        core.client.add_listener(self._on_messages_lost, "on_messages_lost")

    async def open(self, state: State[_T], reply: Reply, pings: Sequence[int] = ()) -> bool:
        """Its first post, in answer to whoever asked. False if the channel will never see it."""
        try:
            failure = await self._recorded(state, await self.post(state, reply, pings))
        finally:
            self._job.wake(state.key)
        if failure not in (None, Failure.PASSING) or reply.forced_private:
            return False
        if not reply.spoke:
            await reply.tell((notices.table_delayed if failure else notices.table_posted)(reply.t))
        return True

    async def refresh(self, state: State[_T], reply: Reply | None = None) -> Failure | None:
        """Sends nothing if it is current. `reply` is a click on it, and is answered by the edit."""
        if (watched := self._watched.get(state.key)) and watched not in self._keys:
            self.note_lost(state, [watched])
        report = await (self.show(state, reply) if reply else self.retry(state.key, state))
        return await self._recorded(state, report)

    def watch(self, key: str, saved_id: int | None) -> None:
        """Notice its deletion, even if it is not shown meanwhile."""
        old, new = self._watched.get(key, 0), self.message_id(key, saved_id) or 0
        if new > old:
            self._keys.pop(old, None)
            self._watched[key], self._keys[new] = new, key

    def awaits_retry(self, key: str) -> bool:
        return self._deadlines.due_at(self._retry(key)) is not None

    def discard(self, key: str) -> None:
        super().discard(key)
        self._keys.pop(self._watched.pop(key, 0), None)

    @abstractmethod
    async def _record(self, state: State[_T], report: Report[_T]) -> None:
        """Save where the message is."""

    async def _recorded(self, state: State[_T], report: Report[_T]) -> Failure | None:
        self.watch(state.key, state.message_id)
        await self._record(state, report)
        return report.failure

    async def _on_messages_lost(self, message_ids: Collection[int]) -> None:
        for message_id in message_ids:
            if key := self._keys.pop(message_id, None):
                self.unblock(key)
                self._job.wake(key)
