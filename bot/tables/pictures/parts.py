"""The things on every table, however many sit at it: names, piles, cards and the bar."""

from math import ceil
from typing import NamedTuple

from PIL import Image

from bot.engine.cards import Card
from bot.tables.pictures.position import Mark, Player, Position, Spot
from bot.ui.pictures import symbols
from bot.ui.pictures.canvas import WIDTH, Area, Canvas
from bot.ui.pictures.cards import (
    FULL_HEAP,
    TALLNESS,
    WILD_TILT,
    card_sprite,
    dimmed_sprite,
    edge_sprite,
    halo_sprite,
    heap_sprite,
    wild_sprite,
)
from bot.ui.pictures.names import SEAT_LETTERS
from bot.ui.pictures.palette import (
    FLAME,
    GOLD,
    GREY,
    INK,
    PAPER,
    SEAT_COLOURS,
    SLATE,
)
from bot.ui.pictures.pen import Sprite
from bot.ui.pictures.portraits import draw_portrait
from bot.ui.pictures.stock import stocked
from bot.ui.pictures.symbols import Symbol, badge_sprite, symbol_sprite

MARGIN = 12
BAR_ROOM = 36  # At the foot of the picture.
OWNER_PORTRAIT = 44

MARK_COLOURS = {Mark.NONE: INK, Mark.LEADS: GOLD, Mark.AT_WAR: FLAME, Mark.TAKES: GOLD}
_MARK_SYMBOLS: dict[Mark, tuple[Symbol, int]] = {
    Mark.LEADS: (symbols.rising, 0),
    Mark.AT_WAR: (symbols.swords, 0),
    Mark.TAKES: (symbols.crown, 18),
}

_SMALLEST_SEAL = 28
_BAR_HEIGHT = 22
_BAR_DIGITS = 19
_EDGE = 4  # Pixels of a pile's height for each card edge drawn.
_FAN_STEP = 0.4  # Of a card's width: enough to show the index of the card beneath.


class Place(NamedTuple):
    """Where a seat's cards lie: their middle, the width of one, and the room for them all."""

    x: float
    y: float
    width: int
    room: float


def honour(spot: Spot) -> Symbol | None:
    """In a crowd a wild may lie far from its player, so their name shows what it earned."""
    if spot.played_wild and spot.mark in _MARK_SYMBOLS:
        return _MARK_SYMBOLS[spot.mark][0]
    return None


def draw_name(
    canvas: Canvas,
    player: Player,
    between: tuple[float, float],
    y: int,
    size: int,
    symbol: Symbol | None = None,
    with_portrait: bool = False,
) -> None:
    """Any seat's letter, as much of the name as fits, and the trophy if they won the match."""
    left, right = between
    badge = size * 6 // 5
    if player.lettered:
        canvas.stamp(badge_sprite(player.seat, badge), left + badge / 2, y)
        left += badge + size / 4
    if with_portrait and _has_portrait(player):
        draw_sitter(canvas, player, left + badge / 2 + 1, y, badge + 6)
        left += badge + size / 3
    if symbol := symbols.trophy if player.champion else symbol:
        canvas.stamp(symbol_sprite(symbol, badge), right - badge / 2, y)
        right -= badge + 2
    colour = GREY if player.out else GOLD if player.champion else PAPER
    canvas.name(player.name, (left, right), y, size, colour)


def _has_portrait(player: Player) -> bool:
    """An initial beside a seat's letter would be a second letter for one player."""
    return player.face is not None or not player.lettered


def draw_sitter(canvas: Canvas, player: Player, x: float, y: float, size: int) -> None:
    if _has_portrait(player):
        draw_portrait(canvas, player.face, player.name, (x, y), size, SEAT_COLOURS[player.seat])


def draw_owner(canvas: Canvas, player: Player, x: float, y: float, size: int) -> None:
    """Whose wild or line this is."""
    if player.lettered:
        canvas.stamp(badge_sprite(player.seat, size), x, y)
    else:  # At one size, so that each avatar is scaled only once more.
        draw_sitter(canvas, player, x, y, OWNER_PORTRAIT)


def draw_pile(canvas: Canvas, share: float, x: float, foot: float, width: int, depth: int) -> None:
    """A pile that stands `depth` pixels high when its share is 1."""
    edges = ceil(min(share, 1) * depth / _EDGE) - 1
    canvas.stamp(_pile_sprite(edges, width), x, foot - (width * TALLNESS + edges * _EDGE) / 2)


@stocked(64)
def _pile_sprite(edges: int, width: int) -> Sprite:
    cards = [*[edge_sprite(width)] * edges, card_sprite(None, width)]
    across, down = (max(card.image.size[axis] for card in cards) for axis in (0, 1))
    pile = Sprite(*(Image.new(mode, (across, down + edges * _EDGE)) for mode in "P1"))
    for number, (image, mask) in enumerate(cards):
        corner = (across - image.width) // 2, (down - image.height) // 2 + (edges - number) * _EDGE
        pile.image.paste(image, corner, mask)
        pile.mask.paste(mask, corner, mask)
    return pile


def draw_wilds_left(canvas: Canvas, left: int, dealt: int, x: float, y: float, size: int) -> None:
    for number in range(dealt):
        star = symbols.star if number < left else symbols.spent_star
        canvas.stamp(symbol_sprite(star, size), x + (number - (dealt - 1) / 2) * size * 1.08, y)


