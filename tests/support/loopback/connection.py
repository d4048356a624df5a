"""One gateway socket: its frames in both directions, and its heartbeats."""

import asyncio
import struct
import time
from functools import partial

from .latency import DelayQueue, Latency
from .world import encode

HEARTBEAT = 1
_TEXT, _CLOSE = 0x81, 0x88


class Connection:
    def __init__(
        self, process: str, transport: asyncio.Transport, latency: Latency, interval: float
    ) -> None:
        self.process = process
        self.incoming, self.outgoing = DelayQueue(latency), DelayQueue(latency)
        self.opened_at = self.last_heartbeat = time.monotonic()
        self.logged_in = False
        self._transport = transport
        self._interval = interval
        self._heartbeat_due = 0.0
        self._heartbeats_asked = 0

    @property
    def open(self) -> bool:
        return not self._transport.is_closing()

    def write(self, text: str) -> None:
        self.outgoing.put(partial(self._frame, _TEXT, text.encode()))

    def send(self, op: int, payload: object = None) -> None:
        self.write(encode({"op": op, "d": payload}))

    def close(self, code: int) -> None:
        self.outgoing.put(partial(self._frame, _CLOSE, struct.pack("!H", code)))
        self.outgoing.put(self._transport.close)

    def abort(self) -> None:
        self._transport.abort()

    def ask_for_heartbeat(self) -> None:
        self._heartbeats_asked += 1
        self.send(HEARTBEAT)

    def note_heartbeat(self, sent_at: float) -> bool:
        """Whether this heartbeat was due or asked for."""
        self.last_heartbeat = sent_at
        if sent_at >= self._heartbeat_due:
            self._heartbeat_due = sent_at + 0.9 * self._interval
        elif self._heartbeats_asked:
            self._heartbeats_asked -= 1
        else:
            return False
        return True

    def _frame(self, kind: int, body: bytes) -> None:
        # Framed by hand because aiohttp's send is a coroutine, and events must leave in call order.
        if len(body) < 126:
            head = struct.pack("!BB", kind, len(body))
        elif len(body) < 1 << 16:
            head = struct.pack("!BBH", kind, 126, len(body))
        else:
            head = struct.pack("!BBQ", kind, 127, len(body))
        if self.open:
            self._transport.write(head + body)
