"""What happens to a slash command before it reaches a cog, and when it has no cog to reach."""

import time
from typing import Any

import discord
from cachetools import TTLCache
from discord import app_commands

from bot.runtime.refusals import Reason, Refused
from bot.ui.delivery.command_sync import remove_leftovers
from bot.ui.delivery.error_boundary import ErrorBoundary

_MOST_SERVERS, _SYNC_AGAIN_AFTER = 10_000, 3_600  # Discord allows few syncs a day.
_UNKNOWN = (app_commands.CommandNotFound, app_commands.CommandSignatureMismatch)


class CommandTree(app_commands.CommandTree[Any]):
    boundary: ErrorBoundary

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._synced = TTLCache[int | None, bool](
            _MOST_SERVERS, _SYNC_AGAIN_AFTER, lambda: time.monotonic()
        )

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        return self.boundary.is_new(interaction)

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        invoked: Any = interaction.data or {}
        guild_id = int(invoked.get("guild_id") or 0) or None
        unknown = isinstance(error, _UNKNOWN)
        # All of ours are global, so one server's own is a leftover even if it shares our name.
        leftover = guild_id or isinstance(error, app_commands.CommandNotFound)
        async with self.boundary.answering(interaction):
            if unknown:
                raise Refused(Reason.LEFTOVER_COMMAND if leftover else Reason.OUTDATED_COMMAND)
            raise error
        if unknown and guild_id not in self._synced:
            self._synced[guild_id] = True
            await remove_leftovers(self, guild_id)
