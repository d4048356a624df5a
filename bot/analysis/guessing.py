"""A game with all that one seat cannot know rubbed out, and guesses at what was there."""

from collections import Counter
from dataclasses import dataclass, replace

from bot.engine.cards import DECK, JACK, Card, rank
from bot.engine.chance import Chance, fingerprint
from bot.engine.memory import Memory, laid_by
from bot.engine.policies import STRENGTH, kept_apart
from bot.engine.state import Seat, State

HIDDEN = Card(0)


@dataclass(frozen=True, slots=True)
class Sight:
    """All that one seat knows. It holds neither the seed nor a card that is hidden from them."""

    state: State
    memory: Memory  # Without the cards that `state` shows.
    seat: int

    @property
    def seed(self) -> str:
        """For its guesses, so that equal sights lead to equal choices."""
        return fingerprint(repr((self.state.rounds, self.state.seats, self.memory.packets)))

    def unseen(self) -> list[Card]:
        """The cards that could be anywhere."""
        cards = Counter(DECK * self.state.rules.decks)
        for seat, packets in zip(self.state.seats, self.memory.packets, strict=True):
            cards.subtract(seat.hand + seat.wilds + seat.laid)
            cards.subtract(card for packet in packets for card in packet)
        return list(cards.elements())


def sight_of(state: State, memory: Memory, viewer: int) -> Sight:
    memory, layers = memory.copy(), []
    for layer in state.layers:
        down = {
            seat: cards if seat == viewer and state.rules.hand else (HIDDEN,) * len(cards)
            for seat, cards in layer.down.items()
        }
        layers.append(layer._replace(down=down))
    seats = []
    for number, seat in enumerate(state.seats):
        own = number == viewer
        hand, wilds = (
            sorted(cards) if own else [HIDDEN] * len(cards) for cards in (seat.hand, seat.wilds)
        )
        for card in laid_by(number, tuple(layers), ()) + hand:
            memory.forget(number, card)
        pile, won = [HIDDEN] * len(seat.pile), [HIDDEN] * len(seat.won)
        laid = laid_by(number, tuple(layers), state.wilds)
        seats.append(Seat(pile, won, hand, wilds, laid, None, seat.place, seat.resigned))
    rubbed_out = replace(
        state, chance=Chance(""), seats=seats, aside=(), last=None, layers=tuple(layers)
    )
    return Sight(rubbed_out, memory, viewer)


def guess(sight: Sight, unseen: list[Card], chance: Chance) -> State:
    """One way that the hidden cards could lie, with a future of its own."""
    state, stock = sight.state.copy(), unseen[:]
    chance.shuffle(stock)
    for seat in state.seats:
        seat.wilds = [card or _court_card(stock, chance) for card in seat.wilds]
    # In the order that cards leave a pile, so the newest winnings come last.
    places = [(seat.laid, seat.hand, seat.pile, seat.won) for seat in state.seats]
    unknown = [
        sum(place.count(HIDDEN) for place in theirs) - sum(map(len, packets))
        for theirs, packets in zip(places, sight.memory.packets, strict=True)
    ]
    passed_over = [
        [_passed_over(state, stock, chance) for _ in range(min(count, seat.hand.count(HIDDEN) - 1))]
        for seat, count in zip(state.seats, unknown, strict=True)
    ]
    for number, (seat, cards) in enumerate(zip(state.seats, passed_over, strict=True)):
        cards += [_any_card(stock, chance) for _ in range(unknown[number] - len(cards))]
        for packet in sight.memory.packets[number]:
            cards += _shuffled(list(packet), chance)
        if kept_apart(state.rules):
            in_the_pile = len(cards) - len(seat.won)
            cards[:in_the_pile] = _shuffled(cards[:in_the_pile], chance)
        dealing = iter(cards)
        for place in places[number]:
            place[:] = [card or next(dealing) for card in place]
    state.chance = Chance(f"{chance.seed}/{chance.spent}")
    return state


def _shuffled(cards: list[Card], chance: Chance) -> list[Card]:
    chance.shuffle(cards)
    return cards


def _any_card(stock: list[Card], chance: Chance) -> Card:
    """Given piles may hold more cards than a deck has."""
    return stock.pop() if stock else DECK[chance.below(len(DECK))]


def _passed_over(state: State, stock: list[Card], chance: Chance) -> Card:
    """A card that has stayed in a rival's hand while others were played is probably a poor one."""
    some = [_any_card(stock, chance) for _ in range(min(1 + state.rounds // 3, 5, len(stock) or 1))]
    poorest = min(some, key=STRENGTH[state.rules.ranking].__getitem__)
    some.remove(poorest)
    for card in some:
        stock.insert(chance.below(len(stock) + 1), card)
    return poorest


def _court_card(stock: list[Card], chance: Chance) -> Card:
    courts = [place for place, card in enumerate(stock) if rank(card) >= JACK]
    return stock.pop(courts[chance.below(len(courts))]) if courts else DECK[-1]
