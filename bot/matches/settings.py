"""What a server's admins have chosen."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from pydantic import BaseModel, TypeAdapter
from pydantic_core import from_json, to_json

from bot.engine.conflicts import RulesError
from bot.engine.house_rules import HOUSE_RULES, HouseRules
from bot.engine.modes import Mode, make_rules, with_defaults
from bot.engine.rules import MIN_SEATS
from bot.runtime.calendar import Calendar, zones
from bot.runtime.refusals import Refused
from bot.storage import servers
from bot.storage.damage import LARGEST_ID
from bot.storage.database import Database
from bot.storage.formats import SETTINGS

SHORTEST_WAIT, LONGEST_WAIT = 15, 86_400
LONGEST_SHOT_CLOCK = 600
MOST_CHANNELS = 25
EVERY_SETTING = "*"  # Among the damaged ones, when nothing could be read.


class SavedRulesError(RulesError):
    """A change of settings that conflicts with house rules which were saved before."""

    def __init__(self, error: RulesError, saved: dict[str, Any]) -> None:
        super().__init__(error.conflict, error.rule, error.blame)
        self.saved = saved


@dataclass(frozen=True, slots=True)
class TableSettings:
    """A match keeps those that it opened with. Times are in seconds."""

    ping_after: int = 60
    sit_in_after: int = 120
    close_after: int = 900
    pictures: bool = True
    keep_wars: bool = False
    shot_clock: int = 15  # 0 for none.
    language: str | None = None  # A server's None follows Discord. A match's is English.


@dataclass(frozen=True, slots=True)
class ServerSettings:
    mode: Mode = Mode.WILD
    house: HouseRules = field(default_factory=HouseRules)
    channels: tuple[int, ...] = ()  # None listed allows them all.
    table: TableSettings = field(default_factory=TableSettings)
    time_zone: str = "UTC"

    @property
    def calendar(self) -> Calendar:
        return Calendar(self.time_zone)

    def allows(self, channel_id: int, parent_id: int | None) -> bool:
        return not self.channels or channel_id in self.channels or parent_id in self.channels

    def house_for(self, mode: Mode, asked: HouseRules) -> HouseRules:
        return with_defaults(mode, asked, self.house, usual=mode is self.mode)

    def table_in(self, discords_language: str) -> TableSettings:
        """For a match that is being opened, which then keeps this language."""
        return replace(self.table, language=self.table.language or discords_language)

    def speaking(self, language: str | None) -> "ServerSettings":
        return replace(self, table=replace(self.table, language=language))

    def without(self, rule: str) -> "ServerSettings":
        return replace(self, house=self.house.without(rule))

    def changed(
        self,
        mode: Mode | None,
        house: HouseRules,
        allow: int | None,
        remove: Collection[int],
        **table: Any,
    ) -> "ServerSettings":
        """These settings with an admin's changes. None leaves a setting as it is."""
        self._check_saved_rules(mode or self.mode, house)
        channels = dict.fromkeys([*self.channels, allow])
        return ServerSettings(
            mode or self.mode,
            replace(self.house, **house.chosen()),
            tuple(channel for channel in channels if channel and channel not in remove),
            replace(
                self.table, **{name: value for name, value in table.items() if value is not None}
            ),
            self.time_zone,
        )

    def _check_saved_rules(self, mode: Mode, asked: HouseRules) -> None:
        try:
            make_rules(mode, replace(self.house, **asked.chosen()), MIN_SEATS)
        except RulesError as error:
            kept = self.house.without(*asked.chosen()).chosen()
            if saved := {name: kept[name] for name in error.blame.options if name in kept}:
                raise SavedRulesError(error, saved) from None
            raise


class SavedSettings(NamedTuple):
    settings: ServerSettings
    damaged: tuple[str, ...] = ()  # The settings that took their defaults, as admins know them.


class _SavedZone(BaseModel):
    time_zone: str


_JSON = TypeAdapter(ServerSettings)


