"""What a feature may hand the bot. It overrides only what it needs."""

from typing import ClassVar, TypeVar

import discord
from discord.ext import commands

from bot.matches.steps import MatchSteps
from bot.storage.user_data import UserData
from bot.tables.core import Core
from bot.ui.delivery.click_router import Routes

_F = TypeVar("_F", bound="Feature")


class PutOff(Exception):
    """From `Feature.forget`: Discord failed for now, so the request stays and is tried again."""


class Feature(commands.Cog, MatchSteps):
    """Its slash commands are its methods with `@command`, and its jobs come from `timers.job`."""

    user_data: ClassVar[UserData | None] = None

    def __init__(self, core: Core) -> None:
        self.core = core
        self.routes: Routes = {}  # By the action in a button's id.

    def notice(self, interaction: discord.Interaction) -> None:
        """Told of every command and click, before it is answered."""

    async def forget(self, user_id: int, guild_id: int, subject: str) -> None:
        """Do what erasing a user left for a running bot. The subject may be another feature's."""

    def other(self, kind: type[_F]) -> _F:
        """A feature that this one builds on."""
        feature = self.core.client.get_cog(kind.__name__)
        assert isinstance(feature, kind)
        return feature
