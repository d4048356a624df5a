"""The bot's registered slash commands, and what a client sends to invoke one."""

from .world import BOT, Channel, Guild, Json, Member, Snowflakes

_SUBCOMMAND, _GROUP, _STRING = 1, 2, 3
_OPTION_TYPES = {str: _STRING, int: 4, bool: 5, Member: 6, Channel: 7, float: 10}


class Commands:
    def __init__(self, snowflake: Snowflakes) -> None:
        self.registered: list[Json] = []
        self.puts = 0  # Of the global commands.
        self.in_guild: dict[int, list[Json]] = {}
        self._snowflake = snowflake

    def replace(self, commands: list[Json]) -> None:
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

    def invocation(self, command: str, values: dict[str, object], guild_id: int = 0) -> Json:
        """An interaction's `data`. Like a client, refuses names that were not registered."""
        root, *subcommands = words = command.split()
        own = [each for each in self.in_guild.get(guild_id, []) if each["name"] == root]
        registered = own or self.registered
        declared = _declared_options(words, registered)
        options = [_option(name, value, declared) for name, value in values.items()]
        for name, kind in zip(reversed(subcommands), (_SUBCOMMAND, _GROUP), strict=False):
            options = [{"name": name, "type": kind, "options": options}]
        return {
            "id": _named(root, registered)["id"] if registered else "1",
            "name": root,
            "type": 1,
            "options": options,
            "resolved": _resolved(list(values.values())),
        } | ({"guild_id": str(guild_id)} if own else {})

    def _stored(self, commands: list[Json]) -> list[Json]:
        return [
            command | {"id": str(self._snowflake()), "application_id": str(BOT.id), "version": "1"}
            for command in commands
        ]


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


def _resolved(values: list[object]) -> Json:
    members = [value for value in values if isinstance(value, Member)]
    channels = [value for value in values if isinstance(value, Channel)]
    return {
        "users": {str(member.id): member.user for member in members},
        "members": {str(member.id): member.membership for member in members},
        "channels": {
            str(channel.id): channel.payload() | {"permissions": str(channel.app_permissions)}
            for channel in channels
        },
    }
