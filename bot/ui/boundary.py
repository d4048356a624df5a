"""The one place where commands, clicks and timers sort a person's mistakes from our faults."""

import asyncio
import logging
import secrets
from collections import OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import perf_counter

import discord

from bot.engine.rules import RulesError
from bot.matches.hall import Busy
from bot.matches.refusals import Refused
from bot.storage.errors import Unavailable
from bot.ui import apologies
from bot.ui.frame import Frame
from bot.ui.metrics import Metrics
from bot.ui.reply import Reply
from bot.ui.setbacks import DISCORD_ERRORS, describe, setback

_log = logging.getLogger(__name__)
_IDS_REMEMBERED = 5_000


class Boundary:
    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._draining = False
        self._busy: set[asyncio.Task[object] | None] = set()

    def in_hand(self) -> int:
        """How many clicks and commands are being answered."""
        return len(self._busy)

    def is_new(self, interaction: discord.Interaction) -> bool:
        """Discord can deliver an event twice. The copy must neither move nor answer."""
        if self._draining or interaction.id in self._seen:
            return False
        self._seen[interaction.id] = None
        if len(self._seen) > _IDS_REMEMBERED:
            self._seen.popitem(last=False)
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
        self._busy.add(task)
        try:
            try:
                yield reply
            except Exception as error:
                await reply.tell(Frame(self.explain(error)))
        except DISCORD_ERRORS as error:
            self.explain(error)
        finally:
            await reply.finish()
            self._busy.discard(task)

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
            self._metrics.discord_errors.labels(setback(error)).inc()
            _log.warning("[%s] A call to Discord failed: %s", reference, describe(error))
        else:
            _log.error("[%s] Unexpected error", reference, exc_info=error)
        return apologies.unexpected(reference)

    async def drain(self, seconds: float) -> None:
        """Take no more clicks, and let those in hand be answered."""
        self._draining = True
        if tasks := {task for task in self._busy if task and task is not asyncio.current_task()}:
            await asyncio.wait(tasks, timeout=seconds)
