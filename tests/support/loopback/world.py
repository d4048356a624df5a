"""Guilds, channels and members, and how Discord spells them."""

from __future__ import annotations

import json
import time
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from discord import Permissions

if TYPE_CHECKING:
    from .messages import Message

Json = dict[str, Any]

EPOCH_MS = 1_420_070_400_000
ORDINARY = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    use_application_commands=True,
    use_external_apps=True,
).value
SERVER_INSTALL, USER_INSTALL = "0", "1"

# Divisible by every count up to 16, so the nth guild is on shard n % count.
_FIRST_GUILD_MS = 720_720 * 300_000
_JOINED = "2024-01-01T00:00:00+00:00"

encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Snowflakes:
    """Rising ids that hold the real time, as Discord's do."""

    def __init__(self) -> None:
        self._last = 0
        self.skipped_ms = 0

    @property
    def now_ms(self) -> int:
        return time.time_ns() // 1_000_000 + self.skipped_ms

    def __call__(self) -> int:
        self._last = max(self._last + 1, (self.now_ms - EPOCH_MS) << 22)
        return self._last


@dataclass(frozen=True)
class Member:
    """A user who belongs to every guild."""

    id: int
    name: str
    bot: bool = False
    permissions: int = ORDINARY
    has_avatar: bool = False
    has_app: bool = False  # Added to their account.

    @property
    def mention(self) -> str:
        return f"<@{self.id}>"

    @cached_property
    def user(self) -> Json:
        return {
            "id": str(self.id),
            "username": self.name,
            "global_name": self.name,
            "discriminator": "0",
            "avatar": f"{self.id:032x}" if self.has_avatar else None,
            "bot": self.bot,
        }

    @cached_property
    def membership(self) -> Json:
        return {"roles": [], "joined_at": _JOINED, "flags": 0, "permissions": str(self.permissions)}

    @cached_property
    def wire(self) -> str:
        return encode(self.membership | {"user": self.user})


# A fixed id, so that a database outlives the rig that filled it.
BOT = Member(900_000_000_000_000_000, "warbot", bot=True)


@dataclass(eq=False)
class Guild:
    number: int
    channels: list[Channel] = field(default_factory=list, repr=False)
    has_bot: bool = True  # Without the bot user, only interactions and their tokens work.
    locale: str = "en-US"  # Its members' too.
    joined_at: str = _JOINED  # When it added the bot: so long ago that no welcome is due.
    name: str = ""
    permissions: int = ORDINARY  # Of the bot's roles, as its list of guilds gives them.
    # Who holds each role that the bot may hand out, by its id. Set it before the bot starts.
    prizes: dict[int, set[int]] = field(default_factory=dict, repr=False)

    @cached_property
    def id(self) -> int:
        return (_FIRST_GUILD_MS + self.number) << 22

    @property
    def threads(self) -> list[Channel]:
        return [each for each in self.channels if each.parent and not each.deleted]

    @property
    def open_threads(self) -> list[Channel]:
        return [thread for thread in self.threads if not thread.archived]

    def shard(self, count: int) -> int:
        return (self.id >> 22) % count

    def listed(self) -> Json:
        named = {"id": str(self.id), "name": self.name or f"Guild {self.number}"}
        plain = {"icon": None, "banner": None, "owner": False, "features": []}
        return named | plain | {"permissions": str(self.permissions)}

    def payload(self) -> Json:
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": str(ORDINARY)}
        roles = [{"id": str(id), "name": "Prize", "position": 1} for id in self.prizes]
        own = {"id": str(self.id + 1), "name": BOT.name, "position": 2, "managed": True}
        own["permissions"] = str(Permissions(manage_roles=True).value)
        bots = [own] if roles else []
        bot = {"user": BOT.user, "joined_at": self.joined_at, "roles": [r["id"] for r in bots]}
        return {
            "id": str(self.id),
            "name": f"Guild {self.number}",
            "owner_id": "1",
            "member_count": 1,
            "roles": [everyone, *roles, *bots],
            "members": [BOT.membership | bot],
            "channels": [
                each.payload() for each in self.channels if not (each.deleted or each.parent)
            ],
            "threads": [thread.payload() for thread in self.open_threads],
        }


@dataclass(eq=False)
class Channel:
    id: int
    guild: Guild
    name: str
    denied: int = 0  # By an overwrite for the bot.
    deleted: bool = False
    parent: Channel | None = None  # Then it is a public thread that the bot made.
    archived: bool = False
    auto_archive_minutes: int = 1440
    public: dict[int, Message] = field(default_factory=dict, repr=False)
    notified: list[int] = field(default_factory=list, repr=False)  # User ids, once for each ping.

    @property
    def app_permissions(self) -> int:
        """As interactions report them: losing View Channel or Send Messages clears no other."""
        return (self.parent.app_permissions if self.parent else ORDINARY) & ~self.denied

    @property
    def context(self) -> int:
        return 0

    def installs(self, member: Member) -> Json:
        """The `authorizing_integration_owners` of a command that this member sends here."""
        own = {USER_INSTALL: str(member.id)} if member.has_app else {}
        return {SERVER_INSTALL: str(self.guild.id)} | own

    def forces_private(self, member: Member) -> bool:
        return False

    @property
    def visible(self) -> bool:
        return self.guild.has_bot and Permissions(self.app_permissions).view_channel

    @property
    def messages(self) -> list[Message]:
        """What everyone sees here now, oldest first."""
        return list(self.public.values())

    def payload(self) -> Json:
        if self.parent:
            state = {
                "archived": self.archived,
                "auto_archive_duration": self.auto_archive_minutes,
                "archive_timestamp": _JOINED,
            }
            where = {"guild_id": str(self.guild.id), "parent_id": str(self.parent.id), "type": 11}
            counts = {"message_count": 0, "member_count": 1, "thread_metadata": state}
            return {"id": str(self.id), "name": self.name, "owner_id": str(BOT.id)} | where | counts
        overwrite = {"id": str(BOT.id), "type": 1, "allow": "0", "deny": str(self.denied)}
        return {
            "id": str(self.id),
            "guild_id": str(self.guild.id),
            "type": 0,
            "name": self.name,
            "position": 0,
            "permission_overwrites": [overwrite] if self.denied else [],
        }

    def deny(self, permissions: int) -> None:
        self.denied = permissions
        vars(self).pop("wire", None)

    def archive(self, archived: bool) -> None:
        self.archived = archived
        vars(self).pop("wire", None)

    @cached_property
    def wire(self) -> str:
        return encode(self.payload())
