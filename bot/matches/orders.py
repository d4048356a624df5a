"""Standing orders: what a click tells a seat to do, and play going as far as they all allow."""

from collections.abc import Generator, Iterable
from typing import Any

from bot.analysis import levels
from bot.analysis.guessing import Sight, sight_of
from bot.engine import autoplay, computer
from bot.engine.moves import FLIP, Move, Pass, Wild, deciding
from bot.engine.state import Phase, State
from bot.engine.view import View, at_war, holding
from bot.matches import own_cards
from bot.matches.match import Match, Order, Race, Stage
from bot.matches.update import MatchUpdate, operation
from bot.runtime.refusals import Reason, Refused

_LAST_ROUNDS = 3


def offered(match: Match) -> tuple[Order, ...]:
    """The orders that the table has a working button for."""
    assert match.game
    if match.rules.hand or (match.rules.speed and match.game.rounds):
        return (Order.TO_THE_END,)
    if match.rules.speed:
        return (Order.FLIP, Order.TO_THE_END)
    return (Order.FLIP, Order.NEXT_WAR, Order.TO_THE_END)


@operation("give_order")
def give_order(update: MatchUpdate, user_id: int, prompt: int, order: Order) -> None:
    player = update.match.players[update.seat_to_move(user_id)]
    if order is not Order.TO_THE_END:  # That one means the same in every round.
        update.expect(prompt)
    if order is player.order or order not in offered(update.match):
        raise Refused(Reason.STALE)
    player.order = order


@operation("show_up")
def show_up(update: MatchUpdate, user_id: int) -> None:
    """A click that makes no move still takes a seat back, or answers a ping."""
    seat = update.seat_in_play(user_id)
    player, before = update.match.players[seat], update.before.players[seat]
    arrives = update.match.terms.summoned and not before.came
    if player.automatic:
        player.order = Order.NONE
    elif player.pinged and not player.reprieved:
        player.awaited_since, player.reprieved = update.now - update.match.settings.ping_after, True
    elif not (before.missed or arrives or update.before.resting or update.match.in_chat):
        raise Refused(Reason.STALE)


@operation("play_card")
def play_card(update: MatchUpdate, user_id: int, prompt: int, slot: int) -> None:
    seat = update.seat_to_move(user_id)
    update.expect(prompt)
    moves = holding(update.game, seat).card_moves
    if slot >= len(moves) or (move := moves[slot]) is None:
        raise Refused(Reason.CANNOT_PLAY_CARD)
    update.match.players[seat].order = Order.NONE
    play(update, move)


@operation("lay_card")
def lay_card(update: MatchUpdate, user_id: int, prompt: int, place: int) -> None:
    """`play_card`, from the buttons on a lone player's table."""
    seat = update.seat_in_play(user_id)
    update.expect(prompt)
    places, held = own_cards.places(update.match), holding(update.game, seat).cards
    if place >= len(places) or (card := places[place]) is None:
        raise Refused(Reason.CANNOT_PLAY_CARD)
    play_card.run(update, user_id, prompt, held.index(card))


def move_for(update: MatchUpdate, seats: Iterable[int]) -> None:
    """What the shot clock does: these seats turn a card and pass on wilds, or get a card picked."""
    for seat in seats:
        player = update.match.players[seat]
        player.missed = True
        if not update.game.rules.hand:
            player.order = Order.FLIP
        else:
            update.note_stand_in(seat)
            play(update, computer.choose(update.game, seat))


def advance(update: MatchUpdate, may_think: bool) -> Generator[None, Any, Sight | None]:
    """Make every move that needs no further click, yielding after each.

    If it `may_think`, it stops at a choice that takes thought, and returns what that seat knows.
    """
    match = update.match
    if match.stage is not Stage.PLAYING:
        return None
    game = update.game
    while not game.ending:
        if (seat := _computer_to_choose(match, game)) is not None:
            level = match.level_of(seat)
            if may_think and levels.needs_thought(level, game, seat):
                return sight_of(game, update.memory, seat)
            update.note_stand_in(seat)
            play(update, levels.at_once(level, game, update.memory, seat))
        elif move := _ordered_move(match, game):
            if isinstance(move, Pass) and match.players[move.seat].missed:
                update.note_stand_in(move.seat)
            play(update, move)
        else:
            break
        yield
    return None


def _computer_to_choose(match: Match, game: State) -> int | None:
    players, undecided = match.players, deciding(game)
    if game.rules.hand:
        # The computer picks last, so that someone who takes their seat back still chooses.
        ready = game.time_up or all(players[seat].automatic for seat in undecided)
        return undecided[0] if undecided and ready else None
    ordered = next((seat for seat in undecided if players[seat].order is not Order.NONE), None)
    return ordered if ordered is not None and players[ordered].automatic else None


def _ordered_move(match: Match, game: State) -> Move | None:
    players = match.players
    if game.rules.hand:
        return None
    if undecided := deciding(game):
        return next((Pass(s) for s in undecided if players[s].order is not Order.NONE), None)
    if game.rules.speed and all(players[seat].automatic for seat in game.playing):
        return autoplay.slap_or_flip(game, {seat: match.level_of(seat) for seat in game.playing})
    if game.rules.speed and game.rounds:  # It begins when all are ready, and then keeps time.
        return None
    due = [players[seat] for seat in game.due if seat in game.playing]
    return FLIP if game.time_up or all(each.order is not Order.NONE for each in due) else None


def play(update: MatchUpdate, move: Move) -> None:
    """Play a move, and end the orders that it fulfils or cancels."""
    game, players = update.game, update.match.players
    flipping, in_a_war = game.due, bool(game.layers)
    finished = update.play(move)

    fighters = finished.fighters if finished else ()
    ended = [seat for seat in fighters if players[seat].order is Order.NEXT_WAR]
    if move is FLIP:
        update.match.race = Race()
        ended += [
            seat
            for seat in flipping
            if not players[seat].automatic
            and (players[seat].order is Order.FLIP or _worth_stopping(game, seat, in_a_war))
        ]
    elif isinstance(move, Wild):
        ended += deciding(game)
    for seat in ended:
        if not players[seat].automatic:
            players[seat].order = Order.NONE


def _worth_stopping(game: State, seat: int, fought: bool) -> bool:
    """Whether `To next war` stops at the card that this seat has just turned up."""
    near_the_limit = 0 < game.rules.rounds < game.rounds + _LAST_ROUNDS
    return seat in at_war(game) or (bool(game.seats[seat].wilds) and (fought or near_the_limit))


def awaited(match: Match, view: View) -> list[int]:
    """The people whose click the table is waiting for."""
    seats = [seat for seat, known in enumerate(view.seats) if known.place is None]
    if view.phase is Phase.PICK or view.last_call:
        seats = list(view.deciding)
    elif view.phase is Phase.SLAP and view.round:
        seats = []
    elif view.at_war:
        able = [seat for seat in view.at_war if view.seats[seat].cards]
        seats = sorted({*able, *view.deciding})
    return [seat for seat in seats if match.players[seat].order is Order.NONE]
