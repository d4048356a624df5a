"""What we know of a message that is kept current, such as a match's table."""

from collections.abc import Sequence
from typing import NamedTuple

import discord

from bot.matches.view import Venue
from bot.ui.delivery.token import Token


class Picture(NamedTuple):
    scene: int  # Its hash.
    files: Sequence[discord.Attachment]  # Discord may not list a file that an embed shows.


class TableMessage(NamedTuple):
    venue: Venue
    id: int | None  # None until it is posted.
    token: Token | None = None
    allowed: discord.Permissions | None = None  # As of the last click in its channel.
    picture: Picture | None = None
    nonce: str | None = None  # For a few minutes, Discord takes a post with it only once.

    @property
    def live_token(self) -> Token | None:
        return self.token if self.token and self.token.fresh else None