def parse_calendar(text: str | None) -> Calendar:
    """As `parse_settings` would find it, but fast enough for every server at once."""
    with suppress(ValueError):
        if (zone := _SavedZone.model_validate_json(text or "").time_zone) in zones():
            return Calendar(zone)
    return Calendar()


async def load_settings(database: Database, guild_id: int) -> ServerSettings:
    return (await examine_settings(database, guild_id)).settings


async def examine_settings(database: Database, guild_id: int) -> SavedSettings:
    text = await servers.settings(database, guild_id)
    return (
        SavedSettings(ServerSettings()) if text is None else parse_settings(SETTINGS.checked(text))
    )


async def save_settings(database: Database, guild_id: int, settings: ServerSettings) -> None:
    """Raises Refused or RulesError, and saves nothing, if they make no sense together."""
    _check(settings)
    text = SETTINGS.stamped(_JSON.dump_json(settings).decode())
    await servers.save_settings(database, guild_id, text)


def idle_times_fit(table: TableSettings) -> bool:
    return (
        SHORTEST_WAIT <= table.ping_after < table.sit_in_after < table.close_after <= LONGEST_WAIT
    )


def shot_clock_fits(table: TableSettings) -> bool:
    return 0 <= table.shot_clock <= LONGEST_SHOT_CLOCK


def parse_settings(text: str) -> SavedSettings:
    """A damaged value takes its default, and every value that suits the others is kept."""
    if whole := _usable(text):
        return SavedSettings(whole)
    saved = None
    with suppress(ValueError):
        saved = from_json(text)
    if not isinstance(saved, dict):
        return SavedSettings(ServerSettings(), (EVERY_SETTING,))

    settings, left = ServerSettings(), list(_single_values(saved))
    while True:  # A value may suit only once another is in, as with longer idle times.
        refused = []
        for name, value in left:
            if wider := _usable(to_json(_merged(_JSON.dump_python(settings), value))):
                settings = wider
            else:
                refused.append((name, value))
        if len(refused) == len(left):
            names = dict.fromkeys(name.replace("_", "-") for name, _ in refused)
            return SavedSettings(settings, tuple(names))
        left = refused


def _single_values(saved: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each value's name, and settings that hold that value alone."""
    for key, value in saved.items():
        if isinstance(value, dict) and key in ("house", "table"):
            yield from ((name, {key: {name: each}}) for name, each in value.items())
        elif isinstance(value, list) and key == "channels":
            yield from ((key, {key: [each]}) for each in value)
        else:
            yield key, {key: value}


def _merged(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _merged(old.get(key), value) for key, value in new.items()}
    return [*old, *new] if isinstance(old, tuple) and isinstance(new, list) else new


def _usable(text: str | bytes) -> ServerSettings | None:
    try:
        settings = _JSON.validate_json(text)
        _check(settings)
    except (ValueError, Refused):
        return None
    # The engine takes a few values that no command sets, and that no message has words for.
    chosen = settings.house.chosen().items()
    offered = all(value in HOUSE_RULES[name].values for name, value in chosen)
    channels = all(0 < channel <= LARGEST_ID for channel in settings.channels)
    return settings if offered and channels and settings.time_zone in zones() else None


def _check(settings: ServerSettings) -> None:
    make_rules(settings.mode, settings.house, MIN_SEATS)
    if not idle_times_fit(settings.table):
        raise Refused(
            "Idle times are from {shortest_wait} to {longest_wait} seconds, and must rise: "
            "first the ping, then the computer sitting in, then closing. Nothing was changed.",
            shortest_wait=SHORTEST_WAIT,
            longest_wait=LONGEST_WAIT,
        )
    if not shot_clock_fits(settings.table):
        raise Refused(
            "`shot-clock` must be from 1 to {longest_shot_clock} seconds, or 0 for none. "
            "Nothing was changed.",
            longest_shot_clock=LONGEST_SHOT_CLOCK,
        )
    if len(settings.channels) > MOST_CHANNELS:
        raise Refused(
            "The list holds {most_channels} channels at most. Remove one first.",
            most_channels=MOST_CHANNELS,
        )
