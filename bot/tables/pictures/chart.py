"""The chart of a match: everyone's cards over its rounds, its wars, and the final order."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

from bot.engine.tally import Point, Tally
from bot.engine.view import View
from bot.tables.pictures.parts import MARGIN, OWNER_PORTRAIT, draw_name, draw_owner
from bot.tables.pictures.position import Faces, Player, players
from bot.ui.pictures import Scene, symbols
from bot.ui.pictures.axis import ticks
from bot.ui.pictures.canvas import WIDTH, Canvas, plate_sprite, text_width
from bot.ui.pictures.palette import FLAME, GOLD, GREY, INK, PAPER, SEAT_COLOURS, SLATE, WAR_FELT
from bot.ui.pictures.pen import XY, Pen
from bot.ui.pictures.symbols import badge_sprite, symbol_sprite

CROWD = 7  # So many places leave a phone room for only a lower picture.
_LEFT, _RIGHT = 64, WIDTH - 34
_HEADROOM, _FOOT, _BLEED = 26, 72, 8
_ROW_GAP = 6
_LABEL_SIZE, _BADGE = 21, 26
_NUDGE = 6
_COLUMNS, _NAME_SIZE = 2, 27
_SWORDS_FOR = 14  # More wars than this are a histogram, as their swords would overlap.
_WAR_LANE = 26


@dataclass(frozen=True, slots=True)
class ChartScene(Scene):
    players: tuple[Player, ...]  # Best place first.
    points: tuple[Point, ...]  # From the deal to the final counts; at least two.

    @property
    def row_pitch(self) -> int:
        return 54 if len(self.players) < CROWD else 46

    @property
    def plot_height(self) -> int:
        return 224 if len(self.players) < CROWD else 144

    def draw(self) -> Canvas:
        return _draw_chart(self)


def chart_scene(
    view: View, story: Tally, names: Sequence[str], faces: Faces | None = None
) -> ChartScene:
    """Everyone's cards from the deal to the end."""
    points = list(story.chart)
    # A resignation, or a heap taken back, changes the counts without finishing a round.
    final = Point(view.round, tuple(seat.cards for seat in view.seats), story.wars)
    if len(points) < 2 or points[-1] != final:
        points.append(final)
    ranked = sorted(
        players(view, names, faces), key=lambda p: (view.seats[p.seat].place or 0, -p.cards)
    )
    return ChartScene(tuple(ranked), tuple(points))


@dataclass(frozen=True, slots=True)
class _Axes:
    top: int
    height: int
    rounds: int
    fewest: int
    most: int

    @property
    def bottom(self) -> int:
        return self.top + self.height

    def x(self, round: int) -> float:
        return _LEFT + (_RIGHT - _LEFT) * round / max(self.rounds, 1)

    def y(self, cards: int) -> float:
        return self.bottom - self.height * (cards - self.fewest) / (self.most - self.fewest)


