"""Opening the settings and the database for a subcommand."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from bot.config import Config, ConfigError, load_config
from bot.storage.database import Database

NO_TOKEN = "No token is set: put it in config.toml, or as DISCORD_TOKEN in .env or the environment."
HOW_TO_GET_ONE = (
    "To get one, open https://discord.com/developers/applications and choose "
    "New Application, then Bot, then Reset Token."
)

_T = TypeVar("_T")
ConfigFile = Annotated[
    Path | None, typer.Option("--config", help="The settings file.", show_default="config.toml")
]


class OutOfReach(ConfigError):
    """Discord or a port cannot be had just now, so a later start may work."""


def settings_from(file: Path | None) -> Config:
    settings = load_config(file)
    for warning in settings.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    return settings


def with_database(settings: Config, work: Callable[[Database], Awaitable[_T]]) -> _T:
    async def opened() -> _T:
        async with Database(settings.database_url, settings.folder) as database:
            return await work(database)

    return asyncio.run(opened())
