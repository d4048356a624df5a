"""Sending a message, and sending it again in a plainer form if Discord objects to what is in it."""

import logging
import time
from collections.abc import Awaitable, Callable, MutableMapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, TypeVar

import discord
from cachetools import TTLCache

from bot.matches.view import Venue
from bot.ui.delivery.address import Address, Attached
from bot.ui.delivery.content import Content, Picture
from bot.ui.delivery.discord_errors import Failure, classify
from bot.ui.delivery.draft import Draft, Upload
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.transport import Compose, Delivered, OnLate, Transport, Undelivered
from bot.ui.frames.frame import Frame
from bot.ui.pictures.renderer import Renderer

_log = logging.getLogger(__name__)
_T = TypeVar("_T")
_PICTURE_NAME = "picture.png"
_MOST_SERVERS, _TRY_UPLOADS_AFTER = 10_000, 600


class Sent(NamedTuple):
    address: Address  # With what the try has taught us, even if it failed.
    failure: Failure | None = None
    stamped: float | None = None  # When Discord says that it wrote the message.


class Sender:
    """Every message with a name or a file in it is sent through here."""

    def __init__(self, transport: Transport, renderer: Renderer | None) -> None:
        self._transport, self._renderer = transport, renderer
        self._edits_keep_pictures = True  # Until Discord shows otherwise; its docs do not say.
        self._refusing_uploads = TTLCache[int | None, bool](
            _MOST_SERVERS, _TRY_UPLOADS_AFTER, lambda: time.monotonic()
        )

    async def answer(
        self, reply: Reply, send: Callable[[Draft], Awaitable[_T]], content: Content
    ) -> _T:
        """By one of the reply's own methods, such as `reply.tell`. It raises what that raises."""
        drafts = self._drafts(content, None, reply)
        while True:
            try:
                return await send(await drafts.make(reply.allowed))
            except discord.HTTPException as error:
                if not drafts.make_plainer(classify(error)):
                    raise

    async def edit(
        self, address: Address, content: Content, reply: Reply | None, on_late: OnLate
    ) -> Sent:
        """By the first route that works. `reply` is a click on that message."""
        send = partial(self._transport.edit, reply=reply, on_late=on_late)
        return await self._deliver(send, address, self._drafts(content, address.venue, reply))

    async def post(
        self,
        beside: Address,
        content: Content,
        reply: Reply | None = None,
        pings: Sequence[int] = (),
        nonce: str | None = None,
    ) -> Sent:
        """In public, by the first route that works. For some minutes, a nonce is taken once."""
        drafts = self._drafts(content, beside.venue, reply)
        drafts.pings = pings
        send = partial(self._transport.post, reply=reply, nonce=nonce)
        return await self._deliver(send, beside._replace(picture=None), drafts)

    async def post_once(
        self, venue: Venue, content: Content, mark: str, nonce: str
    ) -> Failure | None:
        """Unless an earlier try got through.

        Where the bot may not read its history, the nonce still covers a quick restart.
        """
        if found := await self._transport.find(venue, mark):
            return found if isinstance(found, Failure) else None
        return (await self.post(Address(venue), content, nonce=nonce)).failure

    def _drafts(self, content: Content, venue: Venue | None, reply: Reply | None) -> "_Drafts":
        guild_id = venue.guild_id if venue else reply.venue.guild_id if reply else None
        return _Drafts(content, self._renderer, guild_id, self._refusing_uploads)

    async def _deliver(
        self,
        send: Callable[[Address, Compose], Awaitable[Delivered]],
        address: Address,
        drafts: "_Drafts",
    ) -> Sent:
        while True:
            drafts.on_the_message = address.picture if self._edits_keep_pictures else None
            try:
                message, token = await send(address, drafts.make)
            except Undelivered as error:
                address = address._replace(token=error.token, picture=None)
                if drafts.make_plainer(error.failure):
                    continue
                return Sent(address, error.failure)
            files = message.attachments if message else ()
            address = address._replace(
                id=message.id if message else address.id,
                token=token,
                picture=None if drafts.scene is None else Attached(drafts.scene, files),
            )
            if not (drafts.kept and message and _lost_its_picture(message)):
                stamp = message and (message.edited_at or message.created_at)
                return Sent(address, stamped=stamp.timestamp() if stamp else None)
            _log.info("An edit lost its picture, so from now on every edit uploads one")
            self._edits_keep_pictures = False


@dataclass(slots=True)
class _Drafts:
    """One message, drafted for each route that is tried, and more plainly after each refusal."""

    content: Content
    renderer: Renderer | None
    guild_id: int | None
    refusing_uploads: MutableMapping[int | None, bool]
    pings: Sequence[int] = ()
    on_the_message: Attached | None = None
    png: bytes | None = None  # Drawn once for all routes.

    # Of the latest draft:
    scene: int | None = None
    kept: bool = False
    attached: bool = False

    def make_plainer(self, refusal: Failure) -> bool:
        """False if there is no plainer form that could help."""
        if refusal is Failure.AUTOMOD and self.content.nameless:
            self.content, self.png = self.content.nameless()._replace(nameless=None), None
        elif refusal is Failure.NO_UPLOADS and self.attached:
            self.refusing_uploads[self.guild_id] = True
        else:
            return False
        return True

    async def make(self, allowed: discord.Permissions) -> Draft:
        t, frame, attachment, _, file = self.content
        self.scene, self.kept, upload, uploads = None, False, None, []
        if allowed.attach_files and self.guild_id not in self.refusing_uploads:
            if not isinstance(attachment, Picture):
                upload = attachment
            elif allowed.embed_links:
                upload = await self._draw(attachment)
            uploads = [each for each in (upload, file) if each]
        self.attached = self.kept or bool(uploads)
        if not isinstance(frame, Frame):
            frame = frame(allowed, self.attached)
        if self.scene is not None:
            frame = frame.pictured(_PICTURE_NAME)
        if self.pings:
            frame = replace(frame, pings=self.pings)
        keep = self.on_the_message.files if self.kept and self.on_the_message else None
        return Draft(t, frame, uploads, keep)

    async def _draw(self, picture: Picture) -> Upload | None:
        """None if it is on the message already, or cannot be drawn just now."""
        if self.renderer is None or self.renderer.overloaded():
            return None
        scene = hash(picture.scene)
        if self.on_the_message and self.on_the_message.scene == scene:
            self.scene, self.kept = scene, True
            return None
        self.png = self.png or await self.renderer.draw(picture.scene)
        if self.png is None:
            return None
        self.scene = scene
        return Upload(_PICTURE_NAME, self.png, picture.alt_text)


def _lost_its_picture(message: discord.Message) -> bool:
    """Discord may list the file, or only turn the embed's `attachment://` into a link to it."""
    if message.attachments or message.flags.suppress_embeds:
        return False
    return not any((embed.image.url or "").startswith("http") for embed in message.embeds)
