"""Trouble that a test orders for the next few matching requests."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import partial
from typing import Literal

from .refusals import Refusal
from .waiting import until

CALLBACK = "/interactions/*/callback"
FOLLOW_UP = "/webhooks/*"  # with POST
TOKEN_MESSAGE = "/webhooks/*/messages/*"
CHANNEL_POST = "/channels/*/messages"
CHANNEL_MESSAGE = "/channels/*/messages/*"
THREADS = "/channels/*/threads"
THREAD = "/channels/" + "[0-9]" * 19  # with PATCH; a * would match its messages too
COMMANDS = "/applications/*/commands"  # global, or of one guild
GATEWAY = "/gateway"  # with GET; any fault refuses the connection


@dataclass(eq=False)
class Fault:
    method: str
    path: str
    times: int | None  # None: until cleared
    delay: float = 0
    refusal: Callable[[], Refusal] | None = None
    drop: Literal["before", "after"] | None = None
    only_uploads: bool = False
    blocks_for: float = 0  # Seconds of global rate limit that it starts.
    released: asyncio.Event | None = None  # Its requests are held until this is set.
    ends_at: float = float("inf")  # time.monotonic()
    hits: int = 0

    def release(self) -> None:
        """Let the held requests through, and hold no more."""
        self.ends_at = 0
        if self.released:
            self.released.set()

    async def hit(self, times: int = 1, timeout: float = 10) -> None:
        """Wait until this many requests have run into the fault; a delayed one is still held."""
        await until(lambda: self.hits >= times, timeout, f"{self.method} {self.path}")


class Faults:
    """Methods and paths are shell patterns. A request meets only the oldest fault that fits."""

    def __init__(self) -> None:
        self._armed: list[Fault] = []

    def delay(self, method: str, path: str, seconds: float, *, times: int | None = 1) -> Fault:
        """Hold the request, then apply it, even if its sender has died meanwhile."""
        return self._arm(Fault(method, path, times, delay=seconds))

    def hold(self, method: str, path: str, *, times: int | None = None) -> Fault:
        """Keep the requests waiting until `release`, then apply them.

        To the bot's own code this is a long 429, which discord.py sits out inside the call.
        """
        return self._arm(Fault(method, path, times, released=asyncio.Event()))

    def rate_limit(self, method: str, path: str, seconds: float) -> Fault:
        """Answer 429, with the time that is left, for this long from the first request on.

        Nothing can wake a bot that was told to wait. For a wait that a test ends, use `hold`.
        """

        def refusal() -> Refusal:
            fault.ends_at = min(fault.ends_at, time.monotonic() + seconds)
            return Refusal(status=429, retry_after=max(fault.ends_at - time.monotonic(), 0) + 0.01)

        fault = Fault(method, path, None, refusal=refusal)
        return self._arm(fault)

    def fail(
        self,
        method: str,
        path: str,
        *,
        status: int | None = None,
        code: int = 0,
        retry_after: float = 0.1,
        times: int | None = 1,
    ) -> Fault:
        """Refuse the request without applying it."""
        refusal = partial(Refusal, code, status=status, retry_after=retry_after)
        return self._arm(Fault(method, path, times, refusal=refusal))

    def limit_globally(self, method: str, path: str, retry_after: float) -> Fault:
        """Answer a global 429, and go on refusing calls outside interactions for that long."""
        refusal = partial(Refusal, status=429, retry_after=retry_after, is_global=True)
        return self._arm(Fault(method, path, 1, refusal=refusal, blocks_for=retry_after))

    def refuse_uploads(self, *, times: int | None = None) -> Fault:
        """Answer 400001 to requests that carry a file, on any route."""
        refusal = partial(Refusal, 400001)
        return self._arm(Fault("*", "*", times, refusal=refusal, only_uploads=True))

    def drop(
        self, method: str, path: str, *, applied: bool = False, times: int | None = 1
    ) -> Fault:
        """Cut the connection in place of an answer, before or after applying the request."""
        return self._arm(Fault(method, path, times, drop="after" if applied else "before"))

    def clear(self) -> None:
        for fault in self._armed:
            fault.release()
        self._armed.clear()

    def take(self, method: str, path: str, *, uploads: bool = False) -> Fault | None:
        for fault in self._armed:
            if (fault.only_uploads and not uploads) or fault.ends_at <= time.monotonic():
                continue
            if fnmatchcase(method, fault.method) and fnmatchcase(path, fault.path):
                fault.hits += 1
                if fault.hits == fault.times:
                    self._armed.remove(fault)
                return fault
        return None

    def _arm(self, fault: Fault) -> Fault:
        if fault.times != 0:
            self._armed.append(fault)
        return fault
