"""Sending a message with a picture where that is possible, and otherwise without."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.ui.delivery.discord_errors import Failure, classify
from bot.ui.delivery.draft import Draft, Upload
from bot.ui.pictures import Scene
from bot.ui.pictures.renderer import Renderer

_T = TypeVar("_T")
_PICTURE_NAME = "picture.png"


class Illustrator:
    def __init__(self, renderer: Renderer | None) -> None:
        self._renderer = renderer

    async def illustrated(
        self, plain: Draft, scene: Scene, alt_text: str, allowed: discord.Permissions
    ) -> Draft:
        renderer, may_show = self._renderer, allowed.attach_files and allowed.embed_links
        if not (may_show and renderer and not renderer.overloaded()):
            return plain
        if (png := await renderer.draw(scene)) is None:
            return plain
        upload = Upload(_PICTURE_NAME, png, alt_text)
        return Draft(plain.t, plain.frame.pictured(_PICTURE_NAME), upload)


async def send_either(send: Callable[[Draft], Awaitable[_T]], best: Draft, plain: Draft) -> _T:
    """The plain one if Discord takes no file."""
    try:
        return await send(best)
    except discord.HTTPException as error:
        if best.upload is None or classify(error) is not Failure.NO_UPLOADS:
            raise
    return await send(plain)
