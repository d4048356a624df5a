"""The drawing kit: a scene draws itself on a canvas, and `draw` makes that a PNG."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from threading import Lock
from typing import ClassVar

from bot.ui.pictures.canvas import Canvas
from bot.ui.pictures.stock import NotInStock, stock_only

Portraits = Mapping[int, bytes]  # Avatars, as `portrait_from` makes them, by user.

# Pillow's fonts and palette look-ups are shared, and not safe in two threads at once.
_drawing = Lock()


class Scene(ABC):
    """What a picture shows, as a frozen dataclass: equal scenes are the same picture."""

    # True if `draw` uses pens and fonts only through `stocked` functions.
    sprites_only: ClassVar[bool] = False

    @abstractmethod
    def draw(self) -> Canvas: ...


def draw(scene: Scene) -> bytes:
    """The scene as a PNG. Any thread may call this."""
    with _drawing:
        canvas = scene.draw()
    return canvas.png()


def draw_at_once(scene: Scene) -> bytes | None:
    """The PNG of a scene whose sprites have all been made. That needs no font, and so no lock."""
    if not scene.sprites_only:
        return None
    try:
        with stock_only():
            return scene.draw().png()
    except NotInStock:
        return None
