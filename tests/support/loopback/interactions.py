"""An interaction's life: sent, answered once within 3 s, then followed up through its token."""

from __future__ import annotations

import asyncio
import time
from collections import Counter, defaultdict, deque
from collections.abc import Generator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from .messages import EPHEMERAL, Draft, Message, Version
from .refusals import Refusal, Violation
from .switches import Switches
from .world import BOT, SERVER_INSTALL, Channel, Json, Member, Snowflakes, encode
from .writes import Messages

DEADLINE = 3.0
_TOKEN_LIFETIME = 15 * 60
_FOLLOW_UPS = 5  # For an app that only a user has installed.
_KEPT_WITHOUT_HISTORY = 16  # answered tokens a channel


class Kind(IntEnum):
    """The first response, by Discord's callback type."""

    REFUSED = -1  # By Discord itself: the bot never hears of it.
    MISSED = 0
    MESSAGE = 4
    DEFERRED_MESSAGE = 5
    DEFERRED_UPDATE = 6
    UPDATE = 7
    SUGGESTIONS = 8


@dataclass(frozen=True)
class Response:
    kind: Kind
    latency: float  # seconds
    message: Message | None  # the one made or updated, which goes on changing
    version: Version | None  # that message as this response left it
    follow_ups: list[Message]  # grows as they arrive

    @property
    def missed(self) -> bool:
        return self.kind is Kind.MISSED

    @property
    def failed(self) -> bool:
        """Whether the player is shown "This interaction failed"."""
        return self.kind in (Kind.REFUSED, Kind.MISSED)


@dataclass(eq=False, slots=True)
class Token:
    """What Discord remembers of an interaction. It holds no version, so that many are cheap."""

    id: int
    member: Member
    channel: Channel
    label: str  # Of the button, or the command with its slash.
    clicked: Message | None
    sent_at: float
    installs: Json
    waiting: tuple[asyncio.Future[Response], asyncio.TimerHandle] | None = None
    kind: Kind | None = None
    original: Message | None = None
    follow_ups: list[Message] = field(default_factory=list)
    refusals: list[int] = field(default_factory=list)
    choices: list[Json] | None = None  # Suggested for an option.

    def viewer(self, draft: Draft) -> Member | None:
        asked = (draft.fields.get("flags") or 0) & EPHEMERAL
        return self.member if asked or self.channel.forces_private(self.member) else None


@dataclass(frozen=True, eq=False)
class Interaction:
    """A command or click on its way. Await it for the first response, or the miss after 3 s."""

    token: Token
    wire: str = field(repr=False)
    _response: asyncio.Future[Response]

    def __await__(self) -> Generator[Any, None, Response]:
        return self._response.__await__()

    @property
    def id(self) -> int:
        return self.token.id

    @property
    def answered(self) -> bool:
        return self.token.kind not in (None, Kind.REFUSED, Kind.MISSED)

    @property
    def follow_ups(self) -> list[Message]:
        return self.token.follow_ups

    @property
    def refusals(self) -> list[int]:
        """The codes given to late (10062) and repeated (40060) responses."""
        return self.token.refusals


