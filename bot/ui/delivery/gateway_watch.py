"""Whether the gateway is really delivering. discord.py takes a minute to notice that it is not."""

import math
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.runtime.clock import Clock
from bot.ui.delivery import internals
from bot.ui.delivery.discord_errors import DISCORD_ERRORS

_ASK_EVERY = 2  # A quarter of what Discord lets a connection send.
_STALLED_AFTER = 3


class GatewayWatch:
    """Knows when each shard last heard a frame, and can ask for one."""

    def __init__(self, client: discord.Client, clock: Clock) -> None:
        self.on_stall_ended: Callable[[int, float], None] = lambda shard, last_heard: None
        self._clock = clock
        self._heard: dict[int, tuple[float, internals.Socket]] = {}
        self._first_asked_at: dict[int, float] = {}  # Since the last frame.
        self._asked_at: dict[int, float] = {}
        # Discord's docs do not promise to answer an extra heartbeat. If it never did, every quiet
        # spell would look like a stall, and put the same deadline off again.
        self._answers_when_asked = True
        internals.watch_gateway(client, self._on_frame)

    def last_heard(self, shard: int) -> float:
        """A shard that has yet to connect has missed nothing."""
        return self._heard[shard][0] if shard in self._heard else self._clock.now()

    async def heard_since(self, shard: int, at: float) -> bool:
        """If not, it asks for a frame. Should Discord not oblige, one comes within 42 s anyway."""
        if self.last_heard(shard) >= at:
            return True
        if self._clock.now() >= self._asked_at.get(shard, -math.inf) + _ASK_EVERY:
            await self.ask(shard)
        return False

    async def ask(self, shard: int) -> None:
        """After a stall, a prompt answer shows that the next silence will be one too."""
        self._asked_at[shard] = now = self._clock.now()
        self._first_asked_at.setdefault(shard, now)
        with suppress(discord.ConnectionClosed, *DISCORD_ERRORS):
            await self._heard[shard][1].send_heartbeat()

    def _on_frame(self, shard: int, socket: internals.Socket) -> None:
        now, before = self._clock.now(), self._heard.get(shard)
        self._heard[shard] = now, socket
        asked_at = self._first_asked_at.pop(shard, None)
        if asked_at is None or before is None or before[1] is not socket:
            return  # A new socket means a disconnection, which discord.py reports by itself.
        slow = now - asked_at > _STALLED_AFTER
        if slow and self._answers_when_asked:
            self.on_stall_ended(shard, before[0])
        self._answers_when_asked = not slow
