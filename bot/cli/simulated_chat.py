"""A chat that the bot is not in, for SimCord, which has only servers with the bot in them.

To SimCord it is one more server. The bot hears nothing of that server but its interactions, in the
form that Discord gives them to an app on someone's account.
"""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from enum import StrEnum
from typing import Any

import discord
import simcord

_APP_MAY = discord.Permissions(
    embed_links=True, attach_files=True, mention_everyone=True, external_emojis=True
)


class Kind(StrEnum):
    DM = "dm"
    GROUP = "group"
    BOT_DM = "bot-dm"
    SERVER = "server"


class SimulatedChat:
    """Only the first of its people has installed the app."""

    def __init__(self, env: simcord.Env, kind: Kind, people: Sequence[simcord.UserHandle]) -> None:
        self.kind, self.has_the_bot = kind, False
        self._installer, self._emit = people[0], env.backend.emit
        backend: Any = env.backend
        backend.emit = lambda event, payload: None
        self.guild = env.create_guild("Friends")
        backend.emit = self._pass_on
        everyone = backend.get_guild(self.guild.id).roles[self.guild.id]
        everyone.permissions |= discord.Permissions.use_external_apps.flag
        self.members = [self.guild.add_member(person) for person in people]
        self.channel = self.guild.create_text_channel("chat")

    def _pass_on(self, event: str, payload: Mapping[str, Any]) -> None:
        if self.has_the_bot or payload.get("guild_id", payload.get("id")) != str(self.guild.id):
            self._emit(event, payload)
        elif event == "INTERACTION_CREATE":
            self._emit(event, self._as_discord_sends(deepcopy(dict(payload))))

    def _as_discord_sends(self, payload: dict[str, Any]) -> dict[str, Any]:
        payload["authorizing_integration_owners"] = {"1": str(self._installer.id)}
        payload["app_permissions"] = str(_APP_MAY.value)
        if self.kind is Kind.SERVER:
            locale = payload["guild_locale"]
            return payload | {
                "guild": {"id": payload["guild_id"], "locale": locale, "features": []}
            }
        payload["context"] = 1 if self.kind is Kind.BOT_DM else 2
        payload["user"] = payload["member"]["user"]
        payload["channel"] = {"id": payload["channel_id"], "type": 1}
        if self.kind is Kind.GROUP:
            owner = str(self._installer.id)
            payload["channel"] |= {"type": 3, "name": None, "icon": None, "owner_id": owner}
        for part in (payload, payload.get("message", {}), payload["data"].get("resolved", {})):
            for only_in_servers in ("guild_id", "guild_locale", "member", "members"):
                part.pop(only_in_servers, None)
        return payload
