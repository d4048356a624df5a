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
from bot.ui.frames.frame import Frame
from bot.ui.i18n import Languages, Translator
from bot.ui.pictures import Scene

_SEARCHED = 100  # Messages.


class Bulletin(NamedTuple):
    t: Translator
    frame: Frame
    nameless: Frame  # For when AutoMod blocks the other.
    scene: Scene | None = None
    alt_text: str = ""


class Bulletins:
    def __init__(
        self,
        client: discord.Client,
        transport: Transport,
        illustrator: Illustrator,
        languages: Languages,
    ) -> None:
        self._client, self._transport, self._illustrator = client, transport, illustrator
        self.languages = languages

    async def post_once(
        self, venue: Venue, bulletin: Bulletin, mark: str, nonce: str
    ) -> int | Failure:
        """Unless an earlier try got through.

        Where the bot may not read its history, the nonce still covers a quick restart.
        """
        found = await self.find(venue, mark)
        return found or await self.post(TableMessage(venue, None, nonce=nonce), bulletin, None)

    async def find(self, venue: Venue, mark: str, after: int = 0) -> int | Failure | None:
        """The latest of our messages with `mark` as its footer, or in a button's id."""
        found = await self._transport.paced(lambda: self._search(venue, mark))
        if isinstance(found, int):
            return found if found > after else None
        return found if found in (Failure.PASSING, Failure.CHANNEL_GONE) else None

    async def delete(self, message: TableMessage) -> None:
        if message.id:
            await self._transport.delete(message, message.id, None)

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
            plain = Draft(bulletin.t, frame)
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
            if message.author == self._client.user and _bears(message, mark):
                return message.id
        return None


def _bears(message: discord.Message, mark: str) -> bool:
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    return (
        any(embed.footer.text == mark for embed in message.embeds)
        or f"-# {mark}" in message.content.replace("\\", "").splitlines()
        or any(mark in (button.custom_id or "") for row in rows for button in row.children)
    )
