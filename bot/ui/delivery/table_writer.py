"""Putting one state of a match on its table: the right frame, its picture, and what is allowed."""

import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import discord
from cachetools import TTLCache

from bot.matches.view import MatchView
from bot.tables.screens import choose_screen, illustration
from bot.ui.delivery.avatars import Avatars
from bot.ui.delivery.discord_errors import Failure
from bot.ui.delivery.draft import Draft, Upload
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.table_message import Picture, TableMessage
from bot.ui.delivery.transport import Compose, Delivered, OnLate, Transport, Undelivered
from bot.ui.frames import notices
from bot.ui.frames.frame import Frame
from bot.ui.i18n import Languages, Translator
from bot.ui.pictures import Portraits
from bot.ui.pictures.renderer import Renderer

_log = logging.getLogger(__name__)
_PICTURE_NAME = "table.png"
_MOST_SERVERS, _TRY_UPLOADS_AFTER = 10_000, 600

_Send = Callable[[TableMessage, Compose], Awaitable[Delivered]]


class Written(NamedTuple):
    table: TableMessage
    failure: Failure | None = None
    stamped: float | None = None  # When Discord says that it wrote the message.


class TableWriter:
    """Sends a table, and sends it again in a plainer form if Discord objects to what is in it."""

    def __init__(
        self,
        languages: Languages,
        transport: Transport,
        renderer: Renderer | None,
        avatars: Avatars,
    ) -> None:
        self._languages, self._transport = languages, transport
        self._renderer, self._avatars = renderer, avatars
        self._edits_keep_pictures = True  # Until Discord shows otherwise; its docs do not say.
        self._refusing_uploads = TTLCache[int, bool](
            _MOST_SERVERS, _TRY_UPLOADS_AFTER, lambda: time.monotonic()
        )

    async def edit(
        self, table: TableMessage, match: MatchView, reply: Reply | None, on_late: OnLate
    ) -> Written:
        send = partial(self._transport.edit, reply=reply, on_late=on_late)
        return await self._write(send, table, match, ())

    async def post(
        self, table: TableMessage, match: MatchView, reply: Reply | None, pings: Sequence[int]
    ) -> Written:
        first = table._replace(picture=None, nonce=None if table.id else match.id)
        send = partial(self._transport.post, reply=reply)
        written = await self._write(send, first, match, pings)
        return written._replace(table=written.table._replace(nonce=None))

    async def _write(
        self, send: _Send, table: TableMessage, match: MatchView, pings: Sequence[int]
    ) -> Written:
        guild_id, nameless = table.venue.guild_id, False
        t = self._languages.of(match.settings.language)
        # Asked for from the lobby on, so that they are there by the deal.
        portraits = self._avatars.at_the_table(match)
        while True:
            renderer = self._renderer if illustration.has_picture(match) else None
            on_it = table.picture if self._edits_keep_pictures else None
            drafts = _Drafts(t, match, pings, renderer, on_it, portraits)
            drafts.may_upload = renderer is not None and guild_id not in self._refusing_uploads
            try:
                message, token = await send(table, drafts.make)
            except Undelivered as error:
                table = table._replace(token=error.token, picture=None)
                if error.failure is Failure.AUTOMOD and not nameless:
                    nameless = True
                    match = match.without_names()
                elif error.failure is Failure.NO_UPLOADS and drafts.may_upload:
                    self._refusing_uploads[guild_id] = True
                else:
                    return Written(table, error.failure)
                continue

            files = message.attachments if message else ()
            table = table._replace(
                id=message.id if message else table.id,
                token=token,
                picture=None if drafts.scene is None else Picture(drafts.scene, files),
            )
            if not (drafts.kept and message and _lost_its_picture(message)):
                stamp = message and (message.edited_at or message.created_at)
                return Written(table, stamped=stamp.timestamp() if stamp else None)
            _log.info("An edit lost its picture, so from now on every edit uploads one")
            self._edits_keep_pictures = False


class _Drafts:
    """One table, drafted for each route that is tried. Its picture is drawn once at most."""

    def __init__(
        self,
        t: Translator,
        match: MatchView,
        pings: Sequence[int],
        renderer: Renderer | None,
        on_the_message: Picture | None,
        portraits: Portraits,
    ) -> None:
        self._t, self._match, self._pings, self._renderer = t, match, pings, renderer
        self._on_the_message, self._portraits = on_the_message, portraits
        self._png: bytes | None = None
        self.may_upload = True
        # Of the latest draft:
        self.scene: int | None = None
        self.kept = False

    async def make(self, allowed: discord.Permissions) -> Draft:
        t, match, renderer = self._t, self._match, self._renderer
        in_thread = match.venue.parent_id is not None
        lacking = notices.missing_permissions(t, allowed, in_thread, picture=renderer is not None)

        def frame(pictured: bool) -> Frame:
            screen = choose_screen.frame_for(t, match, pictured).footnoted(lacking)
            screen = screen.pictured(_PICTURE_NAME) if pictured else screen
            return replace(screen, pings=self._pings) if self._pings else screen

        self.scene, self.kept = None, False
        can_show = self.may_upload and allowed.attach_files and allowed.embed_links
        if renderer is None or not can_show or renderer.overloaded():
            return Draft(t, frame(pictured=False), echo=match.racing)  # A race is timed by it.

        scene = illustration.scene(t, match, self._portraits)
        if self._on_the_message and self._on_the_message.scene == hash(scene):
            self.scene, self.kept = hash(scene), True
            return Draft(t, frame(pictured=True), keep=self._on_the_message.files)
        self._png = self._png or await renderer.draw(scene)
        if self._png is None:
            return Draft(t, frame(pictured=False))
        self.scene = hash(scene)
        upload = Upload(_PICTURE_NAME, self._png, illustration.alt_text(t, match))
        return Draft(t, frame(pictured=True), upload)


def _lost_its_picture(message: discord.Message) -> bool:
    """Discord may list the file, or only turn the embed's `attachment://` into a link to it."""
    if message.attachments or message.flags.suppress_embeds:
        return False
    return not any((embed.image.url or "").startswith("http") for embed in message.embeds)
