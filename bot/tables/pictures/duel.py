"""The table for two: face to face, with the pot between them."""

from bot.tables.pictures import parts
from bot.tables.pictures.parts import MARGIN, MARK_COLOURS, Place
from bot.tables.pictures.position import Position, Spot, Stake
from bot.ui.pictures import symbols
from bot.ui.pictures.canvas import WIDTH, Canvas, plate_sprite
from bot.ui.pictures.cards import stake_sprite
from bot.ui.pictures.cloth import cloth
from bot.ui.pictures.symbols import die_sprite, symbol_sprite

HEIGHT = 360
BIG_CARD, WAR_CARD, TRAIL_CARD = 156, 120, 42

_MIDDLE_X, _MIDDLE_Y = WIDTH // 2, 190
_PLATE_WIDTH, _PLATE_HEIGHT, _PLATE_Y, _NAME_SIZE = 300, 48, 35, 28
_PILE_CARD, _PILE_DEPTH, _PILE_FOOT = 72, 44, 208
_COUNT_Y, _COUNT_SIZE = 222, 38
_BELOW_COUNT_Y, _ROW_PITCH, _STAR_SIZE, _ACE_SIZE = 265, 36, 28, 26
_PORTRAIT_Y, _PORTRAIT_SIZE, _PILE_SIGN_Y, _PILE_SIGN_SIZE = 156, 70, 96, 48
_CARD_ROOM, _WAR_CARD_Y = 202, 164
_TRAIL_Y, _TRAIL_ROOM, _TRAIL_STEP, _TRAIL_MOST = 290, 212, 46, 7
_TALLY_ROOM = 58
_HEAP_CARD, _SPEED_HEAP_CARD = 44, 54
# The middle, from the top: swords or an arrow, the heap or the die, and the size of the pot.
_SIGN_Y, _SWORDS_SIZE, _ARROW_SIZE = 108, 84, 52
_HEAP_Y, _DIE_SIZE, _SUITS_SIZE = 192, 54, 76
_POT_Y, _POT_SIZE = 256, 32

# Distances from the middle of the table.
_PLATE_OUT = _MIDDLE_X - MARGIN - _PLATE_WIDTH // 2
_PILE_OUT, _CARD_OUT = 304, 150


def draw_duel(scene: Position) -> Canvas:
    canvas = Canvas(cloth(HEIGHT, _MIDDLE_Y, war=scene.wars > 0))
    parts.draw_lead_bar(canvas, scene, HEIGHT)
    _draw_middle(canvas, scene)
    for side, spot in zip((-1, 1), scene.spots, strict=True):
        _draw_player(canvas, scene, spot, side)
        _draw_play(canvas, scene, spot, side)
    return canvas


def _draw_player(canvas: Canvas, scene: Position, spot: Spot, side: int) -> None:
    player, x = spot.player, _MIDDLE_X + side * _PLATE_OUT
    plate = plate_sprite(_PLATE_WIDTH, _PLATE_HEIGHT, _PLATE_HEIGHT // 2, MARK_COLOURS[spot.mark])
    canvas.stamp(plate, x, _PLATE_Y)
    left, right = x - _PLATE_WIDTH / 2 + (8 if player.lettered else 20), x + _PLATE_WIDTH / 2 - 14
    parts.draw_name(canvas, player, (left, right), _PLATE_Y, _NAME_SIZE)

    x = _MIDDLE_X + side * _PILE_OUT
    if player.cards and not player.out:
        share = player.cards / scene.cards
        parts.draw_pile(canvas, share, x, _PILE_FOOT, _PILE_CARD, _PILE_DEPTH)
    parts.draw_sitter(canvas, player, x, _PORTRAIT_Y, _PORTRAIT_SIZE)
    if player.out or scene.swapped:
        sign = symbols.barred if player.out else symbols.exchange
        canvas.stamp(symbol_sprite(sign, _PILE_SIGN_SIZE), x, _PILE_SIGN_Y)
    canvas.tag(str(player.cards), x, _COUNT_Y, _COUNT_SIZE)
    parts.draw_wilds_left(canvas, spot.wilds_left, scene.wilds_each, x, _BELOW_COUNT_Y, _STAR_SIZE)
    if spot.aces:
        y = _BELOW_COUNT_Y + _ROW_PITCH * bool(scene.wilds_each)
        canvas.stamp(plate_sprite(_PILE_CARD, _ACE_SIZE + 12, 12), x, y)
        parts.draw_aces(canvas, spot.aces, x, y, _ACE_SIZE)


def _draw_play(canvas: Canvas, scene: Position, spot: Spot, side: int) -> None:
    x = _MIDDLE_X + side * _CARD_OUT
    if any(other.trail for other in scene.spots):
        place = Place(x, _WAR_CARD_Y, WAR_CARD, _CARD_ROOM)
        _draw_trail(canvas, spot.trail, x)
    elif any(other.covered_by for other in scene.spots):
        place = Place(x, _MIDDLE_Y + 4, WAR_CARD, _CARD_ROOM)
    else:
        place = Place(x, _MIDDLE_Y + 4, BIG_CARD, _CARD_ROOM)
    parts.draw_cards(canvas, scene, spot, place)


def _draw_trail(canvas: Canvas, trail: tuple[Stake, ...], middle: float) -> None:
    """The cards staked on a war, in a row. If they are too many, the oldest are only counted."""
    room = _TRAIL_ROOM
    if len(trail) > _TRAIL_MOST:
        shown = _TRAIL_MOST - 2
        canvas.tag(f"{len(trail) - shown}+", middle - (room - _TALLY_ROOM) / 2, _TRAIL_Y, 22)
        trail, room, middle = trail[-shown:], room - _TALLY_ROOM, middle + _TALLY_ROOM / 2
    gaps = len(trail) - 1
    step = min(_TRAIL_STEP, (room - TRAIL_CARD) / max(gaps, 1))
    for number, stake in enumerate(trail):
        x = middle + (number - gaps / 2) * step
        canvas.stamp(stake_sprite(*stake, TRAIL_CARD), x, _TRAIL_Y)


def _draw_middle(canvas: Canvas, scene: Position) -> None:
    x = _MIDDLE_X
    if not scene.pot:
        canvas.stamp(symbol_sprite(symbols.four_suits, _SUITS_SIZE), x, _MIDDLE_Y)
        return
    if scene.roll:
        canvas.stamp(die_sprite(scene.roll, _DIE_SIZE), x, _HEAP_Y)
    else:
        width = _SPEED_HEAP_CARD if scene.heap else _HEAP_CARD
        parts.draw_heap(canvas, scene.pot, x, _HEAP_Y, width)
    parts.draw_pot_size(canvas, scene, x, _POT_Y, _POT_SIZE)
    if scene.wars:
        parts.draw_wars(canvas, scene.wars, x, _SIGN_Y, _SWORDS_SIZE)
    elif len(scene.takers) == 1:
        turn = 90 if scene.takers[0] else -90
        canvas.stamp(symbol_sprite(symbols.arrow, _ARROW_SIZE, turn), x, _SIGN_Y)
