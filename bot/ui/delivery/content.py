"""What a message has to say, with the plainer forms that will do if Discord refuses it."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import discord

from bot.ui.delivery.draft import Upload
from bot.ui.frames.frame import Frame
from bot.ui.i18n import Translator
from bot.ui.pictures import Scene

_Names = TypeVar("_Names")

# For words that depend on the route's rights, and on whether the attachment goes with them.
Wording = Callable[[discord.Permissions, bool], Frame]


class Picture(NamedTuple):
    scene: Scene
    alt_text: str


class Content(NamedTuple):
    t: Translator
    frame: Frame | Wording
    attachment: Picture | Upload | None = None
    nameless: "Callable[[], Content] | None" = None  # The same, without users' names and text.
    file: Upload | None = None  # To download, from a message whose attachment is its picture.


def naming(
    t: Translator, screen: Callable[[_Names], Frame], names: _Names, blanks: _Names
) -> Content:
    """A screen that shows users' names or text. It is drawn with `blanks` if those are refused."""
    return Content(t, screen(names), nameless=lambda: Content(t, screen(blanks)))
