"""Noticing what a move did that the next table would not show, and how long it stays told."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.engine.moves import Move, Slap, Wild
from bot.engine.state import Round, State
from bot.engine.view import at_war
from bot.matches.match import Event, Match, News


class Glance(NamedTuple):
    """What `noticed` needs to know of the game before the move."""

    wilds: list[int]
    heap: int

    @classmethod
    def at(cls, game: State) -> "Glance":
        wilds = [len(seat.wilds) for seat in game.seats] if game.rules.wilds else []
        return cls(wilds, _heap(game) if game.rules.speed else 0)


def noticed(
    match: Match, stopped_at: State | None, was: Glance, move: Move, finished: Round | None
) -> Iterator[News]:
    """`stopped_at` is the game as the players last saw it."""
    game, prompt = match.game, match.prompt
    assert game
    if finished and finished.wars and stopped_at and _was_at(stopped_at, finished):
        yield News(Event.WAR, prompt, finished.number, war=finished)
    for number, held in enumerate(was.wilds):
        seat, played = game.seats[number], isinstance(move, Wild) and move.seat == number
        if len(seat.wilds) < held - played and not (seat.resigned or _went_short(game, number)):
            yield News(Event.WILDS_TO_PILE, prompt, game.rounds, number)
    if was.heap and not isinstance(move, Slap) and not finished:
        turned = len(game.layers[0].up) if game.layers and move.seat is None else 0
        if _heap(game) - turned < was.heap:
            yield News(Event.HEAP_TAKEN_BACK, prompt, game.rounds)


def still_fresh(match: Match, before: Match) -> tuple[News, ...]:
    """For when a decision opens. News stays for one whole decision, so no quick click hides it."""
    assert match.game
    rounds = match.game.rounds
    return tuple(
        item
        for item in match.news
        if item not in before.news or (item.prompt == before.prompt and rounds <= item.round + 1)
    )


def _was_at(game: State, war: Round) -> bool:
    return game.rounds == war.number and (len(game.layers) > 1 or bool(at_war(game)))


def _went_short(game: State, seat: int) -> bool:
    layers = game.layers or (game.last.layers if game.last else ())
    return any(seat in layer.short for layer in layers)


def _heap(game: State) -> int:
    return sum(len(seat.laid) for seat in game.seats)
