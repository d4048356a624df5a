"""The gateway: logins, heartbeats, resumes, and events routed to shards."""

import asyncio
import itertools
import json
import struct
import time
from collections import deque
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web
from discord import Intents

from .world import BOT, Guild, Json, encode

GUILDS = Intents(guilds=True).value
GUILD_MESSAGES = Intents(guild_messages=True).value

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME = 0, 1, 2, 6
_INVALID_SESSION, _HELLO, _HEARTBEAT_ACK = 9, 10, 11
_AUTHENTICATION_FAILED = 4004
_REPLAYABLE_EVENTS = 500


def _write(transport: asyncio.Transport, text: str) -> None:
    # Framed by hand because aiohttp's send is a coroutine, and events must leave in call order.
    body = text.encode()
    if len(body) < 126:
        head = struct.pack("!BB", 0x81, len(body))
    elif len(body) < 1 << 16:
        head = struct.pack("!BBH", 0x81, 126, len(body))
    else:
        head = struct.pack("!BBQ", 0x81, 127, len(body))
    if not transport.is_closing():
        transport.write(head + body)


def _send(transport: asyncio.Transport, op: int, payload: object = None) -> None:
    _write(transport, encode({"op": op, "d": payload}))


@dataclass(frozen=True)
class Identify:
    at: float  # time.monotonic()
    process: str
    shard: tuple[int, int]  # id, count
    intents: int


@dataclass(eq=False)
class Session:
    """One login of one shard. It outlives its socket, so that it can be resumed."""

    id: str
    login: Identify
    transport: asyncio.Transport | None
    sequence: int = 0
    last_guild_create: int = 0
    has_guilds: bool = False
    sent: deque[tuple[int, str]] = field(default_factory=lambda: deque(maxlen=_REPLAYABLE_EVENTS))

    def owns(self, guild: Guild) -> bool:
        shard, count = self.login.shard
        return guild.shard(count) == shard

    def dispatch(self, event: str, payload: str) -> None:
        self.sequence += 1
        text = f'{{"op":{_DISPATCH},"t":"{event}","s":{self.sequence},"d":{payload}}}'
        self.sent.append((self.sequence, text))
        if self.transport:
            _write(self.transport, text)


class Gateway:
    def __init__(self, token: str, guilds: list[Guild]) -> None:
        self.identifies: list[Identify] = []
        self.resumes = 0
        self._token = token
        self._guilds = guilds
        self._sessions: dict[str, Session] = {}
        self._ids = itertools.count(1)

    def publish(self, guild: Guild, event: str, payload: str, intent: int = GUILDS) -> None:
        """Tell every session that holds the guild and asked for this kind of event."""
        for session in self._sessions.values():
            if session.login.intents & intent and session.owns(guild):
                session.dispatch(event, payload)

    def interact(self, guild: Guild, payload: str, processes: list[str] | None) -> None:
        """Send an interaction to these processes, or else to the guild's newest connection."""
        owners = [session for session in self._sessions.values() if session.owns(guild)]
        if processes is None:
            chosen = ([owner for owner in owners if owner.transport] or owners)[-1:]
        else:
            chosen = [owner for owner in owners if owner.login.process in processes]
            if absent := set(processes) - {owner.login.process for owner in chosen}:
                raise LookupError(f"{sorted(absent)} hold no shard for guild {guild.number}")
        for session in chosen:
            session.dispatch("INTERACTION_CREATE", payload)

    def ready_shards(self, process: str) -> set[tuple[int, int]]:
        return {
            session.login.shard
            for session in self._sessions_of(process)
            if session.transport and session.has_guilds
        }

    def drop(self, process: str, *, resumable: bool = True) -> None:
        """Cut a process's sockets. Events sent meanwhile are replayed if it may resume."""
        for session in self._sessions_of(process):
            if session.transport:
                session.transport.abort()
                session.transport = None
            if not resumable:
                del self._sessions[session.id]

    async def serve(self, request: web.BaseRequest, process: str, url: str) -> web.StreamResponse:
        socket = web.WebSocketResponse(compress=False)
        transport = request.transport
        await socket.prepare(request)
        assert transport is not None
        _send(transport, _HELLO, {"heartbeat_interval": 41_250})
        session = None
        async for frame in socket:
            if frame.type is not WSMsgType.TEXT:
                break
            packet = json.loads(frame.data)
            op, payload = packet["op"], packet["d"]
            if op == _HEARTBEAT:
                _send(transport, _HEARTBEAT_ACK)
                if session and (payload or 0) >= session.last_guild_create:
                    session.has_guilds = True
            elif op in (_IDENTIFY, _RESUME) and payload["token"] != self._token:
                await socket.close(code=_AUTHENTICATION_FAILED)
            elif op == _IDENTIFY:
                session = self._identify(transport, process, url, payload)
            elif op == _RESUME:
                session = self._resume(transport, payload)
        if session and session.transport is transport:
            session.transport = None
        return socket

    def _sessions_of(self, process: str) -> list[Session]:
        return [each for each in self._sessions.values() if each.login.process == process]

    def _identify(
        self, transport: asyncio.Transport, process: str, url: str, payload: Json
    ) -> Session:
        shard, count = payload.get("shard", (0, 1))
        login = Identify(time.monotonic(), process, (shard, count), payload["intents"])
        self.identifies.append(login)
        for replaced in self._sessions_of(process):
            if replaced.login.shard == login.shard:
                del self._sessions[replaced.id]
        session = Session(f"session-{next(self._ids)}", login, transport)
        self._sessions[session.id] = session

        guilds = [guild for guild in self._guilds if session.owns(guild) and not guild.removed]
        ready = {
            "v": 10,
            "user": BOT.user,
            "application": {"id": str(BOT.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "shard": login.shard,
            "session_id": session.id,
            "resume_gateway_url": url,
        }
        session.dispatch("READY", encode(ready))
        for guild in guilds:
            session.dispatch("GUILD_CREATE", encode(guild.payload() | {"unavailable": False}))
        session.last_guild_create = session.sequence
        # The heartbeat this asks for carries a sequence number: proof that the guilds were read.
        _send(transport, _HEARTBEAT)
        return session

    def _resume(self, transport: asyncio.Transport, payload: Json) -> Session | None:
        session = self._sessions.get(payload["session_id"])
        seen = payload["seq"] or 0
        if session is None or session.sequence - seen > len(session.sent):
            _send(transport, _INVALID_SESSION, False)
            return None
        self.resumes += 1
        session.transport = transport
        for sequence, text in session.sent:
            if sequence > seen:
                _write(transport, text)
        session.dispatch("RESUMED", "{}")
        _send(transport, _HEARTBEAT)
        return session
