"""Messages that nobody asked for, and that must appear once: brackets and announcements."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

import discord

from bot.matches.view import Venue
from bot.ui.delivery.discord_errors import Failure
from bot.ui.delivery.draft import Draft
from bot.ui.delivery.illustrator import Illustrator
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.table_message import TableMessage
from bot.ui.delivery.transport import Compose, Delivered, OnLate, Transport, Undelivered
from bot.ui.i18n import Translator
from bot.ui.pictures import Scene
from bot.ui.screens.frame import Frame

_SEARCHED = 100  # Messages.


class Bulletin(NamedTuple):
    frame: Frame
    nameless: Frame  # For when AutoMod blocks the other.
    scene: Scene | None = None
    alt_text: str = ""


class Bulletins:
    def __init__(
        self, client: discord.Client, transport: Transport, illustrator: Illustrator, t: Translator
    ) -> None:
        self._client, self._transport, self._illustrator, self.t = client, transport, illustrator, t

    async def post_once(
        self, venue: Venue, bulletin: Bulletin, mark: str, nonce: str
    ) -> int | Failure:
        """Unless an earlier try got through: the channel is searched for `mark` in a footer.

        Where the bot may not read its history, the nonce still covers a quick restart.
        """
        found = await self._transport.paced(lambda: self._search(venue, mark))
        if isinstance(found, int) or found in (Failure.PASSING, Failure.CHANNEL_GONE):
            return found
        return await self.post(TableMessage(venue, None, nonce=nonce), bulletin, None)

    async def post(
        self, where: TableMessage, bulletin: Bulletin, reply: Reply | None
    ) -> int | Failure:
        sent = await self._send(bulletin, lambda how: self._transport.post(where, how, reply))
        if isinstance(sent, Failure):
            return sent
        return sent.message.id if sent.message else Failure.PASSING

    async def edit(
        self, message: TableMessage, bulletin: Bulletin, reply: Reply | None, on_late: OnLate
    ) -> Failure | None:
        sent = await self._send(
            bulletin, lambda how: self._transport.edit(message, how, reply, on_late)
        )
        return sent if isinstance(sent, Failure) else None

    async def _send(
        self, bulletin: Bulletin, send: Callable[[Compose], Awaitable[Delivered]]
    ) -> Delivered | Failure:
        frame, scene = bulletin.frame, bulletin.scene

        async def compose(allowed: discord.Permissions) -> Draft:
            plain = Draft(self.t, frame)
            if scene is None:
                return plain
            return await self._illustrator.illustrated(plain, scene, bulletin.alt_text, allowed)

        while True:
            try:
                return await send(compose)
            except Undelivered as error:
                if error.failure is Failure.AUTOMOD and frame is not bulletin.nameless:
                    frame = bulletin.nameless
                elif error.failure is Failure.NO_UPLOADS and scene:
                    scene = None
                else:
                    return error.failure

    async def _search(self, venue: Venue, mark: str) -> int | None:
        channel = self._client.get_partial_messageable(venue.channel_id, guild_id=venue.guild_id)
        async for message in channel.history(limit=_SEARCHED):
            footers = [embed.footer.text for embed in message.embeds]
            as_text = message.content.replace("\\", "").splitlines()
            if message.author == self._client.user and (mark in footers or f"-# {mark}" in as_text):
                return message.id
        return None
