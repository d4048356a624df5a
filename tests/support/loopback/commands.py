"""The bot's registered slash commands, and what a client sends to invoke one."""

from .refusals import Violation
from .world import BOT, SERVER_INSTALL, USER_INSTALL, Channel, Guild, Json, Member, Snowflakes

_SLASH, _MEMBERS_MENU = 1, 2
_EVERY_CONTEXT = (0, 1, 2)
_SUBCOMMAND, _GROUP, _STRING = 1, 2, 3
_OPTION_TYPES = {str: _STRING, int: 4, bool: 5, Member: 6, Channel: 7, float: 10}


class Commands:
    def __init__(self, snowflake: Snowflakes, *, user_install: bool) -> None:
        self.user_install = user_install  # The tick in the developer portal.
        self.registered: list[Json] = []
        self.puts = 0  # Of the global commands.
        self.in_guild: dict[int, list[Json]] = {}
        self._snowflake = snowflake

    @property
    def installs(self) -> list[str]:
        return [SERVER_INSTALL, USER_INSTALL] if self.user_install else [SERVER_INSTALL]

    def replace(self, commands: list[Json]) -> None:
        for command in commands:
            if not self._installs_of(command) <= set(self.installs):
                raise Violation(f"{command['name']} is for an install that is switched off")
        self.puts += 1
        self.registered = self._stored(commands)

    def replace_in(self, guild_id: int, commands: list[Json]) -> None:
        self.in_guild[guild_id] = self._stored(
            [command | {"guild_id": str(guild_id)} for command in commands]
        )

    def leave_behind(self, guild: Guild, name: str) -> None:
        """A guild's own command, as an earlier program with the same token registered it."""
        command = {"name": name, "description": name, "type": 1}
        self.replace_in(guild.id, [*self.in_guild.get(guild.id, []), command])

    def invocation(
        self, command: str, values: dict[str, object], member: Member, channel: Channel
    ) -> Json:
        """An interaction's `data`. Like a client, refuses what is not on offer here."""
        guild_id = channel.guild.id
        root, *subcommands = words = command.split()
        own = [each for each in self.in_guild.get(guild_id, []) if each["name"] == root]
        registered = own or self.registered
        declared = _declared_options(words, registered)
        options = [_option(name, value, declared) for name, value in values.items()]
        for name, kind in zip(reversed(subcommands), (_SUBCOMMAND, _GROUP), strict=False):
            options = [{"name": name, "type": kind, "options": options}]
        return {
            "id": self._offered(root, _SLASH, registered, member, channel),
            "name": root,
            "type": _SLASH,
            "options": options,
            "resolved": _resolved(list(values.values()), channel),
        } | ({"guild_id": str(guild_id)} if own else {})

    def on_member(self, name: str, target: Member, member: Member, channel: Channel) -> Json:
        """The `data` of an entry in a member's menu."""
        return {
            "id": self._offered(name, _MEMBERS_MENU, self.registered, member, channel),
            "name": name,
            "type": _MEMBERS_MENU,
            "target_id": str(target.id),
            "resolved": _resolved([target], channel),
        }

    def _offered(
        self, name: str, kind: int, registered: list[Json], member: Member, channel: Channel
    ) -> str:
        """The command's id, if this member's client lists it in this channel."""
        if not registered:
            return "1"
        command = _named(name, [each for each in registered if each.get("type", _SLASH) == kind])
        if channel.context not in (command.get("contexts") or _EVERY_CONTEXT):
            raise LookupError(f"The contexts of {name!r} leave out {channel.name}")
        if not self._installs_of(command) & set(self.installs) & set(channel.installs(member)):
            raise LookupError(f"{name!r} is not installed for {member.name} in {channel.name}")
        return command["id"]

    def _installs_of(self, command: Json) -> set[str]:
        return set(map(str, command.get("integration_types") or self.installs))

    def _stored(self, commands: list[Json]) -> list[Json]:
        filled_in = {"description": "", "application_id": str(BOT.id), "version": "1"}
        return [filled_in | command | {"id": str(self._snowflake())} for command in commands]


def _declared_options(words: list[str], declared: list[Json]) -> list[Json] | None:
    # A bot whose database says that it has synced already registers nothing with a new rig.
    if not declared:
        return None
    for word in words:
        declared = _named(word, declared).get("options", [])
    return declared


def _named(name: str, declared: list[Json]) -> Json:
    for entry in declared:
        if entry["name"] in (name, name.replace("_", "-")):
            return entry
    raise LookupError(f"No {name!r} among {[entry['name'] for entry in declared]}")


def _option(name: str, value: object, declared: list[Json] | None) -> Json:
    if declared is None:
        name, kind = name.replace("_", "-"), _OPTION_TYPES[type(value)]
    else:
        option = _named(name, declared)
        name, kind = option["name"], option["type"]
    if isinstance(value, Member | Channel):
        value = str(value.id)
    return {"name": name, "type": kind, "value": str(value) if kind == _STRING else value}


def _resolved(values: list[object], where: Channel) -> Json:
    members = [value for value in values if isinstance(value, Member)]
    channels = [value for value in values if isinstance(value, Channel)]
    memberships = {str(member.id): member.membership for member in members}
    return {
        "users": {str(member.id): member.user for member in members},
        "channels": {
            str(channel.id): channel.payload() | {"permissions": str(channel.app_permissions)}
            for channel in channels
        },
    } | ({"members": memberships} if where.guild.id else {})
