"""A simulated server with the real bot in it, and the words that the play tests are told in."""

import json
import re
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager
from datetime import UTC, datetime, timedelta

import discord
import simcord
from simcord import interactions

from bot import client
from bot.client import create_bot
from bot.config import Config
from bot.engine import game
from bot.engine.cards import parse_cards
from bot.engine.chance import Chance
from bot.engine.game import lay_out
from bot.matches import reviewer, seating, thinker
from bot.runtime import backups
from bot.ui.delivery import transport
from bot.ui.i18n import Languages
from cogs.privacy import feature as privacy
from tests.support.quick_sqlite import quick_engine

_IN_ENGLISH = interactions.base_payload
_IDS_BEFORE_THE_CLUB = 6
_DAY = 86_400


def text_of(message):
    """Everything that a message says, without the marks that only style it."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
        parts += [f"{field.name}\n{field.value}" for field in embed.fields]
    return re.sub("[*`\ufe0e]", "", "\n".join(part for part in parts if part))


def buttons_of(message):
    rows = getattr(message, "message", message).components
    return [button for row in rows for button in row.children]


def labels(message, enabled=True):
    """Without the Refresh that every panel has, and the mark that keeps a suit from being emoji."""
    shown = [b for b in buttons_of(message) if b.disabled != enabled and hasattr(b, "label")]
    return [b.label.removesuffix("\ufe0e") for b in shown if ":refresh:" not in b.custom_id]


def is_profile(message):
    return any(":profile:" in (button.custom_id or "") for button in buttons_of(message))


def is_home(message):
    return any(":home:" in button.custom_id for button in buttons_of(message))


def said(result):
    """The private answer to a click or command."""
    answer = (result.followups or [result.response])[-1]
    assert answer.ephemeral, "the answer is public"
    return text_of(answer)


def _dated_bot(config):
    """Discord's answer to a login has a Date header, but SimCord makes no HTTP request."""
    bot = create_bot(config)
    setup_hook = bot.setup_hook

    async def after_login():
        bot.core.clock.hear(discord.utils.utcnow().timestamp())
        await setup_hook()

    bot.setup_hook = after_login
    return bot