def draw_aces(canvas: Canvas, aces: int, x: float, y: float, size: int) -> None:
    """On a dark ground, twice `size` across."""
    if aces:
        canvas.stamp(symbol_sprite(symbols.ace, size), x - size * 0.42, y)
        canvas.write(str(aces), x + size * 0.46, y, size, GOLD)


def draw_heap(canvas: Canvas, pot: int, x: float, y: float, width: int) -> None:
    """The pot, which spreads by a card for every two in it."""
    canvas.stamp(heap_sprite(min(pot // 2 + 1, pot, FULL_HEAP), width), x, y)


def draw_pot_size(canvas: Canvas, scene: Position, x: int, y: int, size: int) -> None:
    text, colour = (f"+{scene.pot}", GOLD) if scene.takers else (str(scene.pot), PAPER)
    canvas.tag(text, x, y, size, colour)


def draw_wars(canvas: Canvas, wars: int, x: int, y: int, size: int) -> None:
    canvas.stamp(symbol_sprite(symbols.clash, size), x, y)
    if wars > 1:
        canvas.tag(f"x{wars}", x + size / 4 + 18, y + size / 2 - 14, 22, GOLD)


def draw_cards(canvas: Canvas, scene: Position, spot: Spot, place: Place) -> None:
    """A seat's card and the wilds on top of it, fanned so that every index shows."""
    width, wilds = place.width, spot.covered_by
    gaps = len(spot.cards) + len(wilds) - 1
    step = min(width * (_FAN_STEP if wilds else _FAN_STEP / 2), (place.room - width) / max(gaps, 1))
    x = place.x - gaps * step / 2

    # The mark of a seat that played a wild belongs on the wild, wherever that landed.
    own_mark = Mark.NONE if wilds or spot.played_wild else spot.mark
    for number, card in enumerate(spot.cards, 1):
        mark = own_mark if number == len(spot.cards) else Mark.NONE
        if spot.sitting_out:
            canvas.stamp(dimmed_sprite(card, width), x, place.y)
        else:
            _draw_card(canvas, card, x, place, mark, tilt=0)
        # With two at the table there is no doubt about who is at war.
        if mark is not Mark.AT_WAR or len(scene.spots) > 2:
            _draw_mark(canvas, mark, x + width * 0.42, place.y - width * 0.65, width * 2 // 5)
        x += step
    for wild in wilds:
        owner = scene.spots[wild.seat]
        mark = owner.mark if wild is wilds[-1] else Mark.NONE
        _draw_wild(canvas, wild.card, owner.player, x, place, mark)
        x += step


def _draw_wild(
    canvas: Canvas, card: Card, owner: Player, x: float, place: Place, mark: Mark
) -> None:
    _, y, width, _ = place
    size = max(width * 3 // 10, _SMALLEST_SEAL)
    _draw_card(canvas, card, x, place, mark, WILD_TILT)
    canvas.stamp(symbol_sprite(symbols.wild_seal, size), x + width * 0.48, y - width * 0.56)
    # The crown sits on its owner's letter or portrait, lest it seem to be for the seat beneath.
    x, y = x - width * 0.42, y + width * 0.54
    draw_owner(canvas, owner, x, y, size if mark is Mark.NONE else size * 5 // 4)
    _draw_mark(canvas, mark, x + size * 0.2, y - size * 0.95, size)


def _draw_card(
    canvas: Canvas, card: Card | None, x: float, place: Place, mark: Mark, tilt: int
) -> None:
    _, y, width, _ = place
    if mark is not Mark.NONE:
        canvas.stamp(halo_sprite(MARK_COLOURS[mark], width, tilt), x, y)
    canvas.stamp(wild_sprite(card, width) if card and tilt else card_sprite(card, width), x, y)


def _draw_mark(canvas: Canvas, mark: Mark, x: float, y: float, size: int) -> None:
    if mark is not Mark.NONE:
        symbol, turn = _MARK_SYMBOLS[mark]
        canvas.stamp(symbol_sprite(symbol, size, turn), x, y)


def draw_lead_bar(canvas: Canvas, scene: Position, height: int) -> None:
    """Each seat's share of the cards, lettered in a crowd. Cards on the table are the gap."""
    players = [spot.player for spot in scene.spots]
    shares: list[tuple[int | None, int]] = [(player.seat, player.cards) for player in players]
    if not scene.takers:
        shares.insert(len(shares) if len(shares) > 2 else 1, (None, scene.pot))
    total = sum(cards for _, cards in shares) or 1
    top, length = height - BAR_ROOM + 3, WIDTH - 2 * MARGIN - 2
    bottom = top + _BAR_HEIGHT
    canvas.fill(_rimmed((MARGIN + 2, top, WIDTH - MARGIN - 2, bottom)), INK)
    counted = 0
    for seat, cards in shares:
        left = MARGIN + 2 + length * counted // total
        counted += cards
        right = MARGIN + length * counted // total
        colour = SLATE if seat is None else SEAT_COLOURS[seat]
        if right > left:
            canvas.fill((left, top, right, bottom), colour)
        if seat is not None and len(players) > 2 and right - left >= _BAR_DIGITS * 0.7:
            x = left + min(_BAR_DIGITS, (right - left) / 2)
            canvas.write(SEAT_LETTERS[seat], x, (top + bottom) / 2, _BAR_DIGITS, INK, colour)
    if len(players) == 2:
        level = (WIDTH // 2 - 2, top - 3, WIDTH // 2 + 2, bottom + 3)
        canvas.fill(_rimmed(level), INK)
        canvas.fill(level, PAPER)


def _rimmed(area: Area) -> Area:
    left, top, right, bottom = area
    return left - 2, top - 2, right + 2, bottom + 2
