"""A report's chart: a row of bars for each thing that is counted, and a bar for each week."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.ui.pictures import Scene
from bot.ui.pictures.canvas import WIDTH, Canvas, text_width
from bot.ui.pictures.palette import GREY, PAPER, SLATE, STEEL, Colour

_MARGIN, _HEADING, _HEADROOM, _TALLEST, _GAP, _FOOT = 24, 46, 28, 84, 14, 44
_ROW = _HEADING + _HEADROOM + _TALLEST + _GAP
_HEADING_SIZE, _LABEL_SIZE, _BAR_GAP = 27, 23, 5
_DATED_EVERY = 3


class Bars(NamedTuple):
    heading: str
    colour: Colour
    counts: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class WeeksScene(Scene):
    rows: tuple[Bars, ...]
    mondays: tuple[str, ...]

    sprites_only = True

    def draw(self) -> Canvas:
        height = len(self.rows) * _ROW + _FOOT
        canvas = Canvas.inked(height)
        pitch = (WIDTH - 2 * _MARGIN) // len(self.mondays)
        for number, bars in enumerate(self.rows):
            _draw_bars(canvas, bars, number * _ROW, pitch)
        floor = height - _FOOT - _GAP
        for week in range(0, len(self.mondays), _DATED_EVERY):
            left = _MARGIN + week * pitch + _BAR_GAP
            canvas.fill((left, floor, left + 2, floor + 40), GREY)
            room = (left + 7, left + _DATED_EVERY * pitch - 4)
            canvas.name(self.mondays[week], room, floor + 27, _LABEL_SIZE, STEEL)
        return canvas


def _draw_bars(canvas: Canvas, bars: Bars, top: int, pitch: int) -> None:
    across, floor = (_MARGIN + _BAR_GAP, WIDTH - _MARGIN), top + _ROW - _GAP
    canvas.name(bars.heading, across, top + _HEADING / 2 + 4, _HEADING_SIZE, bars.colour)
    canvas.fill((_MARGIN, floor, WIDTH - _MARGIN, floor + 2), SLATE)
    most = max(*bars.counts, 1)
    size = min(_LABEL_SIZE, int((pitch - _BAR_GAP) / text_width(str(most), 1)))
    for week, count in enumerate(bars.counts):
        left, rise = _MARGIN + week * pitch, count and max(3, _TALLEST * count // most)
        canvas.fill((left + _BAR_GAP, floor - rise, left + pitch - _BAR_GAP, floor), bars.colour)
        y = floor - rise - _HEADROOM / 2 - 2
        canvas.write(str(count), left + pitch / 2, y, size, PAPER if count else GREY)
