"""Posts that recur by each server's calendar. Each is made once, whatever is killed or doubled."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import ClassVar, Generic, Protocol, TypeVar

import discord

from bot.matches.match import Venue
from bot.matches.settings import load_settings, parse_calendar
from bot.runtime.calendar import HOUR, Calendar
from bot.storage import members
from bot.storage.schedule import CLAIM_LASTS, Schedule
from bot.tables.core import Core
from bot.ui.delivery.content import naming
from bot.ui.delivery.discord_errors import Failure
from bot.ui.delivery.pacer import IN_BACKGROUND
from bot.ui.frames.frame import Frame
from bot.ui.i18n import Translator

_log = logging.getLogger(__name__)
_AT_LEAST_EVERY = 6 * HOUR  # What is pending may change, and so may what we know of the time.
# Servers. Enough to use the pacer's places, and few enough that a click's commit never queues long.
_AT_ONCE = 10


class Arranged(Protocol):
    @property
    def guild_id(self) -> int: ...
    @property
    def channel_id(self) -> int: ...


_A = TypeVar("_A", bound=Arranged)


class Announcer(ABC, Generic[_A]):
    """One job for all servers. It posts for a few at a time, and its calls go behind all others."""

    schedule: ClassVar[Schedule]

    def __init__(self, core: Core) -> None:
        self._core = core
        self.wake = core.timers.job(self.schedule.period.table.name, self._run).wake
        # By server: how things stood when a post could not be made. It is not tried again until
        # they differ, since retried refusals get an address banned.
        self._stuck: dict[int, object] = {}
        core.client.add_listener(self.on_ready)

    async def on_ready(self) -> None:
        self.wake()

    def try_again(self, guild_id: int) -> None:
        """An admin may have mended what the bot cannot see, such as AutoMod."""
        self._stuck.pop(guild_id, None)
        self.wake()

    @abstractmethod
    async def _pending(self, now: float) -> Sequence[tuple[_A, str | None]]:
        """With its settings, each server that may have a post due in the next six hours."""

    @abstractmethod
    def _due_at(self, arranged: _A, calendar: Calendar) -> float: ...

    @abstractmethod
    async def _catch_up(self, guild: discord.Guild, arranged: _A, calendar: Calendar) -> None:
        """Claim, post and mark what is due."""

    async def _run(self, _: str) -> float:
        """If this fails, or is killed, its claims soon lapse."""
        now = self._core.clock.on_discord
        pending = iter(await self._pending(now()))
        # A fault ends one of these, and the rest see to the other servers before it is raised.
        turns = [asyncio.create_task(self._work_through(pending)) for _ in range(_AT_ONCE)]
        await asyncio.gather(*turns, return_exceptions=True)
        return max(min(turn.result() for turn in turns) - now(), 0) + 0.01

    async def _work_through(self, pending: Iterator[tuple[_A, str | None]]) -> float:
        """Returns when one of the servers that it took next needs a look."""
        IN_BACKGROUND.set(True)
        client, now = self._core.client, self._core.clock.on_discord
        soonest = now() + _AT_LEAST_EVERY
        for arranged, settings in pending:
            calendar = parse_calendar(settings)
            if (due_at := self._due_at(arranged, calendar)) <= now():
                guild = client.get_guild(arranged.guild_id)
                if guild is None and client.is_ready():  # Then the bot has been removed.
                    continue
                if guild and not guild.unavailable:
                    await self._catch_up(guild, arranged, calendar)
                due_at = now() + CLAIM_LASTS + 1  # To try again, or to see what comes next.
            soonest = min(soonest, due_at)
        return soonest

    def _is_stuck(self, guild: discord.Guild, state: object) -> bool:
        if self._stuck.get(guild.id) != state:
            self._stuck.pop(guild.id, None)
        return guild.id in self._stuck

    def _note_failure(self, guild: discord.Guild, failure: Failure, state: object) -> None:
        if failure is not Failure.PASSING:
            _log.warning("Server %s takes no announcement yet (%s)", guild.id, failure)
            self._stuck[guild.id] = state

    async def _claim(self, due: _A, period: int) -> bool:
        database, now = self._core.database, self._core.clock.on_discord()
        return await self.schedule.claim(database, due.guild_id, due.channel_id, period, now)

    async def _post(
        self,
        guild: discord.Guild,
        due: _A,
        period: int,
        mark: str,
        shown: dict[int, str],
        draw: Callable[[Translator, Mapping[int, str]], Frame],
    ) -> Failure | None:
        """In the server's language. `mark` is the frame's footer, and `shown` whom it names."""
        settings = await load_settings(self._core.database, guild.id)
        t = self._core.languages.of(settings.table_in(guild.preferred_locale.value).language)
        names = await members.with_namesakes(self._core.database, guild.id, shown)
        return await self._core.sender.post_once(
            Venue(guild.id, due.channel_id),
            naming(t, partial(draw, t), names, dict.fromkeys(names, "")),
            mark,
            nonce=f"{guild.id % 10**16}{self.schedule.period.name[0]}{period}",
        )


def faults_in(guild: discord.Guild, channel_id: int) -> tuple[bool, bool]:
    """Whether the channel is gone, and whether the bot may not post there."""
    channel = guild.get_channel(channel_id)
    return channel is None, bool(channel and not channel.permissions_for(guild.me).send_messages)


def can_announce(channel: discord.TextChannel | None) -> bool:
    if channel is None:
        return True
    allowed = channel.permissions_for(channel.guild.me)
    return allowed.view_channel and allowed.send_messages and allowed.embed_links
