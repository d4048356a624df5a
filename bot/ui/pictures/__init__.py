"""The pictures of a match: a scene says what to show, and `draw` makes it a PNG."""

from threading import Lock

from bot.engine.cards import DECK, JACK, rank
from bot.ui.pictures import crowd, duel
from bot.ui.pictures.cards import card_sprite, wild_sprite
from bot.ui.pictures.chart import draw_chart
from bot.ui.pictures.scene import ChartScene, Scene
from bot.ui.pictures.staging import chart_scene, table_scene

__all__ = ["Scene", "chart_scene", "draw", "table_scene", "warm"]

# Pillow's fonts and palette look-ups are shared, and not safe in two threads at once.
_drawing = Lock()


def draw(scene: Scene) -> bytes:
    """The scene as a PNG. Any thread may call this."""
    with _drawing:
        if isinstance(scene, ChartScene):
            canvas = draw_chart(scene)
        elif len(scene.spots) == 2:
            canvas = duel.draw_duel(scene)
        else:
            canvas = crowd.draw_crowd(scene)
    return canvas.png()


def warm() -> None:
    """Draw the cards ahead of the first match. Without this, each is drawn when first needed."""
    widths = (duel.BIG_CARD, duel.WAR_CARD, duel.TRAIL_CARD, crowd.CARD, crowd.TRAIL_CARD)
    for card in DECK:
        # Held for one card at a time, so that a live table need not wait for them all.
        with _drawing:
            for width in widths:
                card_sprite(card, width)
            if rank(card) >= JACK:
                wild_sprite(card, duel.WAR_CARD)
