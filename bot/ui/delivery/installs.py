"""Whether people can add the app to their accounts, and so where its commands are offered."""

from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.ui.delivery import internals

_Offered = TypeVar(
    "_Offered", app_commands.Command[Any, ..., None], app_commands.Group, app_commands.ContextMenu
)


def user_install_link(client: discord.Client) -> str | None:
    """None unless the application had User Install switched on when the bot logged in."""
    if not (client.application and internals.allows_user_installs(client.application)):
        return None
    link = discord.utils.oauth_url(client.application.id, scopes=["applications.commands"])
    return f"{link}&integration_type=1"


def offered(command: _Offered, *, everywhere: bool) -> _Offered:
    """In every chat of whoever added the app, or else only in servers that have it."""
    app_commands.allowed_installs(guilds=True, users=everywhere)(command)
    if everywhere:
        return app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(command)
    return app_commands.guild_only(command)
