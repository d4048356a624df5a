"""What a test holds: it assembles the loopback Discord and acts as the people in it."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

from discord import Permissions

from .chats import Chat, ChatKind, NoGuild
from .commands import Commands
from .faults import Faults
from .gateway import GUILD_MESSAGES, Gateway
from .interactions import Interaction, Interactions, Kind
from .latency import Latency
from .limits import Limits
from .messages import Message, Version, chatter
from .process import WARBOT, BotProcess
from .routes import Routes
from .schema import discord_schema
from .server import Request, Server
from .switches import Switches
from .waiting import until
from .world import BOT, ORDINARY, Channel, Guild, Member, Snowflakes, encode
from .writes import Messages

_DAY = 86_400

Recipients = BotProcess | Sequence[BotProcess] | None


class Rig:
    """Use with `async with`; leaving kills every process that it started, and fails if there
    are `violations`.

    `latency` is the range, in seconds, of each one-way trip: of a request, its answer, a gateway
    frame, and an edit on its way to the players' screens. `seed` chooses within it.
    `limits=True` enforces the global, channel, token and login limits.
    `heartbeat` is the gateway's interval. A socket has two of them to log in, or to beat again.
    `schema=False` skips the OpenAPI check, as does an unset `WAR_OUTSIDE`.
    `history=False` bounds its memory for long runs: no request log, only each message's newest
    version, and only each channel's newest messages and tokens.
    `echoes=False` stops MESSAGE_CREATE and MESSAGE_UPDATE for the bot's own messages.
    `shards` is the count recommended to a bot that sets none.
    `user_install=True` is the tick in the developer portal that lets people add the app.
    """

    token = "loopback.only.token"
    bot_user = BOT

    def __init__(
        self,
        folder: Path,
        *,
        switches: Switches = Switches(),  # noqa: B008 - it is frozen
        latency: tuple[float, float] = (0, 0),
        seed: int = 0,
        limits: bool = False,
        heartbeat: float = 41.25,
        schema: bool = True,
        history: bool = True,
        echoes: bool = True,
        shards: int = 1,
        user_install: bool = False,
    ) -> None:
        self.folder = folder.resolve()
        self.switches = switches
        self.guilds = [Guild(0)]
        self.faults = Faults()
        delays = Latency(*latency, seed)
        self.gateway = Gateway(
            self.token, self.guilds, switches, delays, heartbeat=heartbeat, limits=limits
        )
        self._snowflake = Snowflakes()
        self._channels: dict[int, Channel] = {}
        self._processes: list[BotProcess] = []
        self.commands = Commands(self._snowflake, user_install=user_install)
        self._messages = Messages(
            self.gateway, self._snowflake, switches, delays, history=history, echoes=echoes
        )
        self._interactions = Interactions(
            self._messages, self._snowflake, switches, history=history
        )
        self._routes = Routes(
            self.token,
            shards,
            self._channels,
            self.commands,
            self._messages,
            self._interactions,
            switches,
            self._make_thread,
            self.guilds,
        )
        self.portal = self._routes.portal  # Fields of the application, as its owner has set them.
        checks = discord_schema() if schema else None
        self.server = Server(
            self._routes,
            self.gateway,
            self.faults,
            Limits(enforced=limits),
            delays,
            checks,
            self._snowflake,
            history=history,
        )

    async def __aenter__(self) -> Self:
        await self.server.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        for process in self._processes:
            if process.running:
                await process.kill()
        await self.server.close()
        if self.violations:
            raise AssertionError("\n".join(["Discord would refuse:", *self.violations[:10]]))

    @property
    def requests(self) -> list[Request]:
        return self.server.requests

    @property
    def missed(self) -> int:
        """How many interactions got no response within 3 s."""
        return self._interactions.missed

    @property
    def failed(self) -> Counter[str]:
        """Interactions that were refused or missed, by button label or as "/war play"."""
        return self._interactions.failed

    @property
    def rate_limited(self) -> int:
        """How many requests were answered 429."""
        return self.server.rate_limited

    @property
    def chat_calls(self) -> list[str]:
        """Calls to a chat's channel or server, all of which were refused."""
        return self._routes.chat_calls

    @property
    def violations(self) -> list[str]:
        """Malformed requests. A test that expects some clears the list."""
        return self.server.violations

    def process(
        self,
        entry_point: str = WARBOT,
        *,
        clock: float | None = None,
        heartbeat_timeout: float | None = None,
        **settings: Any,
    ) -> BotProcess:
        """A process not yet started. Unless told otherwise, all of them share one database.

        `clock` puts its wall clock that many seconds ahead, and lets `step_clock` move it.
        `heartbeat_timeout` replaces the 60 s of silence after which discord.py reconnects.
        """
        folder = self.folder / f"bot-{len(self._processes) + 1}"
        settings = {"token": self.token, "database": self.folder / "warbot.db"} | settings
        process = BotProcess(
            folder,
            entry_point,
            settings,
            self.server,
            self.gateway,
            self.commands,
            clock=clock,
            heartbeat_timeout=heartbeat_timeout,
        )
        self._processes.append(process)
        return process

    async def start(self, entry_point: str = WARBOT, **settings: Any) -> BotProcess:
        return await self.process(entry_point, **settings).start()

    def member(
        self,
        name: str,
        *,
        bot: bool = False,
        permissions: int = 0,
        without: int = 0,
        avatar: bool = False,
        has_app: bool = False,
    ) -> Member:
        """`permissions` are granted on top of an ordinary member's, and `without` taken away."""
        granted = (ORDINARY | permissions) & ~without
        return Member(self._snowflake(), name, bot, granted, avatar, has_app)

    def guild(self, *, has_bot: bool = True) -> Guild:
        """Another guild. `guilds[n]` is on shard `n % count`, for counts up to 16."""
        guild = Guild(len(self.guilds), has_bot=has_bot)
        self.guilds.append(guild)
        self._announce(guild, "GUILD_CREATE", encode(guild.payload()))
        return guild

    def add_bot(self, guild: Guild) -> None:
        """To a guild that was made without it, and now."""
        now = datetime.fromtimestamp(self._snowflake.now_ms / 1000, UTC)
        guild.has_bot, guild.joined_at = True, now.isoformat()
        self._announce(guild, "GUILD_CREATE", encode(guild.payload()))

    def channel(self, guild: Guild | None = None) -> Channel:
        guild = guild or self.guilds[0]
        channel = Channel(self._snowflake(), guild, f"table-{len(self._channels) + 1}")
        self._channels[channel.id] = channel
        guild.channels.append(channel)
        self._announce(guild, "CHANNEL_CREATE", channel.wire)
        return channel

    def chat(self, kind: ChatKind, *people: Member, guild: Guild | None = None) -> Chat:
        """A server's is in a new guild, unless given one that was made with `has_bot=False`."""
        if kind is ChatKind.SERVER:
            guild = guild or self.guild(has_bot=False)
        where, name = guild or NoGuild(0, has_bot=False), f"{kind}-{len(self._channels) + 1}"
        chat = Chat(self._snowflake(), where, name, kind=kind, people=people)
        self._channels[chat.id] = chat
        return chat

    def deny(self, channel: Channel, *permissions: str) -> None:
        """Deny the bot these, such as "view_channel", and no others. Its threads follow it."""
        channel.deny(Permissions(**dict.fromkeys(permissions, True)).value)
        self._announce(channel.guild, "CHANNEL_UPDATE", channel.wire)

    def archive(self, thread: Channel) -> None:
        """As a moderator would, or Discord after a quiet hour."""
        self._messages.archive(thread, True)

    def slash(
        self,
        member: Member,
        channel: Channel,
        command: str,
        /,
        *,
        to: Recipients = None,
        **options: object,
    ) -> Interaction:
        """Send a command now. An option named `face-down` may be written `face_down`."""
        invoked = encode(self.commands.invocation(command, options, member, channel))
        return self.send(self._interactions.open(member, channel, f"/{command}", invoked), to=to)

    def suggest(
        self, member: Member, channel: Channel, command: str, option: str, typed: str
    ) -> Interaction:
        """Type in an option that has autocomplete. The answer is its token's `choices`."""
        level = invoked = self.commands.invocation(command, {option: typed}, member, channel)
        while level.get("options"):
            level = level["options"][0]
        level["focused"] = True
        return self.send(
            self._interactions.open(member, channel, option, encode(invoked), typing=True)
        )

    def use(self, member: Member, message: Message, custom_id: str, *picked: str) -> Interaction:
        """A button or, given a pick, a menu. It is delivered even if the message has no such id."""
        invoked = {"component_type": 3 if picked else 2, "custom_id": custom_id, "values": picked}
        return self.send(
            self._interactions.open(member, message.channel, custom_id, encode(invoked), message)
        )

    def menu(self, member: Member, channel: Channel, name: str, target: Member) -> Interaction:
        """Pick an entry under Apps in the target's menu."""
        invoked = encode(self.commands.on_member(name, target, member, channel))
        return self.send(self._interactions.open(member, channel, name, invoked))

    def click(
        self, member: Member, seen: Message | Version, label: str, *, to: Recipients = None
    ) -> Interaction:
        """Press a button that is on screen, or on an old version. Discord may refuse it."""
        version = seen.on_screen if isinstance(seen, Message) else seen
        message = version.message
        if message.owner not in (None, member):
            raise LookupError(f"{member.name} cannot see someone else's private message")
        return self.send(self._interactions.click(member, version, label), to=to)

    def send(self, interaction: Interaction, *, to: Recipients = None) -> Interaction:
        """Deliver an interaction; called again, it doubles the event.

        Where processes claim the same shard, `to` picks among them; else the newest gets it.
        With `to=[]` nobody does, so that it can be sent later than its timestamp.
        """
        if interaction.token.kind is Kind.REFUSED:
            return interaction
        if isinstance(to, BotProcess):
            to = [to]
        names = None if to is None else [process.name for process in to]
        self.gateway.interact(interaction.token.channel.guild, interaction.wire, names)
        return interaction

    async def message_in(
        self, channel: Channel, holds: Callable[[Version], object], timeout: float = 10
    ) -> Message:
        """Wait for a public message that satisfies `holds`, and return the newest such."""
        return await until(
            lambda: next(
                (each for each in reversed(channel.messages) if holds(each.on_screen)), None
            ),
            timeout,
            f"a message in {channel.name}",
        )

    def say(self, member: Member, channel: Channel) -> None:
        """Chatter, as a bot without the message content intent hears it."""
        event = chatter(self._snowflake(), member, channel)
        self.gateway.publish(channel.guild, "MESSAGE_CREATE", event, GUILD_MESSAGES)

    def delete_message(self, message: Message, *, announce: bool = True) -> None:
        """Delete as a moderator would. Without `announce`, the event is lost."""
        self._messages.delete(message, announce=announce)

    def purge(self, channel: Channel) -> None:
        if channel.public:
            self._messages.delete(*channel.messages, bulk=True)

    def delete_channel(self, channel: Channel, *, announce: bool = True) -> None:
        channel.deleted = True
        channel.public.clear()
        if announce:
            event = "THREAD_DELETE" if channel.parent else "CHANNEL_DELETE"
            self._announce(channel.guild, event, channel.wire)

    def remove_guild(self, guild: Guild, *, outage: bool = False) -> None:
        """Throw the bot out, or only report the guild as unavailable."""
        guild.has_bot = outage
        gone = {"id": str(guild.id)} | ({"unavailable": True} if outage else {})
        self.gateway.publish(guild, "GUILD_DELETE", encode(gone))

    def expire_tokens(self) -> None:
        """Age every token issued so far past its 15 minutes."""
        self._interactions.expire()

    @contextmanager
    def stamping_at(self, version: Version) -> Iterator[None]:
        """Clicks in the block bear the time of that write, however slow the test was to see it."""
        since_ms = round((time.monotonic() - version.at) * 1000)
        self._snowflake.skipped_ms -= since_ms
        yield
        self._snowflake.skipped_ms += since_ms

    def skip_time(self, seconds: float) -> None:
        """Let time pass for Discord, and for every process. They must all be stopped."""
        self._snowflake.skipped_ms += round(seconds * 1000)
        self.expire_tokens()
        for process in self._processes:
            assert not process.running, "Use `step_clock` to move the clock of a running process."
            process.clock = (process.clock or 0) + seconds

    def skip_to_noon(self) -> int:
        """Tomorrow's in UTC, so that no date turns during a test. Returns that day's number."""
        now = self._snowflake.now_ms / 1000
        day = int(now // _DAY) + 1
        self.skip_time((day + 0.5) * _DAY - now)
        return day

    def _make_thread(self, parent: Channel, name: str, minutes: int) -> Channel:
        thread = Channel(
            self._snowflake(), parent.guild, name, parent=parent, auto_archive_minutes=minutes
        )
        self._channels[thread.id] = thread
        parent.guild.channels.append(thread)
        self._announce(
            parent.guild, "THREAD_CREATE", encode(thread.payload() | {"newly_created": True})
        )
        return thread

    def _announce(self, guild: Guild, event: str, payload: str) -> None:
        if guild.has_bot:
            self.gateway.publish(guild, event, payload)