class Club:
    def __init__(self, env, monkeypatch):
        self.env, self.config, self._monkeypatch = env, env.bot.config, monkeypatch
        self._lagging = False
        self.t = Languages().english  # In which the server's buttons are looked for.
        env.backend.bot_user.name = "War"
        self.guild = env.create_guild("Card Club")
        self.channel = self.guild.create_text_channel("war")
        self.computer = simcord.UserHandle(env, env.backend.bot_user)
        self.alice, self.bob, self.carol = map(self.member, ["Alice", "Bob", "Carol"])
        self.admin = self.member("Ada", manage_guild=True, manage_messages=True)

    def member(self, name, guild=None, **rights):
        guild = guild or self.guild
        roles = [guild.create_role(name, permissions=discord.Permissions(**rights))] * bool(rights)
        return guild.add_member(self.env.create_user(name), roles=roles)

    def speak(self, language, **own):
        """Set the server's language in Discord, and its members' unless they have their own."""
        self.t = Languages().of(language)
        self.env.backend.guilds[self.guild.id].preferred_locale = language

        def base_payload(backend, **about):
            record, payload = _IN_ENGLISH(backend, **about)
            theirs = own.get(backend.get_user(about["user_id"]).name.lower(), language)
            return record, payload | {"locale": theirs, "guild_locale": language}

        self._monkeypatch.setattr(interactions, "base_payload", base_payload)

    def stack(self, *piles, holding=()):
        """Deal these piles, top first, and these wilds to the next matches."""

        def deal(rules, seats, seed):
            assert seats == len(piles)
            cards = [list(map(parse_cards, each)) for each in (piles, holding)]
            return lay_out(rules, Chance(seed), *cards)

        self._monkeypatch.setattr(seating, "deal", deal)

    def unstack(self):
        self._monkeypatch.setattr(seating, "deal", game.deal)

    def seed(self, seed):
        self._monkeypatch.setattr(seating, "new_seed", lambda: str(seed).zfill(64))

    def set_host_clock(self, wrong_by):
        """Against Discord's, which is the one that SimCord keeps."""
        self._monkeypatch.setattr(client, "utcnow", lambda: self.env.now() + timedelta(0, wrong_by))

    async def slash(self, who, command, channel=None, **options):
        options = {name.strip("_").replace("_", "-"): value for name, value in options.items()}
        result = await who.slash(channel or self.channel, command, **options)
        assert result.acknowledged or self._lagging
        return result

    async def click(self, who, label, message=None):
        label = self.t(label) + "\ufe0e" * (label[-1] in "♠♥♦♣")
        result = await who.click(message or self.table, label=label)
        assert result.acknowledged or self._lagging
        return result

    @contextmanager
    def lagging(self):
        """No edit lands during the block, so afterwards the old buttons can still be clicked."""
        self.env.inject_error("*", "*", status=403, code=50013, times=None)
        self._lagging = True
        yield
        self._lagging = False
        self.env.backend.faults.clear()

    def lay_buttons(self, message, custom_ids):
        """Put buttons on a message, by label, as an earlier release or program left them."""
        rows = [
            {"type": 1, "components": [{"type": 2, "style": 2, "label": label, "custom_id": id}]}
            for label, id in custom_ids.items()
        ]
        self.env.backend.edit_message(message.channel.id, message.id, {"components": rows})

    async def duel(self, *piles, holding=(), **options):
        """Alice challenges Bob, who accepts."""
        if piles:
            self.stack(*piles, holding=holding)
        await self.slash(self.alice, "war play", opponent=self.bob, **options)
        await self.click(self.bob, "Accept")

    async def solo(self, *piles, holding=(), **options):
        """Alice plays the computer."""
        if piles:
            self.stack(*piles, holding=holding)
        return await self.slash(self.alice, "war play", opponent=self.computer, **options)

    async def lobby(self, players, computers=0, **options):
        await self.slash(players[0], "war play", **options)
        for player in players[1:]:
            await self.click(player, "Join")
        for _ in range(computers):
            await self.click(players[0], "Add computer")
        await self.click(players[0], "Start")

    async def both(self, label, times=1):
        for _ in range(times):
            await self.click(self.alice, label)
            await self.click(self.bob, label)

    async def panel(self, who, label="Wild cards"):
        return (await self.click(who, label)).response

    async def play_card(self, who, card, label="Wild cards"):
        return await self.click(who, card, await self.panel(who, label))

    async def resign(self, who):
        await self.click(who, "Resign", (await self.slash(who, "war resign")).response)

    async def beat(self, winner, loser, mode="classic"):
        """One whole match, of one round."""
        self.stack("AS 3S", "2H", holding=("", ""))
        await self.slash(winner, "war play", opponent=loser, mode=mode)
        for who, label in [
            (loser, "Accept"),
            (loser, "Play to the end"),
            (winner, "Play to the end"),
        ]:
            await self.click(who, label)

    async def rated(self, one, other, **options):
        """A whole match that is long enough to move ratings."""
        await self.slash(one, "war play", opponent=other, **{"rounds": 10, **options})
        for who, label in [(other, "Accept"), (other, "Play to the end"), (one, "Play to the end")]:
            await self.click(who, label)

    async def confirm(self, who, command, **options):
        asked = (await self.slash(who, command, **options)).response
        return await self.click(who, labels(asked)[0], asked)

    async def skip_to(self, *date):
        """The bot is down until then, in UTC."""
        await self.restart(down_for=(datetime(*date, tzinfo=UTC) - self.env.now()).total_seconds())

    async def wait(self, seconds):
        with self._monkeypatch.context() as meanwhile:
            if seconds > 3 * _DAY:  # A month of hourly chores takes seconds, and changes nothing.
                meanwhile.setattr(backups, "_LOOK_EVERY", _DAY)
                meanwhile.setattr(privacy, "_COPY_EVERY", _DAY)
            await self.env.advance_time(seconds)

    async def restart(self, down_for=0, dated=True):
        """As after a kill: the old bot gets no chance to tidy up."""
        old = self.env.bot
        await self.env._detach_bot()
        await old.database.close()
        self.env.backend.advance_clock(down_for)
        await self.env.restart_bot((_dated_bot if dated else create_bot)(self.config))

    def public(self, channel=None):
        history = (channel or self.channel).history()
        return [message for message in history if not message.flags.ephemeral]

    def threads(self):
        made = self.env.backend.channels.values()
        ours = [each for each in made if each.is_thread and each.guild_id == self.guild.id]
        return [simcord.ChannelHandle(self.env, self.guild, each) for each in ours]

    def table_in(self, channel):
        board = self.t("Leaderboard · {measure}", measure="|").split("|")[0]
        tables = [m for m in self.public(channel) if board not in text_of(m) and not is_home(m)]
        tables = [m for m in tables if not is_profile(m)]
        return [m for m in tables if m.components or self.t("Table closed") in text_of(m)][-1]

    @property
    def table(self):
        return self.table_in(self.channel)

    @property
    def text(self):
        return text_of(self.table)

    @property
    def round(self):
        return int(re.search(r"Round (\d+)", self.table.embeds[0].title)[1])

    @property
    def over(self):
        return labels(self.table)[-2:] == [self.t("Rematch"), self.t("Review")]

    @property
    def now(self):
        """On the bot's own clock, which SimCord makes virtual only for the bot's own work."""
        with self.env._bot_scope():
            return self.env.bot.core.clock.now()

    @property
    def match(self):
        """The one that holds the channel, or else the newest that is awake in it."""
        live, here = self.env.bot.core.live, self.channel.id
        return live.in_channel(here) or next(reversed(live.awake_in(here)), None)

    async def review(self, who=None, summary=None):
        """All of it, from behind `Details`; or the refusal."""
        who = who or self.alice
        answer = await self.click(who, "Review", summary)
        if buttons_of(brief := (answer.followups or [answer.response])[-1]):
            answer = await self.click(who, "Details", brief)
        return said(answer)

    async def board(self, who=None, **options):
        return text_of((await self.slash(who or self.carol, "leaderboard", **options)).response)

    def calls_since(self, mark):
        return self.env.http_requests[mark:]

    @property
    def mark(self):
        return len(self.env.http_requests)

    def pinged(self):
        """Whom each message that could notify anyone was allowed to notify."""
        bodies = [call.json or {} for call in self.env.http_requests if call.method == "POST"]
        allowed = [body.get("data", body).get("allowed_mentions") for body in bodies]
        assert not any(mentions["parse"] for mentions in allowed if mentions)
        return [int(user) for mentions in allowed if mentions for user in mentions.get("users", [])]

    def sent(self, mark=0):
        return json.dumps([call.json for call in self.calls_since(mark)], ensure_ascii=False)

    def traces_of(self, member):
        """The tables that hold their id or their name."""
        tables = [
            name for (name,) in self.sql("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        held = {name: repr(self.sql(f"SELECT * FROM {name}")) for name in tables}
        return [
            name for name, rows in held.items() if str(member.id) in rows or member.name in rows
        ]

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.config.database)) as database, database:
            return database.execute(statement, values).fetchall()


