"""Who keeps whom waiting. Idle clocks run only while somebody does."""

from collections.abc import Collection
from typing import NamedTuple

from bot.engine.rules import MIN_SEATS
from bot.matches.match import Match, Order
from bot.matches.orders import awaited


class Waiting(NamedTuple):
    slow: list[int]
    kept: list[int]  # By them.


def in_match(match: Match) -> Waiting:
    """Anyone with nothing to click is kept waiting: for the next round or, once out, the result."""
    game, players = match.game, match.players
    assert game
    nobody_is_ready = all(player.order is Order.NONE for player in players)
    if (
        nobody_is_ready
        and len(game.playing) == len(players)
        and not (game.layers or game.rules.hand)
    ):
        return Waiting([], [])  # As after most rounds. It spares them the view.
    view = match.view()
    slow = awaited(match, view)
    here = [seat for seat in match.people if players[seat].order is not Order.SAT_IN]
    if kept := [seat for seat in here if seat not in slow and not players[seat].missed]:
        return Waiting(slow, kept)
    if view.wilds and (owner := view.wilds[-1].seat) in here:  # They await the answer to it.
        return Waiting([seat for seat in slow if seat in view.deciding], [owner])
    return Waiting([], [])


def is_no_show(people: Collection[int], absent: Collection[int], rounds: int, seat: int) -> bool:
    """Whether this seat never turned a card, which leaves too few people for a match.

    It is then closed and not played by the computer, so that nobody wins or loses it.
    """
    missing = {*absent} if rounds else {*absent, seat}
    return seat in missing and len({*people} - missing) < MIN_SEATS
