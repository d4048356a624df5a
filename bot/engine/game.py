"""The engine's front door: deal a game, and play moves in it."""

from collections.abc import Sequence

from bot.engine import round_end, rounds, speed
from bot.engine.cards import DECK, JACK, Card, rank
from bot.engine.chance import Chance
from bot.engine.conflicts import check
from bot.engine.moves import Flip, Move, Pass, Pick, Resign, Slap, TimeUp, Wild, legal_moves
from bot.engine.rules import Rules
from bot.engine.state import Ending, Phase, Round, Seat, State


class IllegalMove(ValueError):
    pass


def deal(rules: Rules, seats: int, seed: str) -> State:
    check(rules, seats)
    chance = Chance(seed)
    deck = list(DECK) * rules.decks
    wilds: list[Card] = []
    if rules.wilds:
        wilds = [card for card in deck if rank(card) >= JACK]
        chance.shuffle(wilds)
        del wilds[rules.wilds * seats :]
        for card in wilds:
            deck.remove(card)
    chance.shuffle(deck)
    dealt = (rules.cards - len(wilds)) // seats * seats
    state = lay_out(
        rules,
        chance,
        piles=[deck[seat:dealt:seats] for seat in range(seats)],
        wilds=[wilds[seat::seats] for seat in range(seats)],
    )
    state.aside = tuple(deck[dealt:])
    return state


def lay_out(
    rules: Rules,
    chance: Chance,
    piles: Sequence[Sequence[Card]],
    wilds: Sequence[Sequence[Card]] = (),
) -> State:
    """A game from given cards, top first. If nobody holds any, it is a draw."""
    seats = [Seat(list(pile)) for pile in piles]
    for seat, held in zip(seats, wilds, strict=False):
        seat.wilds = list(held)
    everyone = tuple(range(len(seats)))
    state = State(rules, chance, seats, playing=everyone, phase=Phase.FLIP, due=everyone)
    round_end.put_out(state)
    state.pile_ended = False
    round_end.next_round(state)
    return state


def play(state: State, move: Move) -> Round | None:
    """Make the move in place, and return the round that it finished, if any."""
    if move not in legal_moves(state, move.seat):
        raise IllegalMove("that move is not possible now")
    before = state.last
    make(state, move)
    return None if state.last is before else state.last


def make(state: State, move: Move) -> None:
    """`play` without its check, for a move that was taken from `legal_moves`."""
    if isinstance(move, Flip):  # Most moves are, and a class pattern is slow.
        if state.rules.speed:
            speed.flip(state)
        else:
            rounds.flip(state)
        return
    match move:
        case Pick():
            state.seats[move.seat].pick = move.card
            rounds.show_picks(state)
        case Pass():
            state.passed += (move.seat,)
            rounds.settle(state)
        case Wild():
            rounds.play_wild(state, move.seat, move.card)
        case Slap():
            speed.slap(state, move.seat)
        case Resign():
            _resign(state, move.seat)
        case TimeUp():
            _call_time(state)


def _call_time(state: State) -> None:
    state.time_up = True
    if state.rules.speed:
        speed.stop(state, Ending.TIME_LIMIT)
    elif state.phase is Phase.WILD:
        rounds.settle(state)
    elif not state.layers:
        round_end.next_round(state)


def _resign(state: State, seat: int) -> None:
    """Their cards leave play, but for those already in the pot. The round goes on without them."""
    state.aside += tuple(state.seats[seat].give_up_cards())
    state.seats[seat].resigned = True
    round_end.unseat(state, (seat,))

    if len(state.playing) == 1:
        if state.rules.speed:
            speed.stop(state, Ending.RESIGNATION)
            return
        if state.layers:
            round_end.award(state, state.playing)
        round_end.finish(state, Ending.RESIGNATION)
    elif state.layers and not state.rules.speed:
        rounds.withdraw(state, seat)
    else:
        round_end.next_round(state)
    if state.phase is Phase.PICK:
        rounds.show_picks(state)
