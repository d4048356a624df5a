"""A profile's pictures: the player's card, and their skill day by day."""

from dataclasses import dataclass

from PIL import Image

from bot.engine.computer import Level
from bot.ui.frames.computers import COMPUTERS
from bot.ui.pictures import Scene
from bot.ui.pictures.canvas import WIDTH, Area, Canvas, plate_sprite, text_width
from bot.ui.pictures.cloth import cloth
from bot.ui.pictures.palette import (
    BRONZE,
    GOLD,
    GREY,
    INK,
    NAVY,
    PAPER,
    SEAT_COLOURS,
    SLATE,
    STEEL,
)
from bot.ui.pictures.pen import Pen, Sprite
from bot.ui.pictures.portraits import draw_portrait
from bot.ui.pictures.stock import stocked
from bot.ui.pictures.symbols import symbol_sprite
from cogs.badges.badges import Badge
from cogs.profile import badge_art
from cogs.standings.queries.results import FIRST_RATING

_HEIGHT, _SKILL_HEIGHT = 476, 300
_HEAD, _CHART = (16, 16, 704, 140), (16, 150, 448, 308)
_LADDER, _BADGES = (458, 150, 704, 308), (16, 318, 704, 460)
_LINE_WIDTH, _LINE_HEIGHT, _INSET = 336, 136, 12
_MEDAL, _MEDALS_IN_A_ROW = 60, 8
_METALS = {1: GOLD, 2: STEEL, 3: BRONZE}
_BLUE = SEAT_COLOURS[0]


