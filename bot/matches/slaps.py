"""Speed War against the clock: when the next card turns, and who slapped first."""

from dataclasses import replace

from bot.engine import autoplay, speed
from bot.engine.moves import FLIP, Slap, legal_moves
from bot.engine.state import State
from bot.matches.match import Match, Order, Race
from bot.matches.update import MatchUpdate, operation
from bot.runtime.refusals import Reason, Refused

FLIP_EVERY = 2.5
# An earlier slap can reach us after a later one, so the first to arrive waits this long.
GATHER = 0.4
# Nobody sees a flip and slaps it sooner than this.
_FASTEST_REACTION = 0.3
# Lag keeps a covered flip on a player's screen, and their slap on its way, for up to this long.
_LONGEST_LAG = 1.0


@operation("slap")
def slap(update: MatchUpdate, user_id: int, at: float) -> None:
    """`at` is the time that Discord stamped on the click."""
    match, seat = update.match, update.seat_to_move(user_id)
    race = match.race
    if update.before.resting:  # It was paused, and this click is for going on.
        raise Refused(Reason.STALE)
    if not update.game.layers or _meant_for_the_flip_before(update, at):
        raise Refused(Reason.STALE if _just_won(update.game, seat) else Reason.LATE_SLAP)
    if seat in race.slaps or Slap(seat) not in legal_moves(update.game, seat):
        raise Refused(Reason.STALE)
    coming_back = match.players[seat].automatic
    match.players[seat].order = Order.NONE
    if not speed.cards_match(update.game):
        if not coming_back:  # Slap is their only way back to their seat, so that one is free.
            _slap_wrongly(update, seat)
        return
    closes_at = race.closes_at or update.now + GATHER
    match.race = replace(race, slaps=race.slaps | {seat: at}, closes_at=closes_at)
    if all(s in match.race.slaps or match.players[s].automatic for s in update.game.playing):
        move_on(update)


def _slap_wrongly(update: MatchUpdate, seat: int) -> None:
    match = update.match
    if not update.game.seats[seat].count():
        match.race = replace(match.race, unpaid=(*match.race.unpaid, seat))
    update.play(Slap(seat))


def _just_won(game: State, seat: int) -> bool:
    """Whether they took the heap of the flip that a late slap is for. Then it is a double tap."""
    flip = game.rounds - bool(game.layers)
    return game.last is not None and (game.last.number, game.last.takers) == (flip, (seat,))


def _meant_for_the_flip_before(update: MatchUpdate, at: float) -> bool:
    """The button is the same all match long, so only its time says which flip a slap is for."""
    race = update.match.race
    if update.game.rounds == 1:
        return False
    if race.shown_at is None:
        return True
    slow_on_a_match = race.covers_a_match and not speed.cards_match(update.game)
    return at - update.skew - race.shown_at < (
        _LONGEST_LAG if slow_on_a_match else _FASTEST_REACTION
    )


def deadline(match: Match) -> float | None:
    """Nothing happens until the players have been shown the flip."""
    race = match.race
    if race.closes_at is not None or race.shown_at is None:
        return race.closes_at
    computers = [at + GATHER for at in _computer_slaps(match).values()]
    return min([race.shown_at + FLIP_EVERY, *computers])


def move_on(update: MatchUpdate) -> None:
    """Give the heap to the earliest slap or, if there was none, turn the next cards."""
    match = update.match
    slaps = {seat: at + update.skew for seat, at in _computer_slaps(match).items()}
    slaps |= match.race.slaps
    times = sorted((at, seat) for seat, at in slaps.items() if seat in update.game.playing)
    unclaimed = not times and speed.cards_match(update.game)
    update.play(Slap(times[0][1]) if times else FLIP)
    margin = round((times[1][0] - times[0][0]) * 1000) if len(times) > 1 else None
    match.race = Race(margin_ms=margin, covers_a_match=unclaimed)


def _computer_slaps(match: Match) -> dict[int, float]:
    game, shown_at = match.game, match.race.shown_at
    if game is None or shown_at is None:
        return {}
    levels = {s: match.level_of(s) for s in game.playing if match.players[s].automatic}
    return {seat: shown_at + ms / 1000 for seat, ms in autoplay.reactions(game, levels).items()}
