"""Channels that an app reaches only through someone's account, and how Discord spells them."""

from dataclasses import dataclass
from enum import StrEnum

from discord import Permissions

from .world import SERVER_INSTALL, USER_INSTALL, Channel, Guild, Json, Member

_IN_ANY_CHAT = Permissions(embed_links=True, attach_files=True, mention_everyone=True)


class ChatKind(StrEnum):
    DM = "dm"
    GROUP = "group"
    BOT_DM = "bot-dm"
    SERVER = "server"  # One without the app.


class NoGuild(Guild):
    """Where DMs and groups are. Its id puts their events on shard 0."""

    id = 0


@dataclass(eq=False, kw_only=True)
class Chat(Channel):
    kind: ChatKind
    people: tuple[Member, ...]  # A server is open to everybody else too.

    @property
    def context(self) -> int:
        return {ChatKind.SERVER: 0, ChatKind.BOT_DM: 1}.get(self.kind, 2)

    @property
    def app_permissions(self) -> int:
        emojis = Permissions(use_external_emojis=self.kind is ChatKind.BOT_DM)
        return (_IN_ANY_CHAT | emojis).value

    def installs(self, member: Member) -> Json:
        if member not in self.people and self.kind is not ChatKind.SERVER:
            raise LookupError(f"{member.name} is not in {self.name}")
        if member.has_app:
            return {USER_INSTALL: str(member.id)}
        # Anyone who shares a server with the bot can write to it.
        return {SERVER_INSTALL: "0"} if self.kind is ChatKind.BOT_DM else {}

    def forces_private(self, member: Member) -> bool:
        may = Permissions(member.permissions)
        return self.kind is ChatKind.SERVER and not (may.use_external_apps and may.send_messages)

    def payload(self) -> Json:
        plain = {"id": str(self.id), "last_message_id": None, "flags": 0}
        match self.kind:
            case ChatKind.SERVER:
                return super().payload()
            case ChatKind.GROUP:
                owner = str(self.people[0].id)
                return plain | {"type": 3, "name": None, "icon": None, "owner_id": owner}
            case ChatKind.BOT_DM:
                return plain | {"type": 1, "recipients": [self.people[0].user]}
        return plain | {"type": 1}  # Recipients are reported to go missing.
