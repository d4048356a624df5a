"""What a test holds: it assembles the loopback Discord and acts as the people in it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Self

from .commands import Commands
from .faults import Faults
from .gateway import Gateway
from .interactions import Interaction, Interactions
from .messages import Message, Messages, Version
from .process import WARBOT, BotProcess
from .routes import Routes
from .server import Request, Server
from .waiting import until
from .world import BOT, ORDINARY, Channel, Guild, Member, Snowflakes, encode

Recipients = BotProcess | Sequence[BotProcess] | None


class Rig:
    """Use with `async with`; leaving kills every process that it started.

    `history=False` bounds its memory for long runs: no request log, only each message's newest
    version, and only each channel's newest messages and tokens.
    `echoes=False` stops MESSAGE_CREATE and MESSAGE_UPDATE for the bot's own messages.
    `shards` is the count recommended to a bot that sets none.
    """

    token = "loopback.only.token"
    bot_user = BOT

    def __init__(
        self, folder: Path, *, history: bool = True, echoes: bool = True, shards: int = 1
    ) -> None:
        self.folder = folder.resolve()
        self.guilds = [Guild(0)]
        self.faults = Faults()
        self.gateway = Gateway(self.token, self.guilds)
        self._snowflake = Snowflakes()
        self._channels: dict[int, Channel] = {}
        self._processes: list[BotProcess] = []
        self.commands = Commands(self._snowflake)
        self._messages = Messages(self.gateway, self._snowflake, history=history, echoes=echoes)
        self._interactions = Interactions(self._messages, self._snowflake, history=history)
        routes = Routes(
            self.token, shards, self._channels, self.commands, self._messages, self._interactions
        )
        self.server = Server(routes, self.gateway, self.faults, history=history)

    async def __aenter__(self) -> Self:
        await self.server.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        for process in self._processes:
            if process.running:
                await process.kill()
        await self.server.close()

    @property
    def requests(self) -> list[Request]:
        return self.server.requests

    @property
    def missed(self) -> int:
        """How many interactions got no response within 3 s."""
        return self._interactions.missed

    def process(self, entry_point: str = WARBOT, **settings: Any) -> BotProcess:
        """A process not yet started. Unless told otherwise, all of them share one database."""
        folder = self.folder / f"bot-{len(self._processes) + 1}"
        settings = {"token": self.token, "database": self.folder / "warbot.db"} | settings
        self._processes.append(BotProcess(folder, entry_point, settings, self.server, self.gateway))
        return self._processes[-1]

    async def start(self, entry_point: str = WARBOT, **settings: Any) -> BotProcess:
        return await self.process(entry_point, **settings).start()

    def member(self, name: str, *, bot: bool = False, permissions: int = 0) -> Member:
        """`permissions` are granted on top of an ordinary member's."""
        return Member(self._snowflake(), name, bot, ORDINARY | permissions)

    def guild(self) -> Guild:
        """Another guild. `guilds[n]` is on shard `n % count`, for counts up to 16."""
        guild = Guild(len(self.guilds))
        self.guilds.append(guild)
        self.gateway.publish(guild, "GUILD_CREATE", encode(guild.payload()))
        return guild

    def channel(self, guild: Guild | None = None) -> Channel:
        guild = guild or self.guilds[0]
        channel = Channel(self._snowflake(), guild, f"table-{len(self._channels) + 1}")
        self._channels[channel.id] = channel
        guild.channels.append(channel)
        self.gateway.publish(guild, "CHANNEL_CREATE", channel.wire)
        return channel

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
        invoked = encode(self.commands.invocation(command, options))
        return self.send(self._interactions.open(member, channel, invoked), to=to)

    def click(
        self, member: Member, seen: Message | Version, label: str, *, to: Recipients = None
    ) -> Interaction:
        """Press a button now; on an old version, as someone whose screen is behind."""
        version = seen.now if isinstance(seen, Message) else seen
        message = version.message
        if message.owner not in (None, member):
            raise LookupError(f"{member.name} cannot see someone else's private message")
        invoked = f'{{"component_type":2,"custom_id":{encode(version.custom_id(label))}}}'
        return self.send(self._interactions.open(member, message.channel, invoked, version), to=to)

    def send(self, interaction: Interaction, *, to: Recipients = None) -> Interaction:
        """Deliver an interaction; called again, it doubles the event.

        Where processes claim the same shard, `to` picks among them; else the newest gets it.
        With `to=[]` nobody does, so that it can be sent later than its timestamp.
        """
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
            lambda: next((each for each in reversed(channel.messages) if holds(each.now)), None),
            timeout,
            f"a message in {channel.name}",
        )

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
            self.gateway.publish(channel.guild, "CHANNEL_DELETE", channel.wire)

    def remove_guild(self, guild: Guild, *, outage: bool = False) -> None:
        """Throw the bot out, or only report the guild as unavailable."""
        guild.removed = not outage
        gone = {"id": str(guild.id)} | ({"unavailable": True} if outage else {})
        self.gateway.publish(guild, "GUILD_DELETE", encode(gone))

    def expire_tokens(self) -> None:
        """Age every token issued so far past its 15 minutes."""
        self._interactions.expire()
