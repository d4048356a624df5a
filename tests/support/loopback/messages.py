"""The bot's messages, each with its versions in the order they were applied."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property

from .waiting import until
from .world import BOT, EPOCH_MS, Channel, Json, Member, encode

EPHEMERAL = 1 << 6
_LOADING = 1 << 7
FILE_HOST = "https://cdn.invalid"  # The bytes are not kept, so nothing can fetch from it.


def embed_texts(embed: Json) -> list[str]:
    """The parts of an embed that count towards a message's 6,000 characters."""
    parts = [(embed.get("author") or {}).get("name"), embed.get("title"), embed.get("description")]
    for entry in embed.get("fields") or ():
        parts += [entry["name"], entry["value"]]
    parts.append((embed.get("footer") or {}).get("text"))
    return list(filter(None, parts))


def chatter(id: int, author: Member, channel: Channel) -> str:
    """A member's message, with the fields that Discord sends even when they are empty."""
    where = {"id": str(id), "channel_id": str(channel.id), "guild_id": str(channel.guild.id)}
    who = {"author": author.user, "member": author.membership, "nonce": str(id - 1)}
    when = {"timestamp": datetime.now(UTC).isoformat(), "edited_timestamp": None}
    lists = ("attachments", "embeds", "components", "mentions", "mention_roles")
    plain = {"type": 0, "flags": 0, "content": "", "channel_type": 0}
    off = dict.fromkeys(("tts", "pinned", "mention_everyone"), False)
    return encode(where | who | when | plain | off | dict.fromkeys(lists, ()))


@dataclass(frozen=True)
class Attachment:
    id: int
    channel_id: int
    filename: str
    size: int
    description: str | None

    @property
    def url(self) -> str:
        return f"{FILE_HOST}/attachments/{self.channel_id}/{self.id}/{self.filename}"

    def payload(self) -> Json:
        named = {"id": str(self.id), "filename": self.filename, "description": self.description}
        return named | {"size": self.size, "url": self.url, "proxy_url": self.url}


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
    seen_at: float  # When it reaches the players' screens.
    content: str
    embeds: list[Json]
    components: list[Json]
    attachments: tuple[Attachment, ...]
    allowed_mentions: Json | None
    loading: bool
    lists_embedded_files: bool = True

    @property
    def title(self) -> str:
        return self.embeds[0].get("title", "") if self.embeds else ""

    @property
    def text(self) -> str:
        """Every word shown outside the buttons."""
        parts = [self.content, *(text for embed in self.embeds for text in embed_texts(embed))]
        return "\n".join(filter(None, parts))

    @property
    def picture(self) -> Attachment | None:
        """The first file that an embed shows."""
        return next(filter(self._embedded, self.attachments), None)

    @property
    def buttons(self) -> list[Json]:
        """Those that have an id, disabled or not."""
        return [
            each for row in self.components for each in row["components"] if "custom_id" in each
        ]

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
        return (button for button in self.buttons if not button.get("disabled"))

    def _embedded(self, file: Attachment) -> bool:
        return any((embed.get("image") or {}).get("url") == file.url for embed in self.embeds)

    @cached_property
    def wire(self) -> str:
        # Encoded once: the callback's answer, the echo and the next click all carry it.
        shown = {
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": [
                file.payload()
                for file in self.attachments
                if self.lists_embedded_files or not self._embedded(file)
            ],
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
    installs: Json = field(default_factory=dict)  # Of the interaction that made it, if one did.

    @property
    def ephemeral(self) -> bool:
        return self.owner is not None

    @property
    def now(self) -> Version:
        return self.versions[-1]

    @property
    def on_screen(self) -> Version:
        """What players see, which with latency may be behind."""
        now = time.monotonic()
        arrived = (version for version in reversed(self.versions) if version.seen_at <= now)
        return next(arrived, self.versions[0])

    async def until(self, holds: Callable[[Version], object], timeout: float = 10) -> Version:
        """Wait until the version on screen satisfies `holds`."""
        try:
            return await until(lambda: shown if holds(shown := self.on_screen) else None, timeout)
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
