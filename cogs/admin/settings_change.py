"""A change to a server's settings, whether it came from the command's options or from the panel."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode
from bot.matches.settings import ServerSettings, examine_settings, save_settings
from bot.storage.database import Database
from bot.tables.allowed_channels import deleted
from bot.ui.delivery.reply import Reply
from cogs.admin.settings_options import AUTOMATIC


class Change(NamedTuple):
    """None leaves a setting as it is."""

    reset: bool = False
    clear: tuple[str, ...] = ()  # House rules.
    mode: Mode | None = None
    house: HouseRules = HouseRules()
    language: str | None = None
    time_zone: str | None = None
    allow: int | None = None
    remove: int | None = None
    table: Mapping[str, Any] = {}  # By the fields of `TableSettings`.

    def made_to(self, settings: ServerSettings, deleted_channels: list[int]) -> ServerSettings:
        kept = ServerSettings() if self.reset else settings
        if self.language:
            kept = kept.speaking(None if self.language == AUTOMATIC else self.language)
        kept = replace(kept, time_zone=self.time_zone or kept.time_zone)
        for rule in self.clear:
            kept = kept.without(rule)
        remove = [*deleted_channels, self.remove or 0]
        return kept.changed(self.mode, self.house, self.allow, remove, **self.table)


class Outcome(NamedTuple):
    before: ServerSettings
    after: ServerSettings
    saved: bool
    damaged: tuple[str, ...]


class SettingsEditor:
    """Changes a server's settings one at a time, so that two admins never undo each other."""

    def __init__(self, database: Database, on_new_zone: Callable[[], None] = lambda: None) -> None:
        self._database, self._on_new_zone = database, on_new_zone
        self._locks = WeakValueDictionary[int, asyncio.Lock]()

    async def change(
        self, reply: Reply, asked: Callable[[ServerSettings], Change | None]
    ) -> Outcome:
        """`asked` is given what is stored now. Raises Refused or RulesError, and saves nothing.

        With no change, damaged settings stay, so that other admins see the warning too.
        """
        guild_id = reply.venue.guild_id
        async with self._locks.setdefault(guild_id, asyncio.Lock()):
            before, damaged = await examine_settings(self._database, guild_id)
            change = asked(before)
            after = (change or Change()).made_to(before, deleted(reply.interaction, before))
            if saved := after != before or bool(damaged and change):
                await save_settings(self._database, guild_id, after)
        if after.time_zone != before.time_zone:
            self._on_new_zone()
        return Outcome(before, after, saved, damaged)
