"""What each REST route does."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from cachetools import TTLCache
from discord import Permissions

from .chats import Chat
from .commands import Commands
from .interactions import Interactions, Kind
from .messages import Draft, Message
from .refusals import Refusal
from .switches import Switches
from .world import BOT, Channel, Guild, Json, Member, encode
from .writes import Messages

_NONCE_SECONDS = 120  # "A few minutes".
_APPLICATION = {
    "id": str(BOT.id),
    "name": BOT.name,
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": Member(1, "owner").user,
    "verify_key": "",
    "flags": 0,
}
_LOGIN_LIMIT = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}


@dataclass(frozen=True)
class Call:
    method: str
    path: str
    authorization: str | None
    body: Any
    uploads: dict[str, tuple[str, int]]
    gateway_url: str
    query: Mapping[str, str]

    @property
    def draft(self) -> Draft:
        return Draft(self.body, self.uploads)


@dataclass
class Routes:
    token: str
    recommended_shards: int
    channels: dict[int, Channel]
    commands: Commands
    messages: Messages
    interactions: Interactions
    switches: Switches
    make_thread: Callable[[Channel, str, int], Channel]
    guilds: list[Guild]
    portal: Json = field(default_factory=dict)
    chat_calls: list[str] = field(default_factory=list)
    _by_nonce: TTLCache = field(default_factory=lambda: TTLCache(1_000, _NONCE_SECONDS))

    def apply(self, call: Call) -> str | None:
        """Carry out a call and return its JSON answer, if it has one."""
        match call.method, call.path.split("/")[1:]:
            case "POST", ["interactions", _, token, "callback"]:
                return self._callback(token, call)
            case "POST", ["webhooks", _, token]:
                return self.interactions.follow_up(token, call.draft).now.wire
            case _, ["webhooks", _, token, "messages", message_id]:
                return self._on_message(self.interactions.message(token, message_id), call)
            # The routes above are authorised by the interaction's token alone.
            case _ if call.authorization != f"Bot {self.token}":
                raise Refusal(status=401)
            case _, [("channels" | "guilds") as kind, id, *_] if self._is_a_chat(kind, int(id)):
                self.chat_calls.append(f"{call.method} {call.path}")
                raise Refusal(50001)
            case "POST", ["channels", channel_id, "messages"]:
                return self._post(self._channel(channel_id, call), call).now.wire
            case "GET", ["channels", channel_id, "messages"]:
                channel = self._channel(channel_id, call)
                readable = Permissions(channel.app_permissions).read_message_history
                newest = channel.messages[:-101:-1] if readable else []
                return f"[{','.join(message.now.wire for message in newest)}]"
            case "POST", ["channels", channel_id, "threads"]:
                parent = self._channel(channel_id, call)
                if parent.parent or not Permissions(parent.app_permissions).create_public_threads:
                    raise Refusal(50013)
                minutes = call.body.get("auto_archive_duration") or parent.auto_archive_minutes
                return self.make_thread(parent, call.body["name"], minutes).wire
            case "PATCH", ["channels", channel_id]:
                thread = self._channel(channel_id, call)
                if not thread.parent or set(call.body) - {"name"} != {"archived"}:
                    raise Refusal(50013)
                thread.name = call.body.get("name", thread.name)
                self.messages.archive(thread, call.body["archived"])
                return thread.wire
            case "GET", ["guilds", guild_id, "threads", "active"]:
                guild = self._guild(guild_id)
                return encode(
                    {"threads": [each.payload() for each in guild.open_threads], "members": []}
                )
            case "PUT" | "DELETE", ["guilds", guild_id, "members", user_id, "roles", role_id]:
                holders = self._guild(guild_id).prizes[int(role_id)]
                (holders.add if call.method == "PUT" else holders.discard)(int(user_id))
                return None
            case _, ["channels", channel_id, "messages", message_id]:
                message = self._channel(channel_id, call).public.get(int(message_id))
                if message is None:
                    raise Refusal(10008)
                return self._on_message(message, call)
            case "GET", ["channels", channel_id]:
                return self._channel(channel_id, call).wire
            case "GET", ["users", "@me"]:
                return encode(BOT.user)
            case "GET", ["oauth2", "applications", "@me"] | ["applications", "@me"]:
                installs = {each: {} for each in self.commands.installs}
                return encode(_APPLICATION | {"integration_types_config": installs} | self.portal)
            case "GET", ["users", "@me", "guilds"]:
                after, limit = int(call.query.get("after", 0)), int(call.query.get("limit", 200))
                joined = [each for each in self.guilds if each.has_bot and each.id > after]
                return encode([each.listed() for each in joined[:limit]])
            case "GET", ["gateway", "bot"]:
                advice = {"shards": self.recommended_shards, "session_start_limit": _LOGIN_LIMIT}
                return encode(advice | {"url": call.gateway_url})
            case "GET", ["applications", _, "commands"]:
                return encode(self.commands.registered)
            case "PUT", ["applications", _, "commands"]:
                self.commands.replace(call.body)
                return encode(self.commands.registered)
            case "GET", ["applications", _, "guilds", guild_id, "commands"]:
                return encode(self.commands.in_guild.get(int(guild_id), []))
            case "PUT", ["applications", _, "guilds", guild_id, "commands"]:
                self.commands.replace_in(int(guild_id), call.body)
                return encode(self.commands.in_guild[int(guild_id)])
        raise Refusal(status=404)

    def _guild(self, id: str) -> Guild:
        return next(c.guild for c in self.channels.values() if c.guild.id == int(id))

    def _is_a_chat(self, kind: str, id: int) -> bool:
        if kind == "channels":
            return isinstance(self.channels.get(id), Chat)
        return any(isinstance(c, Chat) and c.guild.id == id for c in self.channels.values())

    def _post(self, channel: Channel, call: Call) -> Message:
        nonce = call.body.get("nonce") if call.body.get("enforce_nonce") else None
        if nonce in self._by_nonce:
            return self._by_nonce[nonce]
        message = self.messages.post(channel, call.draft)
        if nonce:
            self._by_nonce[nonce] = message
        return message

    def _callback(self, name: str, call: Call) -> str:
        draft = Draft(call.body.get("data") or {}, call.uploads)
        token = self.interactions.respond(name, call.body["type"], draft)
        message = token.original
        if message is None:  # Suggestions.
            return encode({"interaction": {"id": str(token.id), "type": 4}})
        interaction = {
            "id": str(token.id),
            "type": 3 if token.clicked else 2,
            "response_message_id": str(message.id),
            "response_message_loading": message.now.loading,
            "response_message_ephemeral": message.ephemeral,
        }
        # Discord's docs promise the message only for these two kinds.
        shown = f',"message":{message.now.wire}' * (token.kind in (Kind.MESSAGE, Kind.UPDATE))
        resource = f'{{"type":{call.body["type"]}{shown}}}'
        return f'{{"interaction":{encode(interaction)},"resource":{resource}}}'

    def _on_message(self, message: Message, call: Call) -> str | None:
        match call.method:
            case "GET":
                self.messages.require(message)
                return message.now.wire
            case "PATCH":
                return self.messages.edit(message, call.draft).wire
            case "DELETE":
                self.messages.delete(message)
                return None
        raise Refusal(status=405)

    def _channel(self, channel_id: str, call: Call) -> Channel:
        """The channel, if the bot may make this call there. Tokens need no permissions."""
        channel = self.channels.get(int(channel_id))
        if channel is None or channel.deleted:
            raise Refusal(10003)
        if not channel.visible:
            raise Refusal(50001)
        sends = "/messages" in call.path and (
            call.method == "POST"
            or (call.method == "PATCH" and self.switches.edits_need_send_messages)
        )
        needed = Permissions(
            send_messages=sends and not channel.parent,
            send_messages_in_threads=sends and bool(channel.parent),
            embed_links=bool(call.body.get("embeds")),
            attach_files=bool(call.uploads),
        )
        if needed.value & ~channel.app_permissions:
            raise Refusal(50013)
        return channel
