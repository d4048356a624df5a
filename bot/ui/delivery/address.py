"""Where a message is or is to go, and what we know of the routes to it."""

from collections.abc import Sequence
from typing import NamedTuple

import discord

from bot.matches.view import Venue
from bot.ui.delivery.token import Token


class Attached(NamedTuple):
    """The picture that is on a message, which an edit need not upload again."""

    scene: int  # Its hash.
    files: Sequence[discord.Attachment]  # Discord may not list a file that an embed shows.


class Address(NamedTuple):
    venue: Venue | None  # None for a private message, which only a token reaches.
    id: int | None = None  # None until it is posted.
    token: Token | None = None
    allowed: discord.Permissions | None = None  # As of the last click in its channel.
    picture: Attached | None = None

    @property
    def live_token(self) -> Token | None:
        return self.token if self.token and self.token.fresh else None
