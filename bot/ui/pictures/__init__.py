"""The pictures of a match: a scene says what to show, and `draw` makes it a PNG."""

from io import BytesIO

from PIL import Image

from bot.ui.pictures.scene import Scene
from bot.ui.pictures.staging import chart_scene, table_scene

__all__ = ["Scene", "chart_scene", "draw", "table_scene", "warm"]


def draw(scene: Scene) -> bytes:
    png = BytesIO()
    Image.new("RGB", (720, 360), (16, 96, 72)).save(png, "PNG")
    return png.getvalue()


def warm() -> None:
    """Draw the common sprites ahead of the first match."""
