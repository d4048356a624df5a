"""What we know of a match's table message. In memory only: tokens are never stored."""

import asyncio
from dataclasses import dataclass, field

import discord

from bot.matches.match import Match

_TOKEN_LIFE = 14 * 60  # Discord's 15 minutes, less a margin.


@dataclass(frozen=True, slots=True)
class Token:
    """The right to edit the messages of one interaction, outside the global rate limit."""

    webhook: discord.Webhook
    expires_at: float

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Token":
        return cls(interaction.followup, interaction.created_at.timestamp() + _TOKEN_LIFE)

    @property
    def fresh(self) -> bool:
        return discord.utils.utcnow().timestamp() < self.expires_at


@dataclass(slots=True)
class Screen:
    match: Match  # The newest that we have been asked to show.
    message_id: int | None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)  # One edit in flight.
    token: Token | None = None
    permissions: discord.Permissions | None = None

    shown_seq: int | None = None  # None when we cannot tell, as after a restart.
    scene: int | None = None  # The hash of the one pictured on the message.
    paints: int = 0
    ping_id: int | None = None

    # A click clears these three.
    blocked: bool = False
    failures: int = 0
    reposts: int = 0

    retry: asyncio.Task[None] | None = None
