"""The table for three to eight: a panel for each seat, in one row or two, and the pot beside."""

from math import ceil

from bot.tables.pictures import parts
from bot.tables.pictures.parts import BAR_ROOM, MARGIN, MARK_COLOURS, Place
from bot.tables.pictures.position import Mark, Position, Spot, Stake
from bot.ui.pictures import symbols
from bot.ui.pictures.canvas import WIDTH, Canvas, plate_sprite
from bot.ui.pictures.cards import stake_sprite
from bot.ui.pictures.cloth import cloth
from bot.ui.pictures.palette import GREY, PAPER, SLATE
from bot.ui.pictures.symbols import die_sprite, symbol_sprite

CARD, SQUEEZED_CARD, TRAIL_CARD = 92, 78, 30

_MOST_IN_A_ROW = 4
_GAP = 6
_HALO_ROOM = 12
_STRIP_HEIGHT = 70  # Holds the pot and the die.
_WARS_X, _HEAP_X, _POT_X, _DIE_X, _SWAP_X = 210, 326, 408, 510, 640
_SIGN_SIZE = 52
_PANEL_HEIGHT, _PADDING = 244, 8
# Down from the top of a panel.
_NAME_Y, _CARD_Y, _COUNT_Y = 25, 121, 216
_NAME_SIZE, _COUNT_SIZE, _STAR_SIZE, _ACE_SIZE = 23, 32, 18, 23
_PORTRAIT_Y, _PORTRAIT_SIZE = 176, 44
_TRAIL_ROWS, _TRAIL_ACROSS, _TRAIL_DOWN = 3, 31, 44


def draw_crowd(scene: Position) -> Canvas:
    spots = scene.spots
    columns = len(spots) if len(spots) <= _MOST_IN_A_ROW else ceil(len(spots) / 2)
    if columns == len(spots):
        strip, rows = _GAP, {_GAP + _STRIP_HEIGHT: spots}
    else:
        strip = MARGIN + _PANEL_HEIGHT
        rows = {MARGIN: spots[:columns], strip + _STRIP_HEIGHT: spots[columns:]}
    height = max(rows) + _PANEL_HEIGHT + _GAP + BAR_ROOM
    middle = strip + _STRIP_HEIGHT // 2

    canvas = Canvas(cloth(height, middle, war=scene.wars > 0))
    pitch = (WIDTH - 2 * MARGIN + _GAP) // columns
    for top, row in rows.items():
        for column, spot in enumerate(row):
            x = WIDTH / 2 + (column - (len(row) - 1) / 2) * pitch
            _draw_panel(canvas, scene, spot, x, top, pitch - _GAP)
    _draw_strip(canvas, scene, middle)
    parts.draw_lead_bar(canvas, scene, height)
    return canvas


def _draw_strip(canvas: Canvas, scene: Position, y: int) -> None:
    if not scene.pot:
        canvas.stamp(symbol_sprite(symbols.four_suits, _SIGN_SIZE), WIDTH / 2, y)
        return
    parts.draw_heap(canvas, scene.pot, _HEAP_X, y, TRAIL_CARD)
    parts.draw_pot_size(canvas, scene, _POT_X, y, _COUNT_SIZE)
    if scene.wars:
        parts.draw_wars(canvas, scene.wars, _WARS_X, y, _SIGN_SIZE + 6)
    if scene.roll:
        canvas.stamp(die_sprite(scene.roll, _SIGN_SIZE), _DIE_X, y)
    if scene.swapped:
        canvas.stamp(symbol_sprite(symbols.exchange, _SIGN_SIZE), _SWAP_X, y)


def _draw_panel(
    canvas: Canvas, scene: Position, spot: Spot, x: float, top: int, width: int
) -> None:
    player = spot.player
    border = SLATE if spot.mark is Mark.NONE else MARK_COLOURS[spot.mark]
    canvas.stamp(plate_sprite(width, _PANEL_HEIGHT, 14, border), x, top + _PANEL_HEIGHT / 2)
    left, right = x - width / 2 + _PADDING, x + width / 2 - _PADDING
    parts.draw_name(canvas, player, (left, right), top + _NAME_Y, _NAME_SIZE, parts.honour(spot))
    _draw_play(canvas, scene, spot, left, right, top + _CARD_Y)

    parts.draw_sitter(canvas, player, right - 17, top + _PORTRAIT_Y, _PORTRAIT_SIZE)

    y = top + _COUNT_Y
    if player.out:
        # Their last cards still lie above; after this round the cross takes their place.
        if spot.cards:
            canvas.stamp(symbol_sprite(symbols.barred, 30), right - 18, y)
        canvas.write(str(player.cards), left + 22, y, _COUNT_SIZE, GREY)
        return
    canvas.write(str(player.cards), left + 22, y, _COUNT_SIZE if player.cards < 100 else 24, PAPER)
    stars = scene.wilds_each * _STAR_SIZE * 1.08
    parts.draw_wilds_left(
        canvas, spot.wilds_left, scene.wilds_each, right - stars / 2, y, _STAR_SIZE
    )
    parts.draw_aces(canvas, spot.aces, right - stars - _ACE_SIZE - 2, y, _ACE_SIZE)


def _draw_play(
    canvas: Canvas, scene: Position, spot: Spot, left: float, right: float, y: int
) -> None:
    if spot.player.out and not spot.cards:
        canvas.stamp(symbol_sprite(symbols.barred, 72), (left + right) / 2, y)
    width = CARD
    # Wilds need the room more than the cards they have made pointless.
    if spot.trail and not spot.covered_by:
        room = int(right - left) - _HALO_ROOM
        columns = min((room - SQUEEZED_CARD) // _TRAIL_ACROSS, ceil(len(spot.trail) / _TRAIL_ROWS))
        room -= columns * _TRAIL_ACROSS
        width = CARD if room >= CARD else SQUEEZED_CARD
        left += (room - width) / 3
        _draw_trail(canvas, spot.trail, left, y, columns)
        left += columns * _TRAIL_ACROSS
    parts.draw_cards(canvas, scene, spot, Place((left + right) / 2, y, width, right - left - 8))


def _draw_trail(
    canvas: Canvas, trail: tuple[Stake, ...], left: float, middle: int, columns: int
) -> None:
    """The cards staked on a war, in a grid. If they are too many, the oldest are only counted."""
    rows = min(_TRAIL_ROWS, ceil(len(trail) / columns))
    slots = [
        (left + (column + 0.5) * _TRAIL_ACROSS, middle + (row - (rows - 1) / 2) * _TRAIL_DOWN)
        for row in range(rows)
        for column in range(columns)
    ]
    if len(trail) > len(slots):
        (x, y), slots = slots[0], slots[columns:]
        x += (columns - 1) * _TRAIL_ACROSS / 2
        canvas.write(f"{len(trail) - len(slots)}+", x, y + 6, 22)
        trail = trail[-len(slots) :]
    for stake, slot in zip(trail, slots, strict=False):
        canvas.stamp(stake_sprite(*stake, TRAIL_CARD), *slot)
