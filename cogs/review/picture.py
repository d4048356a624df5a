"""One seat's chance to win, from the deal to the result, with the turning point picked out."""

from dataclasses import dataclass

from bot.ui.pictures import Scene
from bot.ui.pictures.axis import ticks
from bot.ui.pictures.canvas import WIDTH, Canvas, text_width
from bot.ui.pictures.palette import GOLD, GREY, INK, NAVY, PAPER, SEAT_COLOURS, SLATE
from bot.ui.pictures.pen import XY, Pen

_HEIGHT = 330
_LEFT, _RIGHT, _TOP, _BOTTOM = 88, WIDTH - 34, 28, _HEIGHT - 54
_LABEL_SIZE = 22


@dataclass(frozen=True, slots=True)
class OddsScene(Scene):
    points: tuple[tuple[int, float], ...]  # Rounds and chances to win, from the deal to the end.
    turning: tuple[int, int] | None  # Two of those rounds.

    def draw(self) -> Canvas:
        rounds = self.points[-1][0]

        def at(number: int, chance: float) -> XY:
            return _LEFT + (_RIGHT - _LEFT) * number / rounds, _BOTTOM - (_BOTTOM - _TOP) * chance

        line = [at(*point) for point in self.points]
        first, last = self.turning or (0, -1)
        turning = [point for point in self.points if first <= point[0] <= last]

        sheet = Pen.page(WIDTH, _HEIGHT)
        pen = sheet.at(-WIDTH / 2, -_HEIGHT / 2)
        pen.shape([(_LEFT, _BOTTOM), *line, (_RIGHT, _BOTTOM)], NAVY)
        for chance in (0, 0.5, 1):
            _, y = at(0, chance)
            pen.box((_LEFT, y - 1, _RIGHT, y + 1), 0, GREY if chance == 0.5 else SLATE)
        pen.line(line, 6, SEAT_COLOURS[0])
        pen.disc(*line[0], 7, PAPER, 2)
        if turning:
            pen.line([at(*point) for point in turning], 9, GOLD)
            for point in (turning[0], turning[-1]):
                pen.disc(*at(*point), 8, GOLD, 2)

        canvas = Canvas(sheet.printed())
        for chance in (0, 0.5, 1):
            canvas.write(f"{chance:.0%}", _LEFT / 2 - 2, at(0, chance)[1], _LABEL_SIZE, GREY)
        room = text_width(str(rounds), _LABEL_SIZE) + 16
        for number in [n for n in ticks(0, rounds) if _RIGHT - at(n, 0)[0] > room] + [rounds]:
            canvas.write(str(number), at(number, 0)[0], _HEIGHT - 22, _LABEL_SIZE, GREY, INK)
        return canvas
