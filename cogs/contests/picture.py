"""Two players' cards over the same deals, one deal after another, on one chart."""

from collections.abc import Sequence

from bot.engine.tally import Point, Tally
from bot.tables.pictures.chart import ChartScene
from bot.tables.pictures.position import Player, need_letters
from bot.ui.graphemes import ELLIPSIS
from bot.ui.pictures import Portraits
from bot.ui.pictures.names import drawable
from cogs.contests.contest import Standing


def scene(
    pair: Sequence[Standing],
    names: Sequence[str],
    portraits: Portraits,
    deals: Sequence[Sequence[Tally]],
) -> ChartScene:
    """Each deal has the two players' tallies, in their order."""
    points, before = [], 0
    for tallies in deals:
        rounds = sorted({point.round for tally in tallies for point in tally.chart})
        for number in rounds:
            points.append(Point(before + number, tuple(_held(t, number) for t in tallies), 0))
        before += rounds[-1]
    faces = {seat: portraits.get(each.user_id) for seat, each in enumerate(pair)}
    players = (
        Player(
            seat,
            drawable(names[seat]) or ELLIPSIS,
            each.cards,
            out=False,
            champion=each.place == 1,
            face=faces[seat],
            lettered=need_letters(names, faces),
        )
        for seat, each in enumerate(pair)
    )
    return ChartScene(tuple(players), tuple(points))


def _held(tally: Tally, after_round: int) -> int:
    return next(p.counts[0] for p in reversed(tally.chart) if p.round <= after_round)
