"""What we know of a match's table message. In memory only: tokens are never stored."""

import time
from collections.abc import Sequence
from typing import NamedTuple

import discord

from bot.matches.view import Venue

_TOKEN_LIFE = 14 * 60  # Discord's 15 minutes, less a margin.


class Token(NamedTuple):
    """The right to edit the messages of one interaction, outside the global rate limit."""

    webhook: discord.Webhook
    allowed: discord.Permissions  # It may embed and attach even where the bot may not post.
    expires_at: float

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Token":
        """For an interaction that has only just been answered."""
        expires_at = time.monotonic() + _TOKEN_LIFE
        return cls(interaction.followup, interaction.app_permissions, expires_at)

    @property
    def fresh(self) -> bool:
        return time.monotonic() < self.expires_at


class Picture(NamedTuple):
    scene: int  # Its hash.
    files: Sequence[discord.Attachment]  # Discord may not list a file that an embed shows.


class TableMessage(NamedTuple):
    venue: Venue
    id: int | None  # None until it is posted.
    token: Token | None = None
    allowed: discord.Permissions | None = None  # As of the last click in its channel.
    picture: Picture | None = None

    @property
    def live_token(self) -> Token | None:
        return self.token if self.token and self.token.fresh else None