def _number_commands_apart(backend, monkeypatch):
    """The released databases hold the club's ids, which a new command must not move."""
    register = backend.register_commands

    def register_apart(*given):
        with monkeypatch.context() as meanwhile:
            meanwhile.setattr(backend, "snowflake", lambda: backend._allocate_at(1))
            return register(*given)

    monkeypatch.setattr(backend, "register_commands", register_apart)


@asynccontextmanager
async def open_club(monkeypatch, translated_menus=False, **settings):
    monkeypatch.setattr(reviewer, "EFFORT", 0.02)
    monkeypatch.setattr(privacy, "_LOOK_EVERY", _DAY)  # Or a day's wait is 43,200 queries.
    monkeypatch.setattr(transport, "_TURNS_A_SECOND", 10**6)  # Its time runs faster than ours.
    monkeypatch.setattr("bot.storage.database._sqlite_engine", quick_engine)
    for module in (backups, reviewer, thinker):  # Or other tests would starve their workers.
        monkeypatch.setattr(module, "_NICENESS", 0)
    if not translated_menus:  # That would be a third of the time that most tests take.
        monkeypatch.setattr(client, "CommandTranslator", lambda languages: None)
    env = simcord.Env(_dated_bot(Config(**{"keep_backups": 0} | settings)), settle_timeout=120)
    settle = env._settle_internal
    # SimCord looks every 50 ms whether the bot has come to rest, which would be most of the time,
    # and gives a start 5 s, whatever it is told.
    env._settle_internal = lambda **how: settle(**{"idle": 0.002, **how, "timeout": None})
    _number_commands_apart(env.backend, monkeypatch)
    await env.start()
    while env.backend.snowflake() % 2**22 < _IDS_BEFORE_THE_CLUB:
        pass
    try:
        yield Club(env, monkeypatch)
    finally:
        await env.shutdown()
        await env.bot.database.close()
    env.raise_errors()
