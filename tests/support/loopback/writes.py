"""Posting, editing and deleting messages, with Discord's checks on what they become."""

import re
import time

from .gateway import GUILD_MESSAGES, Gateway
from .latency import Latency
from .messages import FILE_HOST, Attachment, Draft, Message, Version, embed_texts
from .refusals import Refusal, Violation
from .switches import Switches
from .world import BOT, Channel, Json, Member, Snowflakes, encode

_KEPT_WITHOUT_HISTORY = 50  # public messages a channel
_MOST_EMBED_CHARACTERS = 6_000
_MENTION = re.compile(r"<@!?(\d+)>")


class Messages:
    """Applies writes to messages, and tells the gateway of the public ones."""

    def __init__(
        self,
        gateway: Gateway,
        snowflake: Snowflakes,
        switches: Switches,
        latency: Latency,
        *,
        history: bool,
        echoes: bool,
    ) -> None:
        self.echoes = echoes
        self._gateway = gateway
        self._snowflake = snowflake
        self._switches = switches
        self._latency = latency
        self._history = history
        self._membership = encode(BOT.membership)

    def post(
        self, channel: Channel, draft: Draft, owner: Member | None = None, *, loading: bool = False
    ) -> Message:
        if channel.deleted:
            raise Refusal(10003)
        message = Message(self._snowflake(), channel, owner)
        blank = Version(message, -1, 0, 0, "", [], [], (), None, loading=False)
        message.versions.append(self._revise(blank, draft, loading))
        if not message.ephemeral:
            self.archive(channel, False)
            channel.public[message.id] = message
            if not self._history and len(channel.public) > _KEPT_WITHOUT_HISTORY:
                del channel.public[next(iter(channel.public))]
        self._notify(message)
        self._echo("MESSAGE_CREATE", message)
        return message

    def edit(self, message: Message, draft: Draft) -> Version:
        self.require(message)
        if message.channel.archived and not message.ephemeral:
            raise Refusal(50083)
        message.versions.append(self._revise(message.now, draft, loading=False))
        if not self._history:
            del message.versions[:-1]
        self._echo("MESSAGE_UPDATE", message)
        return message.now

    def update(self, message: Message, draft: Draft) -> Version:
        """Edit as a click's response."""
        if not self._switches.response_keeps_picture:
            draft = Draft({"attachments": []} | draft.fields, draft.uploads)
        return self.edit(message, draft)

    def fill_in(self, thinking: Message, draft: Draft) -> Version:
        """Discord turns the first follow-up after "thinking" into an edit of that message."""
        version = self.edit(thinking, draft)
        if self._switches.deferred_mention_notifies:
            self._notify(thinking)
        return version

    def delete(self, *messages: Message, bulk: bool = False, announce: bool = True) -> None:
        channel = messages[0].channel
        for message in messages:
            self.require(message)
            message.deleted = True
            channel.public.pop(message.id, None)
        ids = [str(message.id) for message in messages if not message.ephemeral]
        if ids and announce and channel.visible:
            where = {"channel_id": str(channel.id), "guild_id": str(channel.guild.id)}
            event = "MESSAGE_DELETE_BULK" if bulk else "MESSAGE_DELETE"
            which = {"ids": ids} if bulk else {"id": ids[0]}
            self._gateway.publish(channel.guild, event, encode(where | which), GUILD_MESSAGES)

    def archive(self, thread: Channel, archived: bool) -> None:
        """An archived thread refuses edits, and a post opens it again."""
        if thread.archived != archived:
            thread.archive(archived)
            if thread.visible:
                self._gateway.publish(thread.guild, "THREAD_UPDATE", thread.wire)

    def require(self, message: Message) -> None:
        if message.channel.deleted:
            raise Refusal(10003)
        if message.deleted:
            raise Refusal(10008)

    def _revise(self, old: Version, draft: Draft, loading: bool) -> Version:
        fields, files, now = draft.fields, self._attachments(old, draft), time.monotonic()
        version = Version(
            old.message,
            old.number + 1,
            now,
            max(now + self._latency.draw(), old.seen_at),
            fields.get("content", old.content) or "",
            [_resolved(embed, files) for embed in fields.get("embeds", old.embeds) or ()],
            fields.get("components", old.components) or [],
            files,
            fields.get("allowed_mentions"),
            loading,
            self._switches.lists_embedded_files,
        )
        _check(version)
        return version

    def _attachments(self, old: Version, draft: Draft) -> tuple[Attachment, ...]:
        listed = {str(entry["id"]): entry for entry in draft.fields.get("attachments") or ()}
        kept = old.attachments
        if "attachments" in draft.fields:
            kept = tuple(each for each in kept if str(each.id) in listed)
        return kept + tuple(
            Attachment(
                self._snowflake(),
                old.message.channel.id,
                name,
                size,
                listed.get(index, {}).get("description"),
            )
            for index, (name, size) in draft.uploads.items()
        )

    def _notify(self, message: Message) -> None:
        if self._history and not message.ephemeral:
            message.channel.notified += _mentioned(message.now)

    def _echo(self, event: str, message: Message) -> None:
        if self.echoes and not message.ephemeral and message.channel.visible:
            guild = message.channel.guild
            extra = f'"guild_id":"{guild.id}","member":{self._membership}'
            payload = f"{message.now.wire[:-1]},{extra}}}"
            self._gateway.publish(guild, event, payload, GUILD_MESSAGES)


def _resolved(embed: Json, files: tuple[Attachment, ...]) -> Json:
    """An image that names a file gets that file's address, or goes if the file has."""
    url = (embed.get("image") or {}).get("url", "")
    if not url.startswith(("attachment://", FILE_HOST)):
        return embed
    for file in reversed(files):
        if url in (f"attachment://{file.filename}", file.url):
            return embed | {"image": {"url": file.url, "proxy_url": file.url}}
    return {key: value for key, value in embed.items() if key != "image"}


def _check(version: Version) -> None:
    """The rules that Discord's OpenAPI description cannot state."""
    length = sum(len(text) for embed in version.embeds for text in embed_texts(embed))
    if length > _MOST_EMBED_CHARACTERS:
        raise Violation(f"its embeds have {length:,} characters")
    ids = [button["custom_id"] for button in version.buttons]
    if len(set(ids)) < len(ids):
        raise Violation(f"a custom id is used twice among {ids}")
    parts = version.content.strip(), version.embeds, version.components, version.attachments
    if not (any(parts) or version.loading):
        raise Violation("the message is empty")


def _mentioned(version: Version) -> list[int]:
    users = dict.fromkeys(map(int, _MENTION.findall(version.content)))
    allowed = version.allowed_mentions
    if allowed is None or "users" in (allowed.get("parse") or ()):
        return list(users)
    return [user for user in users if user in map(int, allowed.get("users") or ())]
