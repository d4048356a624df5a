"""Card faces, backs, piles and heaps. A card is 100 units by 140, whatever its width in pixels."""

from PIL import Image

from bot.engine.cards import ACE, JACK, Card, rank, rank_label, suit_sign
from bot.ui.pictures.courts import draw_court
from bot.ui.pictures.palette import BLUE, GOLD, GREY, INK, NAVY, PAPER, VIOLET, Colour, to_palette
from bot.ui.pictures.pen import XY, Box, Pen, Sprite, mirrored
from bot.ui.pictures.stock import stocked
from bot.ui.pictures.suits import draw_suit, suit_colour

TALLNESS = 1.4
WILD_TILT = 7

_OUTLINE = (-50, -70, 50, 70)
_CORNER = 9
_RIM_PIXELS = 1.6
# Narrower cards than these give up their pips, and then their portraits, for a bigger index.
_PIPS_FROM, _PORTRAITS_FROM = 110, 60
_SPRITES_KEPT = 512

_COLUMN = 12
_CORNERS = [(x, y) for x in (-_COLUMN, _COLUMN) for y in (-38, 38)]
_SIX = [*_CORNERS, (-_COLUMN, 0), (_COLUMN, 0)]
_EIGHT = [(x, y) for x in (-_COLUMN, _COLUMN) for y in (-45, -15, 15, 45)]
_PIPS: dict[int, list[tuple[int, int]]] = {
    2: [(0, -36), (0, 36)],
    3: [(0, -42), (0, 0), (0, 42)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: _SIX,
    7: [*_SIX, (0, -19)],
    8: [*_SIX, (0, -19), (0, 19)],
    9: [*_EIGHT, (0, 0)],
    10: [*_EIGHT, (0, -30), (0, 30)],
}

# Where each card of a heap falls: across, down, and its tilt.
_SCATTER = (
    (-8, 2, -12), (12, -2, 14), (-24, -10, -38), (26, 10, 44), (0, -22, 76), (-22, 22, 28),
    (22, -26, -24), (6, 30, -70), (-30, -30, 52), (30, 34, 16), (-28, 38, -48), (2, 0, -6),
)  # fmt: skip
FULL_HEAP = len(_SCATTER)


@stocked(_SPRITES_KEPT)
def card_sprite(card: Card | None, width: int) -> Sprite:
    """A card's face, or for None its back."""
    return (_back(width) if card is None else _face(card, width)).sprite()


@stocked(_SPRITES_KEPT)
def dimmed_sprite(card: Card | None, width: int) -> Sprite:
    """For a card that cannot win, however high it is."""
    sprite = card_sprite(card, width)
    shade = Image.new("RGB", sprite.image.size, INK)
    return sprite._replace(image=to_palette(Image.blend(sprite.image.convert("RGB"), shade, 0.5)))


@stocked(_SPRITES_KEPT)
def stake_sprite(card: Card | None, face_down: bool, width: int) -> Sprite:
    """Once revealed, a card that lay face down keeps a band of its back."""
    if card is None or not face_down:
        return card_sprite(card, width)
    pen = _face(card, width)
    pen.box((-50, 54, 50, 70), _CORNER - 1, BLUE)
    pen.box((-50, 52, 50, 62), 0, BLUE)
    return pen.sprite()


@stocked(_SPRITES_KEPT)
def wild_sprite(card: Card, width: int) -> Sprite:
    """A wild has a border, and lies askew as if thrown."""
    return _tilted(_face(card, width, border=VIOLET), width, WILD_TILT)


@stocked(_SPRITES_KEPT)
def halo_sprite(colour: Colour, width: int, tilt: int) -> Sprite:
    """Goes under a card, and shows around it."""
    pen = Pen.blank(120, 160, width / 100)
    pen.box(_grown(6.5), _CORNER + 6.5, colour, _rim(width))
    return _tilted(pen, width, tilt)


@stocked(_SPRITES_KEPT)
def edge_sprite(width: int) -> Sprite:
    """A card inside a pile, of which only the edge will show."""
    pen = Pen.blank(100 + 2 * _rim(width), 140 + 2 * _rim(width), width / 100)
    pen.box(_grown(_rim(width)), _CORNER + _rim(width), GREY)
    pen.box(_OUTLINE, _CORNER, PAPER)
    return pen.sprite(GREY)


@stocked(_SPRITES_KEPT)
def heap_sprite(cards: int, width: int) -> Sprite:
    """Up to FULL_HEAP backs, scattered."""
    pen, back = Pen.blank(250, 250, width / 100), _back(width)
    for x, y, tilt in _SCATTER[:cards]:
        pen.lay(back, x, y, tilt)
    return pen.sprite()


def _tilted(card: Pen, width: int, tilt: int) -> Sprite:
    pen = Pen.blank(144, 178, width / 100)
    pen.lay(card, 0, 0, tilt)
    return pen.sprite()


def _rim(width: int) -> float:
    return _RIM_PIXELS * 100 / width


def _grown(by: float) -> Box:
    left, top, right, bottom = _OUTLINE
    return left - by, top - by, right + by, bottom + by


def _stock(width: int, colour: Colour) -> Pen:
    rim = _rim(width)
    pen = Pen.blank(100 + 2 * rim, 140 + 2 * rim, width / 100)
    pen.box(_OUTLINE, _CORNER, colour, rim)
    return pen


def _back(width: int) -> Pen:
    pen = _stock(width, PAPER)
    pen.box(_grown(-6), _CORNER - 4, NAVY)
    if width >= _PORTRAITS_FROM:
        for row in range(-2, 3):
            for column in (-1, 0, 1):
                pen.at(column * 26, row * 24).shape(_lozenge(11, 11), BLUE)
    pen.shape(_lozenge(31, 43), NAVY)
    pen.shape(_lozenge(26, 36), GOLD)
    pen.shape(_lozenge(19, 26), NAVY)
    pen.shape(_lozenge(9, 13), GOLD)
    return pen


def _lozenge(across: float, down: float) -> list[XY]:
    return mirrored([(0, -down), (across, 0), (0, down)])


def _face(card: Card, width: int, border: Colour = PAPER) -> Pen:
    pen = _stock(width, border)
    pen.box(_grown(-3), _CORNER - 3, PAPER)
    if width >= _PIPS_FROM:
        _full_face(pen, card, width)
    elif width >= _PORTRAITS_FROM:
        _compact_face(pen, card, width)
    else:
        _rank(pen, card, width, (-17, -37), size=70, room=56)
        _pip(pen.at(-17, 22, 2.45), card)
    return pen


def _full_face(pen: Pen, card: Card, width: int) -> None:
    court = JACK <= rank(card) < ACE
    if court:
        draw_court(pen.at(13.5, 0, 1.04), card)
        _rank(pen, card, width, (-32, -50), size=34, room=25)
        _pip(pen.at(-32, -22, 1.05), card)
        return
    for turn in (0, 180):
        corner = pen.at(0, 0, turn=turn)
        _rank(corner, card, width, (-35, -51), size=33, room=21)
        _pip(corner.at(-35.5, -26, 0.75), card)
    if rank(card) == ACE:
        _pip(pen.at(0, 0, 2.7), card)
        return
    pips = _PIPS[rank(card)]
    size = 1.5 if len(pips) <= 3 else 1 if len(pips) <= 6 else 0.88
    for x, y in pips:
        _pip(pen.at(x, y, size, turn=180 if y > 0 else 0), card)


def _compact_face(pen: Pen, card: Card, width: int) -> None:
    if JACK <= rank(card) < ACE:
        draw_court(pen.at(18.5, 10, 0.9), card)
    else:
        _pip(pen.at(12, 31, 2.9), card)
    _rank(pen, card, width, (-28, -45), size=48, room=32)
    _pip(pen.at(-29, -9, 1.2), card)


def _pip(pen: Pen, card: Card) -> None:
    draw_suit(pen, suit_sign(card), suit_colour(card))


def _rank(pen: Pen, card: Card, width: int, at: XY, size: float, room: float) -> None:
    """The rank, narrowed to fit its corner if need be, as 10 and Q are."""
    letters = Pen.blank(size * 1.4, size * 1.4, width / 100)
    letters.text(rank_label(card), 0, 0, size, suit_colour(card))
    left, _, right, _ = letters.sheet.getbbox() or (0, 0, 1, 0)
    pen.lay(letters, *at, pen.turn, squeeze=min(1, room * letters.scale / (right - left)))
