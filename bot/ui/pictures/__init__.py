"""The pictures of a match: a scene says what to show, and `draw` makes it a PNG."""

from threading import Lock

from bot.ui.pictures import crowd, duel
from bot.ui.pictures.bracket import bracket_scene, draw_bracket, side
from bot.ui.pictures.build_scene import chart_scene, table_scene
from bot.ui.pictures.canvas import Canvas
from bot.ui.pictures.chart import draw_chart
from bot.ui.pictures.names import illegible
from bot.ui.pictures.odds_chart import draw_odds
from bot.ui.pictures.scene import (
    BracketScene,
    ChartScene,
    Face,
    OddsScene,
    Portraits,
    Scene,
    Side,
    TableScene,
)
from bot.ui.pictures.stock import NotInStock, stock_only

__all__ = [
    "Face",
    "OddsScene",
    "Portraits",
    "Scene",
    "Side",
    "bracket_scene",
    "chart_scene",
    "draw",
    "draw_at_once",
    "illegible",
    "side",
    "table_scene",
]

# Pillow's fonts and palette look-ups are shared, and not safe in two threads at once.
_drawing = Lock()


def draw(scene: Scene) -> bytes:
    """The scene as a PNG. Any thread may call this."""
    with _drawing:
        if isinstance(scene, ChartScene):
            canvas = draw_chart(scene)
        elif isinstance(scene, OddsScene):
            canvas = draw_odds(scene)
        elif isinstance(scene, BracketScene):
            canvas = draw_bracket(scene)
        else:
            canvas = _draw_table(scene)
    return canvas.png()


def draw_at_once(scene: Scene) -> bytes | None:
    """The PNG of a table whose sprites have all been made. That needs no font, and so no lock."""
    if not isinstance(scene, TableScene):
        return None
    try:
        with stock_only():
            return _draw_table(scene).png()
    except NotInStock:
        return None


def _draw_table(scene: TableScene) -> Canvas:
    return duel.draw_duel(scene) if len(scene.spots) == 2 else crowd.draw_crowd(scene)
