"""The home card's picture: two kings at war, above the three computers. It needs no translating."""

from dataclasses import dataclass

from bot.engine.cards import Card, parse_cards
from bot.engine.computer import Level
from bot.ui.pictures import Scene
from bot.ui.pictures.canvas import WIDTH, Canvas, plate_sprite
from bot.ui.pictures.cards import card_sprite
from bot.ui.pictures.cloth import cloth
from bot.ui.pictures.palette import GOLD, SEAT_COLOURS
from bot.ui.pictures.pen import OVERSIZE, Pen, Sprite
from bot.ui.pictures.portraits import draw_portrait
from bot.ui.pictures.stock import stocked
from bot.ui.pictures.symbols import clash, symbol_sprite

_HEIGHT, _MIDDLE, _PLATES = 400, 154, 342
_CARD = 150
_DRAWN_LARGER = 2  # Or a tilted card would have jagged edges.
# Each side's cards, from the bottom: how far out, how far down, and the tilt.
_STAKES, _FIGHTER = ((224, 14, 20), (194, 4, 16), (164, -2, 12)), (132, -4, 7)


@dataclass(frozen=True, slots=True)
class HomeScene(Scene):
    computers: tuple[tuple[Level, str], ...]  # With their names.

    sprites_only = True

    def draw(self) -> Canvas:
        canvas, x = Canvas(cloth(_HEIGHT, _MIDDLE, war=True)), WIDTH / 2
        for side, king in zip((-1, 1), parse_cards("KS KH"), strict=True):
            laid = [*((None, place) for place in _STAKES), (king, _FIGHTER)]
            for card, (out, down, tilt) in laid:
                canvas.stamp(_tilted(card, side * tilt), x + side * out, _MIDDLE + down)
        canvas.stamp(symbol_sprite(clash, 120), x, _MIDDLE)
        for place, (level, name) in enumerate(self.computers):
            middle = x + (place - 1) * 216
            ring = GOLD if level is Level.HARD else SEAT_COLOURS[place]
            canvas.stamp(plate_sprite(180, 60, 30, ring), middle + 8, _PLATES)
            draw_portrait(canvas, level, name, (middle - 58, _PLATES), 80, ring)
            canvas.write(name, middle + 36, _PLATES, 36)
        return canvas


@stocked(8)
def _tilted(card: Card | None, tilt: int) -> Sprite:
    image, mask = card_sprite(card, _CARD * _DRAWN_LARGER)
    sheet = image.convert("RGBA")
    sheet.putalpha(mask.convert("L"))
    size = (sheet.width * OVERSIZE // _DRAWN_LARGER, sheet.height * OVERSIZE // _DRAWN_LARGER)
    pen = Pen.blank(_CARD * 1.6, _CARD * 1.8)
    pen.lay(Pen(sheet.resize(size), (0, 0), 1), 0, 0, tilt)
    return pen.sprite()
