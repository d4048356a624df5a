"""A frame with its files, as one try at sending it."""

import io
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple, TypeVar

import discord

from bot.ui.delivery.fitting import message_fields, shorten
from bot.ui.frames.frame import Frame
from bot.ui.i18n import Translator

_T = TypeVar("_T")
_LONGEST_ALT_TEXT = 1_024


class Upload(NamedTuple):
    name: str
    content: bytes
    alt_text: str = ""


class Draft(NamedTuple):
    t: Translator
    frame: Frame
    uploads: Sequence[Upload] = ()
    # The files that an edit leaves in place. Empty if Discord did not list them; None for none.
    keep: Sequence[discord.Attachment] | None = None

    def to_post(self, allowed: discord.Permissions) -> dict[str, Any]:
        return message_fields(self.t, self.frame, allowed) | (
            {"files": self._files()} if self.uploads else {}
        )

    def to_edit(self, allowed: discord.Permissions) -> dict[str, Any]:
        fields = message_fields(self.t, self.frame, allowed)
        if self.keep is None:
            return fields | {"attachments": self._files()}
        return fields | ({"attachments": self.keep} if self.keep else {})

    async def edit_by(self, allowed: discord.Permissions, edit: Callable[..., Awaitable[_T]]) -> _T:
        fields = self.to_edit(allowed)
        try:
            return await edit(**fields)
        finally:
            fields["view"].clear_items()  # Its buttons point back at it, so it would not be freed.

    def _files(self) -> list[discord.File]:
        """Made afresh for each try, because a file that was sent once would upload no bytes."""
        return [
            discord.File(
                io.BytesIO(content), name, description=shorten(alt_text, _LONGEST_ALT_TEXT) or None
            )
            for name, content, alt_text in self.uploads
        ]
