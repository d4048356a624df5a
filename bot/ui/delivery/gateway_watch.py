"""Whether the gateway is really delivering. discord.py takes a minute to notice that it is not."""

import math
from contextlib import suppress

import discord

from bot.matches.clock import Clock
from bot.ui.delivery import internals
from bot.ui.delivery.discord_errors import DISCORD_ERRORS

_ASK_EVERY = 2  # A quarter of what Discord lets a connection send.


class GatewayWatch:
    def __init__(self, client: discord.Client, clock: Clock) -> None:
        self._clock = clock
        self._heard: dict[int, tuple[float, internals.Socket]] = {}
        self._asked_at: dict[int, float] = {}
        internals.watch_gateway(client, self._on_frame)

    def last_heard(self, shard: int) -> float:
        """The demo's gateway has no socket, and cannot fall silent."""
        return self._heard[shard][0] if shard in self._heard else self._clock.now()

    async def heard_since(self, shard: int, at: float) -> bool:
        """If not, it asks for a frame. Should Discord not oblige, one comes within 42 s anyway."""
        if self.last_heard(shard) >= at:
            return True
        if self._clock.now() >= self._asked_at.get(shard, -math.inf) + _ASK_EVERY:
            self._asked_at[shard] = self._clock.now()
            with suppress(discord.ConnectionClosed, *DISCORD_ERRORS):
                await self._heard[shard][1].send_heartbeat()
        return False

    def _on_frame(self, shard: int, socket: internals.Socket) -> None:
        self._heard[shard] = self._clock.now(), socket
