"""The picture of a table, from the public view of its game."""

from collections.abc import Sequence

from bot.engine.cards import Card, rank
from bot.engine.rules import HAND_SIZE
from bot.engine.state import WildPlayed
from bot.engine.view import View
from bot.tables.pictures.crowd import draw_crowd
from bot.tables.pictures.duel import draw_duel
from bot.tables.pictures.position import Faces, Mark, Position, Spot, Stake, players
from bot.ui.pictures import Scene
from bot.ui.pictures.canvas import Canvas

_Cards = tuple[Card | None, ...]
# One layer of a round: the cards laid face down and the card turned up, each by seat.
_Laid = tuple[dict[int, _Cards], dict[int, Card]]


class TableScene(Position, Scene):
    sprites_only = True

    def draw(self) -> Canvas:
        return draw_duel(self) if len(self.spots) == 2 else draw_crowd(self)


def table_scene(
    view: View, names: Sequence[str], faces: Faces | None = None, aces: Sequence[int] = ()
) -> TableScene:
    """The round in progress, or else the last one finished, or else the deal."""
    last = view.done
    laid: list[_Laid]
    if last:
        laid = [(dict(layer.down), layer.up) for layer in last.layers]
        wilds, roll = last.wilds, last.layers[-1].roll
        marks = dict.fromkeys(last.takers, Mark.TAKES)
    else:
        laid = [
            ({s: (None,) * n for s, n in layer.down.items()}, layer.up) for layer in view.layers
        ]
        wilds, roll = view.wilds, view.layers[-1].roll if view.layers else None
        marks = dict.fromkeys(view.contenders, Mark.LEADS) | dict.fromkeys(view.at_war, Mark.AT_WAR)

    beaten = _beaten_seat(laid, wilds) if wilds else None
    backs = (None,) * (HAND_SIZE if view.rules.hand else 1)
    spots = []
    for player, seat in zip(players(view, names, faces), view.seats, strict=True):
        mark = marks.get(player.seat, Mark.NONE)
        trail = _laid_by(player.seat, laid)
        cards: _Cards
        if not laid or (mark is Mark.AT_WAR and not laid[-1][1] and seat.cards):
            cards = backs[: seat.cards]
        else:
            cards, trail = _split_newest(trail)
        covered_by = wilds if player.seat == beaten else ()
        played_wild = any(wild.seat == player.seat for wild in wilds)
        out = player.seat in view.sitting_out
        known = aces[player.seat] if aces and not player.out else 0
        spots.append(
            Spot(player, seat.wilds, cards, covered_by, trail, mark, played_wild, out, known)
        )

    fresh_tie = bool(view.at_war and laid[-1][1])
    return TableScene(
        spots=tuple(spots),
        cards=view.rules.cards,
        wilds_each=view.rules.wilds,
        pot=last.pot if last else view.pot,
        wars=max(len(laid) - 1, 0) + fresh_tie,
        roll=roll,
        heap=view.rules.speed,
        swapped=bool(last and last.swapped),
    )


def _laid_by(seat: int, laid: list[_Laid]) -> tuple[Stake, ...]:
    stakes: list[Stake] = []
    for down, up in laid:
        stakes += [Stake(card, face_down=True) for card in down.get(seat, ())]
        if seat in up:
            stakes.append(Stake(up[seat], face_down=False))
    return tuple(stakes)


def _split_newest(stakes: tuple[Stake, ...]) -> tuple[_Cards, tuple[Stake, ...]]:
    """The newest face-up card, and the others. A player short of a war turns none up in it."""
    for at in reversed(range(len(stakes))):
        if not stakes[at].face_down:
            return (stakes[at].card,), stakes[:at] + stakes[at + 1 :]
    return (), stakes


def _beaten_seat(laid: list[_Laid], wilds: tuple[WildPlayed, ...]) -> int:
    """Whose card the first wild had to beat; in a tie, not its own player's."""
    newest = next(up for _, up in reversed(laid) if up)
    return max(newest, key=lambda seat: (rank(newest[seat]), seat != wilds[0].seat))