@dataclass(frozen=True, slots=True)
class ProfileScene(Scene):
    sprites_only = True

    name: str  # Only letters that can be drawn.
    face: bytes | None
    rank: int | None
    ratings: tuple[int, ...]  # From before their first rated match until now.
    provisional: bool
    streak: int
    daily_streak: int
    beaten: frozenset[Level]
    badges: frozenset[Badge]

    def draw(self) -> Canvas:
        canvas = Canvas(cloth(_HEIGHT, _HEIGHT // 2, False))
        for area in (_HEAD, _CHART, _LADDER, _BADGES):
            _draw_plate(canvas, area)
        self._draw_head(canvas)
        self._draw_ratings(canvas)
        self._draw_ladder(canvas)
        self._draw_badges(canvas)
        return canvas

    def _draw_head(self, canvas: Canvas) -> None:
        metal = _METALS.get(self.rank or 0, _BLUE)
        draw_portrait(canvas, self.face, self.name, (82, 78), 104, metal)
        canvas.name(self.name, (150, 586 if self.rank else 690), 52, 42, PAPER)
        rating = f"{self.ratings[-1]}{'?' * self.provisional}" if self.ratings else "-"
        x = 152.0
        for symbol, figure, colour in (
            (badge_art.bars, rating, GOLD if self.ratings else GREY),
            (badge_art.flame, str(self.streak), PAPER if self.streak else GREY),
            (badge_art.calendar, str(self.daily_streak), PAPER if self.daily_streak else GREY),
        ):
            width = text_width(figure, 34)
            canvas.stamp(symbol_sprite(symbol, 36), x + 18, 106)
            canvas.write(figure, x + 42 + width / 2, 107, 34, colour)
            x += width + 66
        if self.rank:
            place = f"#{self.rank}"
            canvas.stamp(plate_sprite(100, 100, 50, metal), 642, 78)
            canvas.write(place, 642, 78, min(48, int(78 / text_width(place, 1))), metal)

    def _draw_ratings(self, canvas: Canvas) -> None:
        left, top, right, bottom = _CHART
        middle = (top + bottom) / 2
        canvas.stamp(_line_sprite(self.ratings), right - 10 - _LINE_WIDTH / 2, middle)
        if not self.ratings:
            canvas.write(str(FIRST_RATING), left + 48, middle, 24, GREY)
        else:
            reach = _LINE_HEIGHT / 2 - _INSET
            for rating, y in zip(_span(self.ratings), (reach, -reach), strict=True):
                canvas.write(str(rating), left + 48, middle + y, 24, GREY)

    def _draw_ladder(self, canvas: Canvas) -> None:
        left, _, _, bottom = _LADDER
        for step, level in enumerate(Level):
            x, top, beaten = left + 47 + step * 76, bottom - 44 - step * 20, level in self.beaten
            colour = GOLD if beaten else SLATE
            canvas.fill((x - 36, top, x + 36, bottom - 12), colour)
            name = COMPUTERS[level].name
            canvas.write(name, x, top + 15, 24, INK if beaten else STEEL, colour)
            canvas.stamp(badge_art.computer_sprite(level, beaten, 52), x, top - 28)
            if beaten:
                canvas.stamp(symbol_sprite(badge_art.tick, 22), x + 24, top - 14)

    def _draw_badges(self, canvas: Canvas) -> None:
        def at(number: int) -> tuple[int, int]:
            row, column = divmod(number, _MEDALS_IN_A_ROW)
            return _BADGES[0] + 50 + column * 83, _BADGES[1] + 38 + row * 66

        for number, badge in enumerate(Badge):
            canvas.stamp(badge_art.medal_sprite(badge, badge in self.badges, _MEDAL), *at(number))
        count = f"{len(self.badges)}/{len(Badge)}"
        canvas.write(count, *at(len(Badge)), 28, GOLD if self.badges else GREY)


@dataclass(frozen=True, slots=True)
class SkillScene(Scene):
    sprites_only = True

    days: tuple[tuple[int, int | None], ...]  # Each one's date in its month, and its mean skill.

    def draw(self) -> Canvas:
        canvas = Canvas(cloth(_SKILL_HEIGHT, _SKILL_HEIGHT // 2, False))
        _draw_plate(canvas, (16, 16, WIDTH - 16, _SKILL_HEIGHT - 16))
        left, right, foot = 84, WIDTH - 36, _SKILL_HEIGHT - 58
        for skill in (0, 50, 100):
            canvas.fill((left, foot - 2 * skill, right, foot - 2 * skill + 2), SLATE)
            canvas.write(str(skill), 52, foot - 2 * skill, 24, GREY)
        step = (right - left) // len(self.days)
        best = max(mean or 0 for _, mean in self.days)
        for ago, (date, mean) in enumerate(reversed(self.days)):
            x = right - step // 2 - ago * step
            if mean is not None:
                bar = (x - step // 2 + 2, foot - 2 * mean - 2, x + step // 2 - 2, foot + 2)
                canvas.fill(bar, GOLD if mean == best else _BLUE)
            if ago % 7 == 0:
                canvas.write(str(date), x, foot + 22, 24, GREY)
        return canvas


def _draw_plate(canvas: Canvas, area: Area) -> None:
    left, top, right, bottom = area
    plate = plate_sprite(right - left, bottom - top, 18)
    canvas.stamp(plate, (left + right) / 2, (top + bottom) / 2)


def _span(ratings: tuple[int, ...]) -> tuple[int, int]:
    """The tens below and above them."""
    return (min(ratings) - 1) // 10 * 10, max(ratings) // 10 * 10 + 10


@stocked(32)
def _line_sprite(ratings: tuple[int, ...]) -> Sprite:
    sheet = Pen.page(_LINE_WIDTH, _LINE_HEIGHT)
    pen, foot = sheet.at(-_LINE_WIDTH / 2, -_LINE_HEIGHT / 2), _LINE_HEIGHT - _INSET
    for y in (_INSET, _LINE_HEIGHT / 2, foot):
        pen.box((0, y - 1, _LINE_WIDTH - _INSET, y + 1), 0, SLATE)
    if len(ratings) > 1:
        low, high = _span(ratings)
        across, up = (_LINE_WIDTH - _INSET - 3) / (len(ratings) - 1), (foot - _INSET) / (high - low)
        line = [(3 + n * across, foot - (rating - low) * up) for n, rating in enumerate(ratings)]
        pen.shape([(line[0][0], foot), *line, (line[-1][0], foot)], NAVY)
        pen.line(line, 5, _BLUE)
        pen.disc(*line[-1], 8, GOLD, 2)
    else:  # Where it will start.
        pen.disc(_INSET, _LINE_HEIGHT / 2, 8, GREY, 2)
    image = sheet.printed()
    return Sprite(image, Image.new("1", image.size, 1))
