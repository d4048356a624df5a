"""What a server's admins have chosen."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import TypeAdapter

from bot.engine.modes import HouseRules, Mode, make_rules, with_defaults
from bot.engine.rules import MIN_SEATS
from bot.matches.refusals import Reason, Refused
from bot.storage import servers
from bot.storage.database import Database

SHORTEST_WAIT, LONGEST_WAIT = 15, 86_400
MOST_CHANNELS = 25


@dataclass(frozen=True, slots=True)
class TableSettings:
    """A match keeps those that it opened with. Times are in seconds."""

    ping_after: int = 60
    sit_in_after: int = 120
    close_after: int = 900
    pictures: bool = True
    keep_wars: bool = False


@dataclass(frozen=True, slots=True)
class ServerSettings:
    mode: Mode = Mode.WILD
    house: HouseRules = field(default_factory=HouseRules)
    channels: tuple[int, ...] = ()  # None listed allows them all.
    table: TableSettings = field(default_factory=TableSettings)

    def allows(self, channel_id: int, parent_id: int | None) -> bool:
        return not self.channels or channel_id in self.channels or parent_id in self.channels

    def house_for(self, mode: Mode, asked: HouseRules) -> HouseRules:
        return with_defaults(mode, asked, self.house)

    def changed(
        self,
        mode: Mode | None,
        house: HouseRules,
        allow: int | None,
        remove: Collection[int],
        **table: Any,
    ) -> "ServerSettings":
        """These settings with an admin's changes. None leaves a setting as it is."""
        channels = dict.fromkeys([*self.channels, allow])
        return ServerSettings(
            mode or self.mode,
            replace(self.house, **house.chosen()),
            tuple(channel for channel in channels if channel and channel not in remove),
            replace(
                self.table, **{name: value for name, value in table.items() if value is not None}
            ),
        )


_JSON = TypeAdapter(ServerSettings)


async def load_settings(database: Database, guild_id: int) -> ServerSettings:
    text = await servers.settings(database, guild_id)
    return _JSON.validate_json(text) if text else ServerSettings()


async def save_settings(database: Database, guild_id: int, settings: ServerSettings) -> None:
    """Raises Refused or RulesError, and saves nothing, if they make no sense together."""
    make_rules(settings.mode, settings.house, MIN_SEATS)
    table = settings.table
    if (
        not SHORTEST_WAIT
        <= table.ping_after
        < table.sit_in_after
        < table.close_after
        <= LONGEST_WAIT
    ):
        raise Refused(Reason.IDLE_TIMES)
    if len(settings.channels) > MOST_CHANNELS:
        raise Refused(Reason.TOO_MANY_CHANNELS)
    await servers.save_settings(database, guild_id, _JSON.dump_json(settings).decode())
