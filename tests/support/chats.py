"""The four kinds of chat in SimCord, each told in the words of a `Club`."""

import re
from collections import Counter
from contextlib import asynccontextmanager

import discord
import simcord
from simcord.backend.errors import BackendError
from simcord.http import router

from bot.cli.demo import add_the_bot
from bot.cli.simulated_chat import Kind, SimulatedChat
from tests.support.club import Club, open_club

MINUTE, DAY = 60, 86_400
TOKENS_DIE = 16 * MINUTE
WITH_FRIENDS = [Kind.DM, Kind.GROUP, Kind.SERVER]
_PEOPLE = {Kind.BOT_DM: 1, Kind.DM: 2, Kind.GROUP: 3, Kind.SERVER: 3}
_FOLLOW_UPS = 5
_PRIVATE = discord.MessageFlags.ephemeral.flag


class Chat(Club):
    """Alice, who has the app, and as many of Bob and Carol as fit."""

    def __init__(self, club, kind):
        vars(self).update(vars(club))
        users = [club.alice.user, club.bob.user, club.carol.user][: _PEOPLE[kind]]
        self.club, self.kind = club, kind
        self.simulated = SimulatedChat(club.env, kind, users)
        self.guild, self.channel = self.simulated.guild, self.simulated.channel
        self.people = self.simulated.members
        self.alice, self.bob, self.carol = [*self.people, None, None][:3]

    async def duel(self, *piles, holding=(), **options):
        """Alice offers a match to anyone, and Bob takes it."""
        if piles:
            self.stack(*piles, holding=holding)
        await self.slash(self.alice, "war play", **options)
        await self.click(self.bob, "Join")
        if self.kind is not Kind.DM:
            await self.click(self.alice, "Start")

    async def panel(self, who, label="Wild cards"):
        return (await self.click(who, label)).followups[0]

    async def board(self, who=None, **options):
        return await super().board(who or self.alice, **options)

    def keep_apps_private(self):
        everyone = self.env.backend.get_guild(self.guild.id).roles[self.guild.id]
        everyone.permissions &= ~discord.Permissions.use_external_apps.flag

    def first_channel(self):
        """In an old server, it has the server's own id."""
        backend = self.env.backend
        with self._monkeypatch.context() as meanwhile:
            meanwhile.setattr(backend, "snowflake", lambda: self.guild.id)
            made = backend.create_channel(self.guild.id, "general")
        return simcord.ChannelHandle(self.env, self.guild, made)

    async def add_the_bot(self):
        self.simulated.has_the_bot = True
        await add_the_bot(self.env, self.guild.id)

    def offered(self):
        """The commands that Discord lists here."""
        context = {Kind.SERVER: 0, Kind.BOT_DM: 1}.get(self.kind, 2)
        synced = self.env.backend.commands[None].values()
        return {
            command["name"]
            for command in synced
            if 1 in (command.get("integration_types") or []) and context in command["contexts"]
        }


class Chats:
    """Opens chats beside a club, and stands between the bot and SimCord with Discord's limits."""

    def __init__(self):
        self.club, self.opened, self.refused = None, [], []
        self._dispatch, self._follow_ups = router.dispatch, Counter()

    def open(self, kind=Kind.DM):
        self.opened.append(Chat(self.club, kind))
        return self.opened[-1]

    def dispatch(self, backend, method, path, *, json=None, **rest):
        closed = {chat.guild.id for chat in self.opened if not chat.simulated.has_the_bot}
        if path == "/users/@me/channels" or _server_called(backend, path) in closed:
            self._refuse(method, path, 403, 50001)
        posted = method == "POST" and re.match(r"/(webhooks|interactions)/\d+/([^/]+)", path)
        if posted and (asked := _interaction(backend, posted[2])).guild_id in closed:
            self._follow_ups[asked.id] += posted[1] == "webhooks"
            if self._follow_ups[asked.id] > _FOLLOW_UPS:
                self._refuse(method, path, 400, 40094)
            rights = backend.compute_permissions(asked.guild_id, asked.user_id, asked.channel_id)
            if not discord.Permissions(rights).use_external_apps:
                json = _made_private(json)
        answer = self._dispatch(backend, method, path, json=json, **rest)
        if path == "/oauth2/applications/@me":
            answer["integration_types_config"] = {"0": {}, "1": {}}
        return answer

    def _refuse(self, method, path, status, code):
        self.refused.append(f"{method} {path}")
        raise BackendError(status, code, "Not in a chat")


def _interaction(backend, token):
    return backend.interactions[backend.interaction_tokens[token]]


def _server_called(backend, path):
    match path.split("/")[1:3]:
        case ["guilds", id]:
            return int(id)
        case ["channels", id] if int(id) in backend.channels:
            return backend.channels[int(id)].guild_id
    return None


def _made_private(body):
    if "type" not in body:
        return body | {"flags": body.get("flags", 0) | _PRIVATE}
    posts = body["type"] in (4, 5)
    return body | {"data": _made_private(body.get("data") or {})} if posts else body


@asynccontextmanager
async def open_chats(monkeypatch, **settings):
    """Fails at the end if the bot has made any call that Discord refuses in a chat."""
    chats = Chats()
    monkeypatch.setattr(router, "dispatch", chats.dispatch)
    async with open_club(monkeypatch, **settings) as chats.club:
        yield chats
    assert chats.refused == []