def _draw_chart(scene: ChartScene) -> Canvas:
    rows = -(-len(scene.players) // _COLUMNS)
    counts = [cards for point in scene.points for cards in point.counts]
    axes = _Axes(
        top=MARGIN + rows * scene.row_pitch + _HEADROOM - 6,
        height=scene.plot_height,
        rounds=scene.points[-1].round,
        fewest=max(min(counts) - 2, 0),
        most=max(counts) + 2,
    )
    lines = _lines(scene, axes)

    # Smoothing costs by the pixel, so the pen gets only the plot.
    sheet = Pen.page(_RIGHT - _LEFT + 2 * _BLEED, axes.height + 2 * _BLEED)
    pen = sheet.at(-(_LEFT + _RIGHT) / 2, -(axes.top + axes.bottom) / 2)
    _draw_grid(pen, scene, axes)
    # The winner's line goes on last, and is the heaviest.
    for player in reversed(scene.players):
        weight = 7 if player.champion else 4
        pen.line(lines[player.seat], weight + 3, INK)
        pen.line(lines[player.seat], weight, SEAT_COLOURS[player.seat])

    canvas = Canvas.inked(axes.bottom + _FOOT)
    canvas.lay(sheet.printed(), _LEFT - _BLEED, axes.top - _BLEED)
    _draw_labels(canvas, axes)
    _draw_wars(canvas, scene, axes)
    (_draw_pair if len(lines) == 2 else _draw_badges)(canvas, scene, lines)
    _draw_places(canvas, scene)
    return canvas


def _lines(scene: ChartScene, axes: _Axes) -> list[list[XY]]:
    across = [axes.x(point.round) for point in scene.points]
    across[-1] = _RIGHT  # Even if no round was played.
    lines = []
    for seat in range(len(scene.players)):
        counts = [point.counts[seat] for point in scene.points]
        # A line stops where its player went out.
        while len(counts) > 2 and not any(counts[-2:]):
            counts.pop()
        lines.append(list(zip(across, map(axes.y, counts), strict=False)))
    return lines


def _wars(scene: ChartScene) -> dict[int, int]:
    """How many wars were fought since the point before, by round, wherever there were any."""
    steps = pairwise(scene.points)
    return {now.round: now.wars - then.wars for then, now in steps if now.wars > then.wars}


def _draw_grid(pen: Pen, scene: ChartScene, axes: _Axes) -> None:
    if scene.points[-1].wars <= _SWORDS_FOR:
        for x in map(axes.x, _wars(scene)):
            pen.box((round(x) - 3, axes.top, round(x) + 3, axes.bottom + 8), 0, WAR_FELT[1])
    for y in map(axes.y, ticks(axes.fewest, axes.most)):
        pen.box((_LEFT, round(y) - 1, _RIGHT, round(y) + 1), 0, SLATE)


def _draw_labels(canvas: Canvas, axes: _Axes) -> None:
    for cards in ticks(axes.fewest, axes.most):
        canvas.write(str(cards), _LEFT / 2, axes.y(cards), _LABEL_SIZE, GREY)
    y = axes.bottom + _FOOT - 20
    last = text_width(str(axes.rounds), _LABEL_SIZE)
    for number in ticks(0, axes.rounds) if axes.rounds else ():
        if _RIGHT - axes.x(number) > last + 16:
            canvas.write(str(number), axes.x(number), y, _LABEL_SIZE, GREY)
    canvas.write(str(axes.rounds), min(_RIGHT, WIDTH - MARGIN - last / 2), y, _LABEL_SIZE)


def _draw_wars(canvas: Canvas, scene: ChartScene, axes: _Axes) -> None:
    wars, y = _wars(scene), axes.bottom + 8 + _WAR_LANE // 2
    swords = symbol_sprite(symbols.swords, _WAR_LANE)
    if scene.points[-1].wars <= _SWORDS_FOR:
        for x in map(axes.x, wars):
            canvas.stamp(swords, x, y)
        return
    canvas.stamp(swords, _LEFT / 2, y + 4)
    foot, fiercest = y + _WAR_LANE // 2, max(wars.values())
    for number, fought in wars.items():
        x, rise = round(axes.x(number)), max(2, (_WAR_LANE - 4) * fought // fiercest)
        canvas.fill((x - 3, foot - rise, x + 2, foot), FLAME)


def _draw_pair(canvas: Canvas, scene: ChartScene, lines: list[list[XY]]) -> None:
    """Mark each of two lines once, at the last point where they are far enough apart."""
    gaps = [min(abs(one[1] - other[1]), OWNER_PORTRAIT) for one, other in zip(*lines, strict=False)]
    step = max(range(len(gaps)), key=lambda step: (gaps[step], step))
    for player in reversed(scene.players):
        draw_owner(canvas, player, *lines[player.seat][step], _BADGE + 6)


def _draw_badges(canvas: Canvas, scene: ChartScene, lines: list[list[XY]]) -> None:
    """Letter each line at its end, and again where it runs furthest from the rest."""
    placed: list[XY] = []

    def crowded(point: XY) -> bool:
        return any(max(abs(point[0] - x), abs(point[1] - y)) < _BADGE for x, y in placed)

    def elbow_room(seat: int, step: int) -> float:
        others, y = lines[:seat] + lines[seat + 1 :], lines[seat][step][1]
        return min([abs(y - other[step][1]) for other in others if step < len(other)], default=0)

    for player in scene.players:
        x, y = lines[player.seat][-1]
        along = chain(range(round(x), _LEFT - 1, -_NUDGE), range(round(x), _RIGHT, _NUDGE))
        x = next((at for at in along if not crowded((at, y))), x)
        placed.append((x, y))
        canvas.stamp(badge_sprite(player.seat, _BADGE + 6 * player.champion), x, y)
    for seat, line in enumerate(lines):
        steps = sorted(range(1, len(line) * 4 // 5), key=lambda step: -elbow_room(seat, step))
        if free := next((line[step] for step in steps if not crowded(line[step])), None):
            placed.append(free)
            canvas.stamp(badge_sprite(seat, _BADGE), *free)


def _draw_places(canvas: Canvas, scene: ChartScene) -> None:
    gap, height = _ROW_GAP, scene.row_pitch - _ROW_GAP
    pitch = (WIDTH - 2 * MARGIN + gap) // _COLUMNS
    size = _NAME_SIZE
    for number, player in enumerate(scene.players):
        row, column = divmod(number, _COLUMNS)
        left, y = MARGIN + column * pitch, MARGIN + row * scene.row_pitch + height // 2
        right = left + pitch - gap
        border = GOLD if player.champion else SLATE
        plate = plate_sprite(pitch - gap, height, height // 2, border)
        canvas.stamp(plate, (left + right) / 2, y)
        count = str(player.cards)
        width = text_width(count, size)
        canvas.write(count, right - 16 - width / 2, y, size, GOLD if player.champion else PAPER)
        draw_name(canvas, player, (left + 9, right - width - 22), y, size, with_portrait=True)
