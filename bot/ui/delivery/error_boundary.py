"""The one place where commands, clicks and timers sort a person's mistakes from our faults."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from time import perf_counter

import discord
from cachetools import FIFOCache

from bot.engine.rules import RulesError
from bot.matches.hall import Busy
from bot.matches.refusals import Refused
from bot.storage.errors import Unavailable
from bot.ui import apologies
from bot.ui.delivery.discord_errors import DISCORD_ERRORS, classify, describe
from bot.ui.delivery.reply import Reply
from bot.ui.frame import Frame
from bot.ui.metrics import Metrics

_log = logging.getLogger(__name__)
_IDS_REMEMBERED = 5_000


class ErrorBoundary:
    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self._seen = FIFOCache[int, None](_IDS_REMEMBERED)
        self.on_stamp: Callable[[float], None] = lambda _: None  # Told each interaction's time.
        self._draining = False
        self._busy: dict[asyncio.Task[object] | None, int | None] = {}  # And its channel.

    def busy_channels(self) -> int:
        """In how many a click or command is being answered. Clicks at one table share an edit."""
        return len(set(self._busy.values()))

    def is_new(self, interaction: discord.Interaction) -> bool:
        """Discord can deliver an event twice. The copy must neither move nor answer."""
        if self._draining or interaction.id in self._seen:
            return False
        self._seen[interaction.id] = None
        self.on_stamp(interaction.created_at.timestamp())
        return True

    @asynccontextmanager
    async def answering(
        self, interaction: discord.Interaction, *, public: bool = False
    ) -> AsyncIterator[Reply]:
        """Whatever happens inside, the person gets an answer. `public` is the likely kind."""
        began, task = perf_counter(), asyncio.current_task()
        reply = Reply(
            interaction, public, lambda: self._metrics.click_seconds.observe(perf_counter() - began)
        )
        self._busy[task] = interaction.channel_id
        try:
            try:
                yield reply
            except Exception as error:
                await reply.tell(Frame(self.explain(error)))
        except DISCORD_ERRORS as error:
            self.explain(error)
        finally:
            await reply.finish()
            self._busy.pop(task, None)

    def explain(self, error: BaseException) -> str:
        """What to tell the person. A fault of ours is logged under a reference that they get."""
        match error:
            case Refused():
                return apologies.REFUSALS[error.reason]
            case RulesError():
                return apologies.CONFLICTS[error.conflict]
            case Busy():
                return apologies.busy(error.match)
        reference = secrets.token_hex(4)
        if isinstance(error, Unavailable):
            _log.error("[%s] Not saved: %s", reference, error)
            return apologies.unavailable(error.fault, reference)
        if isinstance(error, DISCORD_ERRORS):
            self._metrics.discord_errors.labels(classify(error)).inc()
            _log.warning("[%s] A call to Discord failed: %s", reference, describe(error))
        else:
            _log.error("[%s] Unexpected error", reference, exc_info=error)
        return apologies.unexpected(reference)

    async def drain(self, seconds: float) -> None:
        """Take no more clicks, and let those in hand be answered."""
        self._draining = True
        if tasks := {task for task in self._busy if task and task is not asyncio.current_task()}:
            await asyncio.wait(tasks, timeout=seconds)
