"""The gateway: logins, heartbeats, resumes, and events routed to shards."""

import asyncio
import itertools
import json
import time
from collections import deque
from dataclasses import dataclass, field
from functools import partial

from aiohttp import WSMsgType, web
from discord import Intents

from .connection import HEARTBEAT, Connection
from .latency import Latency
from .switches import Switches
from .world import BOT, Guild, Json, encode

GUILDS = Intents(guilds=True).value
GUILD_MESSAGES = Intents(guild_messages=True).value

_DISPATCH, _IDENTIFY, _RESUME = 0, 2, 6
_INVALID_SESSION, _HELLO, _HEARTBEAT_ACK = 9, 10, 11
_NOT_AUTHENTICATED, _AUTHENTICATION_FAILED, _TIMED_OUT = 4003, 4004, 4009
_REPLAYABLE_EVENTS = 500
_IDENTIFY_EVERY = 5


@dataclass(frozen=True)
class Identify:
    at: float  # time.monotonic()
    process: str
    shard: tuple[int, int]  # id, count
    intents: int
    presence: Json | None


@dataclass(eq=False)
class Session:
    """One login of one shard. It outlives its socket, so that it can be resumed."""

    id: str
    login: Identify
    connection: Connection | None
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
        if self.connection:
            self.connection.write(text)


class Gateway:
    def __init__(
        self,
        token: str,
        guilds: list[Guild],
        switches: Switches,
        latency: Latency,
        *,
        heartbeat: float,
        limits: bool,
    ) -> None:
        self.identifies: list[Identify] = []
        self.resumes = 0
        self.refused_identifies = 0  # For coming within 5 s of the last.
        self.timed_out = 0  # Sockets closed for not logging in, or for missing heartbeats.
        self._switches = switches
        self._latency = latency
        self._heartbeat = heartbeat
        self._limits = limits
        self._connections: set[Connection] = set()
        self._silent: set[str] = set()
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
            chosen = ([owner for owner in owners if owner.connection] or owners)[-1:]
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
            if session.connection and session.has_guilds
        }

    def drop(self, process: str, *, resumable: bool = True) -> None:
        """Cut a process's sockets. Events sent meanwhile are replayed if it may resume."""
        for session in self._sessions_of(process):
            if session.connection:
                session.connection.abort()
                session.connection = None
            if not resumable:
                del self._sessions[session.id]

    def silence(self, process: str, silent: bool = True) -> None:
        """Hold back every frame to a process, on new sockets too. They all stay open."""
        self._silent = self._silent | {process} if silent else self._silent - {process}
        for connection in self._connections:
            connection.outgoing.hold(connection.process in self._silent)

    async def serve(self, request: web.BaseRequest, process: str, url: str) -> web.StreamResponse:
        socket = web.WebSocketResponse(compress=False)
        transport = request.transport
        await socket.prepare(request)
        assert transport is not None
        connection = Connection(process, transport, self._latency, self._heartbeat)
        self._connections.add(connection)
        connection.outgoing.hold(process in self._silent)
        connection.send(_HELLO, {"heartbeat_interval": round(self._heartbeat * 1000)})
        watchdog = asyncio.create_task(self._close_when_overdue(connection))
        try:
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT:
                    break
                packet, sent_at = json.loads(frame.data), time.monotonic()
                connection.incoming.put(partial(self._receive, connection, url, packet, sent_at))
        finally:
            watchdog.cancel()
            self._connections.remove(connection)
            if session := self._session_on(connection):
                session.connection = None
        return socket

    async def _close_when_overdue(self, connection: Connection) -> None:
        """A socket has two heartbeat intervals to log in, and as long between heartbeats."""
        while True:
            since = connection.last_heartbeat if connection.logged_in else connection.opened_at
            if (left := since + 2 * self._heartbeat - time.monotonic()) <= 0:
                break
            await asyncio.sleep(left)
        if connection.process not in self._silent:  # It was never greeted, so it is not to blame.
            self.timed_out += 1
        connection.close(_TIMED_OUT if connection.logged_in else _NOT_AUTHENTICATED)

    def _receive(self, connection: Connection, url: str, packet: Json, sent_at: float) -> None:
        if connection not in self._connections or not connection.open:
            return
        op, payload = packet["op"], packet["d"]
        if op == HEARTBEAT:
            if connection.note_heartbeat(sent_at) or self._switches.acks_extra_heartbeats:
                connection.send(_HEARTBEAT_ACK)
            session = self._session_on(connection)
            if session and (payload or 0) >= session.last_guild_create:
                session.has_guilds = True
        elif op in (_IDENTIFY, _RESUME) and payload["token"] != self._token:
            connection.close(_AUTHENTICATION_FAILED)
        elif op == _IDENTIFY:
            self._identify(connection, url, payload)
        elif op == _RESUME:
            self._resume(connection, payload)

    def _sessions_of(self, process: str) -> list[Session]:
        return [each for each in self._sessions.values() if each.login.process == process]

    def _session_on(self, connection: Connection) -> Session | None:
        return next((s for s in self._sessions.values() if s.connection is connection), None)

    def _identify(self, connection: Connection, url: str, payload: Json) -> None:
        shard, count = payload.get("shard", (0, 1))
        login = Identify(
            time.monotonic(),
            connection.process,
            (shard, count),
            payload["intents"],
            payload.get("presence"),
        )
        if self._limits and self.identifies and login.at < self.identifies[-1].at + _IDENTIFY_EVERY:
            self.refused_identifies += 1
            connection.send(_INVALID_SESSION, False)
            return
        connection.logged_in = True
        self.identifies.append(login)
        for replaced in self._sessions_of(login.process):
            if replaced.login.shard == login.shard:
                del self._sessions[replaced.id]
        session = Session(f"session-{next(self._ids)}", login, connection)
        self._sessions[session.id] = session

        guilds = [guild for guild in self._guilds if session.owns(guild) and guild.has_bot]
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
        connection.ask_for_heartbeat()

    def _resume(self, connection: Connection, payload: Json) -> None:
        session = self._sessions.get(payload["session_id"])
        seen = payload["seq"] or 0
        if session is None or session.sequence - seen > len(session.sent):
            connection.send(_INVALID_SESSION, False)
            return
        self.resumes += 1
        session.connection, connection.logged_in = connection, True
        for sequence, text in session.sent:
            if sequence > seen:
                connection.write(text)
        session.dispatch("RESUMED", "{}")
        connection.ask_for_heartbeat()
