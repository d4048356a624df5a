"""The bot's messages, each with its versions in the order they were applied."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property

from .gateway import GUILD_MESSAGES, Gateway
from .refusals import Refusal
from .waiting import until
from .world import BOT, EPOCH_MS, Channel, Json, Member, Snowflakes, encode

EPHEMERAL = 1 << 6
_LOADING = 1 << 7
_KEPT_WITHOUT_HISTORY = 50  # public messages a channel


@dataclass(frozen=True)
class Attachment:
    id: int
    filename: str
    size: int
    description: str | None

    def payload(self) -> Json:
        # The bytes are not kept, so this is an address that nothing can fetch.
        url = f"attachment://{self.filename}"
        return vars(self) | {"id": str(self.id), "url": url, "proxy_url": url}


@dataclass(frozen=True)
class Draft:
    """What a request asks a message to become."""

    fields: Json
    uploads: dict[str, tuple[str, int]] = field(default_factory=dict)  # index: name and size


@dataclass(frozen=True, eq=False)
class Version:
    """A message as it stood after one write."""

    message: Message = field(repr=False)
    number: int
    at: float  # time.monotonic()
    content: str
    embeds: list[Json]
    components: list[Json]
    attachments: tuple[Attachment, ...]
    allowed_mentions: Json | None
    loading: bool

    @property
    def title(self) -> str:
        return self.embeds[0].get("title", "") if self.embeds else ""

    @property
    def text(self) -> str:
        """Every word shown outside the buttons."""
        parts = [self.content]
        for embed in self.embeds:
            parts += [embed.get("author", {}).get("name"), embed.get("title")]
            parts.append(embed.get("description"))
            for entry in embed.get("fields", ()):
                parts += [entry["name"], entry["value"]]
            parts.append(embed.get("footer", {}).get("text"))
        return "\n".join(filter(None, parts))

    @property
    def labels(self) -> list[str]:
        """The buttons that can be pressed."""
        return [button.get("label", "") for button in self._enabled_buttons()]

    def custom_id(self, label: str) -> str:
        for button in self._enabled_buttons():
            if button.get("label") == label:
                return str(button["custom_id"])
        raise LookupError(f"No enabled {label!r} among {self.labels} under {self.text!r}")

    def _enabled_buttons(self) -> Iterator[Json]:
        for row in self.components:
            for button in row["components"]:
                if "custom_id" in button and not button.get("disabled"):
                    yield button

    @cached_property
    def wire(self) -> str:
        # Encoded once: the callback's answer, the echo and the next click all carry it.
        shown = {
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": [attachment.payload() for attachment in self.attachments],
            "flags": EPHEMERAL * self.message.ephemeral | _LOADING * self.loading,
            "edited_timestamp": datetime.now(UTC).isoformat() if self.number else None,
        }
        return f"{self.message.wire_head},{encode(shown)[1:]}"


@dataclass(eq=False)
class Message:
    id: int
    channel: Channel
    owner: Member | None  # the only one who sees it, if it is ephemeral
    versions: list[Version] = field(default_factory=list, repr=False)
    deleted: bool = False

    @property
    def ephemeral(self) -> bool:
        return self.owner is not None

    @property
    def now(self) -> Version:
        return self.versions[-1]

    async def until(self, holds: Callable[[Version], object], timeout: float = 10) -> Version:
        """Wait until the newest version satisfies `holds`."""
        try:
            return await until(lambda: self.now if holds(self.now) else None, timeout)
        except TimeoutError:
            raise TimeoutError(f"After {timeout} s it still reads {self.now.text!r}") from None

    @cached_property
    def wire_head(self) -> str:
        """The fields that never change, as a JSON object left open."""
        created = datetime.fromtimestamp(((self.id >> 22) + EPOCH_MS) / 1000, UTC)
        fixed = {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": BOT.user,
            "timestamp": created.isoformat(),
            "mentions": [],
            "mention_roles": [],
        }
        return encode(fixed)[:-1]


class Messages:
    """Applies writes to messages, and tells the gateway of the public ones."""

    def __init__(
        self, gateway: Gateway, snowflake: Snowflakes, *, history: bool, echoes: bool
    ) -> None:
        self.echoes = echoes
        self._gateway = gateway
        self._snowflake = snowflake
        self._history = history
        self._membership = encode(BOT.membership)

    def post(
        self, channel: Channel, draft: Draft, owner: Member | None = None, *, loading: bool = False
    ) -> Message:
        if channel.deleted:
            raise Refusal(10003)
        message = Message(self._snowflake(), channel, owner)
        blank = Version(message, -1, 0, "", [], [], (), None, loading=False)
        message.versions.append(self._revise(blank, draft, loading))
        if not message.ephemeral:
            channel.public[message.id] = message
            if not self._history and len(channel.public) > _KEPT_WITHOUT_HISTORY:
                del channel.public[next(iter(channel.public))]
        self._echo("MESSAGE_CREATE", message)
        return message

    def edit(self, message: Message, draft: Draft) -> Version:
        self.require(message)
        message.versions.append(self._revise(message.now, draft, loading=False))
        if not self._history:
            del message.versions[:-1]
        self._echo("MESSAGE_UPDATE", message)
        return message.now

    def delete(self, *messages: Message, bulk: bool = False, announce: bool = True) -> None:
        channel = messages[0].channel
        for message in messages:
            self.require(message)
            message.deleted = True
            channel.public.pop(message.id, None)
        ids = [str(message.id) for message in messages if not message.ephemeral]
        if ids and announce:
            where = {"channel_id": str(channel.id), "guild_id": str(channel.guild.id)}
            event = "MESSAGE_DELETE_BULK" if bulk else "MESSAGE_DELETE"
            which = {"ids": ids} if bulk else {"id": ids[0]}
            self._gateway.publish(channel.guild, event, encode(where | which), GUILD_MESSAGES)

    def require(self, message: Message) -> None:
        if message.channel.deleted:
            raise Refusal(10003)
        if message.deleted:
            raise Refusal(10008)

    def _revise(self, old: Version, draft: Draft, loading: bool) -> Version:
        fields = draft.fields
        return Version(
            old.message,
            old.number + 1,
            time.monotonic(),
            fields.get("content", old.content) or "",
            fields.get("embeds", old.embeds) or [],
            fields.get("components", old.components) or [],
            self._attachments(old, draft),
            fields.get("allowed_mentions"),
            loading,
        )

    def _attachments(self, old: Version, draft: Draft) -> tuple[Attachment, ...]:
        listed = {str(entry["id"]): entry for entry in draft.fields.get("attachments") or ()}
        kept = old.attachments
        if "attachments" in draft.fields:
            kept = tuple(each for each in kept if str(each.id) in listed)
        return kept + tuple(
            Attachment(self._snowflake(), name, size, listed.get(index, {}).get("description"))
            for index, (name, size) in draft.uploads.items()
        )

    def _echo(self, event: str, message: Message) -> None:
        if self.echoes and not message.ephemeral:
            guild = message.channel.guild
            extra = f'"guild_id":"{guild.id}","member":{self._membership}'
            payload = f"{message.now.wire[:-1]},{extra}}}"
            self._gateway.publish(guild, event, payload, GUILD_MESSAGES)