class Interactions:
    def __init__(
        self, messages: Messages, snowflake: Snowflakes, switches: Switches, *, history: bool
    ) -> None:
        self.missed = 0
        self.failed: Counter[str] = Counter()
        self._switches = switches
        self._messages = messages
        self._snowflake = snowflake
        self._history = history
        self._tokens: dict[str, Token] = {}
        self._settled: defaultdict[Channel, deque[Token]] = defaultdict(deque)
        self._expired_before = 0.0

    def click(self, member: Member, seen: Version, label: str) -> Interaction:
        """Discord checks a click against the message as it is now, whatever the player saw."""
        message, custom_id = seen.message, seen.custom_id(label)
        invoked = f'{{"component_type":2,"custom_id":{encode(custom_id)}}}'
        interaction = self.open(member, message.channel, label, invoked, message)
        there = any(
            button["custom_id"] == custom_id
            and (self._switches.delivers_disabled_clicks or not button.get("disabled"))
            for button in message.now.buttons
        )
        if not there or message.deleted or message.channel.deleted:
            self._settle(interaction.token, Kind.REFUSED)
        return interaction

    def open(
        self,
        member: Member,
        channel: Channel,
        label: str,
        invoked: str,
        clicked: Message | None = None,
        typing: bool = False,
    ) -> Interaction:
        """Start the clock on an interaction; `invoked` is its JSON `data`."""
        # Someone without the app clicks on the strength of the install that made the message.
        installs = channel.installs(member) or (clicked.installs if clicked else {})
        now = time.monotonic()
        token = Token(self._snowflake(), member, channel, label, clicked, now, installs)
        self._tokens[f"token-{token.id}"] = token
        loop = asyncio.get_running_loop()
        response: asyncio.Future[Response] = loop.create_future()
        token.waiting = response, loop.call_later(DEADLINE, self._settle, token, Kind.MISSED)
        source = f'"type":3,"message":{clicked.now.wire}' if clicked else f'"type":{2 + 2 * typing}'
        guild, locale = channel.guild, channel.guild.locale
        who = (
            f'"guild_id":"{guild.id}","guild_locale":"{locale}","member":{member.wire},'
            f'"guild":{{"id":"{guild.id}","locale":"{locale}","features":[]}}'
            if guild.id
            else f'"user":{encode(member.user)}'
        )
        wire = (
            f'{{"id":"{token.id}","token":"token-{token.id}","application_id":"{BOT.id}",'
            f'"version":1,"context":{channel.context},"locale":"{locale}",{who},'
            f'"channel_id":"{channel.id}","channel":{channel.wire},"entitlements":[],'
            f'"authorizing_integration_owners":{encode(installs)},'
            f'"app_permissions":"{channel.app_permissions}","attachment_size_limit":10485760,'
            f'"data":{invoked},{source}}}'
        )
        return Interaction(token, wire, response)

    def respond(self, name: str, callback_type: int, draft: Draft) -> Token:
        token = self._tokens.get(name)
        if token is None:
            raise Refusal(10062)
        # The timer may be overdue, when the loop is busy.
        if token.kind is None and time.monotonic() - token.sent_at > DEADLINE:
            self._settle(token, Kind.MISSED)
        if token.kind is not None:
            token.refusals.append(40060 if token.original else 10062)
            raise Refusal(token.refusals[-1])

        match callback_type:
            case Kind.MESSAGE | Kind.DEFERRED_MESSAGE:
                loading = callback_type == Kind.DEFERRED_MESSAGE
                token.original = self._post(token, draft, loading=loading)
            case Kind.UPDATE if token.clicked:
                token.original = self._messages.update(token.clicked, draft).message
            case Kind.DEFERRED_UPDATE if token.clicked:
                token.original = token.clicked
            case Kind.SUGGESTIONS if not token.clicked:
                token.choices = draft.fields["choices"]
            case _:
                raise Violation(f"type {callback_type} does not answer this interaction")
        self._settle(token, Kind(callback_type))
        return token

    def follow_up(self, name: str, draft: Draft) -> Message:
        token = self._live(name)
        if SERVER_INSTALL not in token.installs and len(token.follow_ups) >= _FOLLOW_UPS:
            raise Refusal(40094)
        if token.original and token.original.now.loading:
            message = self._messages.fill_in(token.original, draft).message
        else:
            message = self._post(token, draft)
        token.follow_ups.append(message)
        return message

    def message(self, name: str, message_id: str) -> Message:
        """A message that this token may edit: its original, or one of its follow-ups."""
        token = self._live(name)
        assert token.original is not None
        if message_id in ("@original", str(token.original.id)):
            return token.original
        for message in token.follow_ups:
            if str(message.id) == message_id:
                return message
        raise Refusal(10008)

    def expire(self) -> None:
        self._expired_before = time.monotonic()

    def _post(self, token: Token, draft: Draft, *, loading: bool = False) -> Message:
        message = self._messages.post(token.channel, draft, token.viewer(draft), loading=loading)
        message.installs = token.installs
        return message

    def _live(self, name: str) -> Token:
        token = self._tokens.get(name)
        if token is None or token.original is None:
            raise Refusal(10015)
        if token.sent_at < max(self._expired_before, time.monotonic() - _TOKEN_LIFETIME):
            raise Refusal(50027)
        return token

    def _settle(self, token: Token, kind: Kind) -> None:
        assert token.waiting is not None
        response, timer = token.waiting
        timer.cancel()
        token.waiting, token.kind = None, kind
        self.missed += kind is Kind.MISSED
        if kind in (Kind.REFUSED, Kind.MISSED):
            self.failed[token.label] += 1
        if not response.cancelled():
            latency = time.monotonic() - token.sent_at
            version = token.original.now if token.original else None
            response.set_result(Response(kind, latency, token.original, version, token.follow_ups))
        if not self._history:
            settled = self._settled[token.channel]
            settled.append(token)
            if len(settled) > _KEPT_WITHOUT_HISTORY:
                del self._tokens[f"token-{settled.popleft().id}"]
