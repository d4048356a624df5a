"""An interaction's token. It is kept in memory only, and never stored or logged."""

import time
from collections.abc import Callable
from typing import NamedTuple

import discord

from bot.ui.delivery.internals import webhook_maker

_TOKEN_LIFE = 14 * 60  # Discord's 15 minutes, less a margin.


class Token(NamedTuple):
    """The right to edit the messages of one interaction, outside the global rate limit."""

    make_webhook: Callable[[], discord.Webhook]
    allowed: discord.Permissions  # It may embed and attach even where the bot may not post.
    expires_at: float

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Token":
        """For an interaction that has only just been answered."""
        expires_at = time.monotonic() + _TOKEN_LIFE
        return cls(webhook_maker(interaction), interaction.app_permissions, expires_at)

    @property
    def webhook(self) -> discord.Webhook:
        return self.make_webhook()

    @property
    def fresh(self) -> bool:
        return time.monotonic() < self.expires_at
