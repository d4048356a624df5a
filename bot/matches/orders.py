"""Standing orders: what a click tells a seat to do, and play going as far as they all allow."""

from collections.abc import Iterator

from bot.engine import autoplay, computer
from bot.engine.moves import FLIP, Move, Pass, Wild, deciding
from bot.engine.state import Phase, State
from bot.engine.view import View, at_war, holding
from bot.matches.match import Match, Order, Race, Stage
from bot.matches.refusals import Reason, Refused
from bot.matches.update import MatchUpdate, operation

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
    player = update.match.players[update.seat_in_play(user_id)]
    if order is not Order.TO_THE_END:  # That one means the same in every round.
        update.expect(prompt)
    if order is player.order or order not in offered(update.match):
        raise Refused(Reason.STALE)
    player.order = order


@operation("show_up")
def show_up(update: MatchUpdate, user_id: int) -> None:
    """A click that makes no move still takes a seat back, or answers a ping."""
    player = update.match.players[update.seat_in_play(user_id)]
    if player.automatic:
        player.order = Order.NONE
    elif player.pinged and not player.reprieved:
        player.awaited_since, player.reprieved = update.now - update.match.settings.ping_after, True
    else:
        raise Refused(Reason.STALE)


@operation("play_card")
def play_card(update: MatchUpdate, user_id: int, prompt: int, slot: int) -> None:
    seat = update.seat_in_play(user_id)
    update.expect(prompt)
    moves = holding(update.game, seat).card_moves
    if slot >= len(moves) or (move := moves[slot]) is None:
        raise Refused(Reason.CANNOT_PLAY_CARD)
    update.match.players[seat].order = Order.NONE
    _play(update, move)


def advance(update: MatchUpdate) -> Iterator[None]:
    """Make every move that needs no further click, yielding after each."""
    match = update.match
    if match.stage is not Stage.PLAYING:
        return
    game = update.game
    while not game.ending:
        if game.time_up or all(match.players[seat].automatic for seat in game.playing):
            break
        if (move := _ordered_move(match, game)) is None:
            return
        _play(update, move)
        yield
    while not game.ending:
        update.play(autoplay.next_move(game))
        yield


def _ordered_move(match: Match, game: State) -> Move | None:
    players, undecided = match.players, deciding(game)
    if game.phase is Phase.WILD:
        for seat in undecided:
            if players[seat].automatic:
                return computer.choose(holding(game, seat))
            if players[seat].order is not Order.NONE:
                return Pass(seat)
    elif game.phase is Phase.PICK:
        # The computer picks last, so that someone who takes their seat back still chooses.
        if all(players[seat].automatic for seat in undecided):
            return computer.choose(holding(game, undecided[0]))
    elif game.phase is Phase.FLIP or game.rounds == 0:  # Speed War begins when all are ready.
        due = [players[seat] for seat in game.due if seat in game.playing]
        return FLIP if all(player.order is not Order.NONE for player in due) else None
    return None


def _play(update: MatchUpdate, move: Move) -> None:
    """Play a move, and end the orders that it fulfils or cancels."""
    game, players = update.game, update.match.players
    flipping, in_a_war = game.due, bool(game.layers)
    finished = update.play(move)

    fighters = finished.fighters if finished else ()
    ended = [seat for seat in fighters if players[seat].order is Order.NEXT_WAR]
    if move is FLIP:
        update.match.race = Race()
        for seat in flipping:
            if players[seat].order is Order.FLIP or _worth_stopping(game, seat, in_a_war):
                ended.append(seat)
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
