"""One round, top to bottom: cards are turned up, judged, answered by wilds, fought over."""

from collections.abc import Iterable

from bot.engine import piles, policies
from bot.engine.cards import ACE, Card, rank
from bot.engine.round_end import award
from bot.engine.rules import OutOfCards
from bot.engine.state import Layer, Phase, State, WildPlayed


def flip(state: State) -> None:
    """Everyone who is due turns up their top card."""
    cards = {}
    for seat in state.due:
        cards[seat] = piles.draw(state, state.seats[seat])
    _show(state, cards)


def show_picks(state: State) -> None:
    """Picks wait until all are in, so the order they came in changes nothing."""
    seats = state.seats
    cards = {seat: pick for seat in state.due if (pick := seats[seat].pick) is not None}
    if len(cards) < len(state.due):
        return
    for seat, card in cards.items():
        seats[seat].hand.remove(card)
        seats[seat].pick = None
    _show(state, cards)


def _show(state: State, cards: dict[int, Card]) -> None:
    for seat, card in cards.items():
        state.seats[seat].laid.append(card)
    if state.layers:
        state.layers = (*state.layers[:-1], Layer(cards, *state.layers[-1][1:]))
        state.showing = state.showing | cards
    else:
        state.rounds += 1
        state.layers = (Layer(cards, {}),)
        state.showing = cards
        state.fighters = state.due
    judge(state)


def judge(state: State) -> None:
    """Say who leads or who is tied, and give the others their chance to play a wild."""
    if state.wilds and (wilds := [wild for wild in state.wilds if wild.seat in state.fighters]):
        # Each wild beats all before it, and never starts a war.
        state.contenders, state.side_wars = (wilds[-1].seat,), ()
    elif len(state.layers) == 1:
        state.contenders, state.side_wars = policies.opening_verdict(state)
    else:
        state.contenders = policies.war_verdict(state)
        if state.side_wars:
            still_tied = (policies.best_of(state, war) for war in state.side_wars)
            state.side_wars = tuple(war for war in still_tied if len(war) > 1)
    state.passed = ()
    settle(state)


def may_answer(state: State) -> tuple[int, ...]:
    """Who play waits for. Public facts only: waiting just for good wilds would give them away."""
    holders = [seat for seat in state.fighters if state.seats[seat].wilds]
    if not holders:
        return ()
    done = [*state.passed, *[wild.seat for wild in state.wilds]]
    return tuple([seat for seat in holders if seat not in done and (seat,) != state.contenders])


def lowest_wild(state: State) -> int:
    """The rank that it takes to beat the table. An ace beats even an ace."""
    return min(rank(max([state.showing[seat] for seat in state.fighters])) + 1, ACE)


def play_wild(state: State, seat: int, card: Card) -> None:
    state.seats[seat].wilds.remove(card)
    state.seats[seat].laid.append(card)
    state.wilds += (WildPlayed(seat, card),)
    state.showing = state.showing | {seat: card}
    if rank(card) == ACE:
        award(state, (seat,))
    else:
        judge(state)


def settle(state: State) -> None:
    """Once nobody may answer, the leader takes the pot or the tie goes to war."""
    if state.rules.wilds and not state.time_up and may_answer(state):
        state.phase = Phase.WILD
    elif len(state.contenders) == 1 and not state.side_wars:
        award(state, state.contenders)
    else:
        _go_to_war(state)


def _go_to_war(state: State) -> None:
    face_down, roll = policies.stake(state)
    called = [war for war in (state.contenders, *state.side_wars) if len(war) > 1]
    leader = state.contenders[0] if len(state.contenders) == 1 else None
    side = _seats_in(state.side_wars)
    mustered = {war: policies.muster(state, war, face_down) for war in called}
    state.fighters, contested = mustered.get(state.contenders, (state.contenders, False))
    state.contenders = state.fighters
    state.side_wars = tuple([mustered[war][0] for war in state.side_wars if mustered[war][1]])
    if not contested and len(state.fighters) > 1:
        state.side_wars = ()  # The pot is to be shared, which ends the round.

    down: dict[int, tuple[Card, ...]] = {}
    short: tuple[int, ...] = ()
    if state.rules.out_of_cards is OutOfCards.LOSE:
        short = tuple(seat for war in called for seat in war if seat not in mustered[war][0])
        down = {seat: tuple(state.seats[seat].give_up_cards()) for seat in short}
    fighting = _seats_in((state.fighters, *state.side_wars) if contested else state.side_wars)
    state.due = tuple([seat for seat in fighting if state.seats[seat].count()])
    standing = tuple([seat for seat in fighting if seat not in state.due])
    for seat in state.due:
        down[seat] = _draw_face_down(state, seat, face_down)
    for seat, cards in down.items():
        state.seats[seat].laid += cards
    state.layers += (Layer({}, down, roll, short, _seats_in(called), standing, side, leader),)

    if state.due:
        state.phase = Phase.PICK if state.rules.hand else Phase.FLIP
    else:
        award(state, state.fighters)


def _seats_in(wars: Iterable[tuple[int, ...]]) -> tuple[int, ...]:
    return tuple(sorted(sum(wars, ())))


def _draw_face_down(state: State, seat: int, wanted: int) -> tuple[Card, ...]:
    """As many as the war asks for, always keeping one card to turn up."""
    cards = state.seats[seat]
    if state.rules.hand:
        piles.refill_hand(state, cards)
    return tuple([piles.draw_unseen(state, cards) for _ in range(min(wanted, cards.count() - 1))])


def withdraw(state: State, leaver: int) -> None:
    """Carry on the round in progress without a player who has resigned."""

    def without(seats: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(seat for seat in seats if seat != leaver)

    wars = [war for war in map(without, state.side_wars) if len(war) > 1]
    state.fighters = without(state.fighters)
    if not state.fighters:
        # The pot was theirs, pending a side war, which is now fought for it.
        state.fighters = wars.pop(0)
    state.contenders, state.side_wars = state.fighters, tuple(wars)

    at_war = {seat for war in (state.fighters, *wars) if len(war) > 1 for seat in war}
    if state.phase is not Phase.WILD:
        state.due = tuple(seat for seat in state.due if seat in at_war)
        for seat in set(state.playing) - at_war:
            state.seats[seat].pick = None
    if state.phase is Phase.WILD or not state.due:
        judge(state)
