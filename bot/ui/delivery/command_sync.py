"""Telling Discord about the slash commands, only when they have changed."""

import hashlib
import json
import logging
from typing import Any

import discord
from discord import app_commands

from bot.storage import runs
from bot.storage.database import Database
from bot.ui.delivery.discord_errors import DISCORD_ERRORS, describe

_log = logging.getLogger(__name__)


async def sync_if_changed(tree: app_commands.CommandTree[Any], database: Database) -> None:
    commands = json.dumps(
        [command.to_dict(tree) for command in tree.get_commands()], sort_keys=True
    )
    digest = hashlib.sha256(commands.encode()).hexdigest()
    key = f"commands:{tree.client.application_id}"
    try:
        if await runs.note(database, key) == digest and await _still_there(tree):
            return
        await tree.sync()
    except DISCORD_ERRORS as error:
        # Exiting would only invite a restart loop, and the old commands still work.
        _log.error(
            "Slash commands are not synced (%s); the next start tries again", describe(error)
        )
        return
    await runs.save_note(database, key, digest)
    _log.info("Synced the slash commands")


async def _still_there(tree: app_commands.CommandTree[Any]) -> bool:
    """Another program with the same token may have replaced them since."""
    theirs = {command.name for command in await tree.fetch_commands()}
    return theirs == {command.name for command in tree.get_commands()}


async def remove_leftovers(tree: app_commands.CommandTree[Any], guild_id: int | None) -> None:
    """Replace the commands of one server, or the global ones, with our own."""
    try:
        await tree.sync(guild=discord.Object(guild_id) if guild_id else None)
    except DISCORD_ERRORS as error:
        _log.error("An earlier program's commands could not be removed (%s)", describe(error))
