"""The one place where commands, clicks and timers sort a person's mistakes from our faults."""

import asyncio
import logging
import secrets
from collections import OrderedDict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from time import perf_counter

import discord

from bot.engine.conflicts import RulesError
from bot.matches.channel_busy import Busy
from bot.runtime.clock import Clock
from bot.runtime.metrics import Metrics
from bot.runtime.refusals import Refused
from bot.storage.errors import Unavailable
from bot.ui.delivery.discord_errors import DISCORD_ERRORS, classify, describe
from bot.ui.delivery.reply import Reply
from bot.ui.frames import errors
from bot.ui.frames.frame import Frame
from bot.ui.i18n import Languages, Translator

_log = logging.getLogger(__name__)
_IDS_REMEMBERED = 5_000


class ErrorBoundary:
    """Every click and command is answered inside it, and every fault of ours is logged by it."""

    def __init__(self, metrics: Metrics, clock: Clock, languages: Languages) -> None:
        self._metrics, self._clock, self._languages = metrics, clock, languages
        self._seen = OrderedDict[int, None]()
        self._draining = False
        self._busy: dict[asyncio.Task[object] | None, int | None] = {}  # And its channel.
        # Each may add a private word to any answer. Every click waits for them, so they are quick.
        self.after_answer: list[Callable[[Reply], Awaitable[None]]] = []

    def busy_channels(self) -> int:
        """In how many a click or command is being answered. Clicks at one table share an edit."""
        return len(set(self._busy.values()))

    def is_new(self, interaction: discord.Interaction) -> bool:
        """Discord can deliver an event twice. The copy must neither move nor answer."""
        if self._draining or interaction.id in self._seen:
            return False
        self._seen[interaction.id] = None
        if len(self._seen) > _IDS_REMEMBERED:
            self._seen.popitem(last=False)
        self._clock.hear_id(interaction.id)
        return True

    def translator_for(self, interaction: discord.Interaction) -> Translator:
        return self._languages.of(interaction.locale.value)

    @asynccontextmanager
    async def answering(
        self, interaction: discord.Interaction, *, public: bool = False
    ) -> AsyncIterator[Reply]:
        """Whatever happens inside, the person gets an answer. `public` is the likely kind."""
        began, task = perf_counter(), asyncio.current_task()
        reply = Reply(
            interaction,
            self._languages,
            public,
            lambda: self._metrics.click_seconds.observe(perf_counter() - began),
        )
        self._busy[task] = interaction.channel_id
        try:
            try:
                yield reply
            except Exception as error:
                await reply.tell(self.explain(reply.t, error))
            for add_to in self.after_answer:
                await add_to(reply)
        except DISCORD_ERRORS as error:
            self.report(error)
        finally:
            await reply.finish()
            self._busy.pop(task, None)

    def report(self, error: BaseException) -> str:
        """Log a fault, and return the reference that it is logged under."""
        reference = secrets.token_hex(4)
        if isinstance(error, Unavailable):
            _log.error("[%s] Not saved: %s", reference, error)
        elif isinstance(error, DISCORD_ERRORS):
            self._metrics.discord_errors.labels(classify(error)).inc()
            _log.warning("[%s] A call to Discord failed: %s", reference, describe(error))
        else:
            _log.error("[%s] Unexpected error", reference, exc_info=error)
        return reference

    def explain(self, t: Translator, error: Exception) -> Frame:
        match error:
            case Refused():
                return errors.refusal(t, error.reason, **error.holes)
            case RulesError():
                return errors.conflict(t, error)
            case Busy():
                return errors.busy(t, error.match)
            case Unavailable():
                return errors.unavailable(t, error.fault, self.report(error))
        return errors.unexpected(t, self.report(error))

    async def drain(self, seconds: float) -> None:
        """Take no more clicks, and let those in hand be answered."""
        self._draining = True
        if tasks := {task for task in self._busy if task and task is not asyncio.current_task()}:
            await asyncio.wait(tasks, timeout=seconds)
