"""Who goes through when a tournament's match ends, and why."""

from typing import NamedTuple

from bot.matches.view import Closure, MatchView, Order, Stage
from cogs.tournaments.bracket import How


class Advancement(NamedTuple):
    how: How
    seat: int = 0  # Theirs, if anybody goes through.


def of(match: MatchView) -> Advancement:
    """For a match that is still going, what closing it now would come to."""
    game = match.game
    if match.closure in (Closure.UNSHOWN, Closure.CANCELLED):
        return Advancement(How.UNSHOWN)
    if match.closure in (Closure.GONE, Closure.BROKEN):
        return Advancement(How.LOST)
    if match.stage is Stage.FINISHED:
        won = [seat.place == 1 for seat in game.seats]
        return _better(won, How.PLAYED if game.round else How.WALKOVER, level=How.DRAW)
    if game.round:
        return _better([seat.cards + seat.laid for seat in game.seats], How.AHEAD, level=How.DRAW)
    readiness = [
        player.came + (seat not in match.absent) + (player.order is not Order.NONE)
        for seat, player in enumerate(match.players)
    ]
    return _better(readiness, How.WALKOVER, level=How.NOBODY)


def _better(scores: list[int] | list[bool], how: How, level: How) -> Advancement:
    first, second = scores
    return Advancement(level) if first == second else Advancement(how, int(second > first))
