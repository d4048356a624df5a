"""Where cards are known to lie, for anyone who has watched the whole game and forgets nothing.

It reads only what has been public. Where that leaves any doubt about a card, it forgets the card.
"""

from collections import Counter
from dataclasses import dataclass

from bot.engine.cards import ACE, Card, rank
from bot.engine.moves import Flip, Move, Slap
from bot.engine.policies import in_pickup_order
from bot.engine.rules import Pickup
from bot.engine.state import Layer, Round, State, WildPlayed
from bot.engine.values import shared

Packet = tuple[Card, ...]  # Cards that went under a pile together, in an order that nobody saw.
_LOWEST_ACE = ACE * 4


@dataclass(slots=True)
class Memory:
    """By seat. A card that is laid stays in its packet until the round is over."""

    packets: list[list[Packet]]  # Oldest first. Cards that have never been seen lie above them.
    heap: list[Packet]  # Speed War's.

    @classmethod
    def blank(cls, seats: int) -> "Memory":
        return cls([[] for _ in range(seats)], [()] * seats)

    def copy(self) -> "Memory":
        return Memory([packets[:] for packets in self.packets], self.heap[:])

    def compact(self) -> None:
        """For one that has been read back."""
        self.packets = [list(map(shared, packets)) for packets in self.packets]

    def watch(self, move: Move, after: State, finished: Round | None) -> None:
        if after.rules.speed:
            self._watch_the_heap(move, after, finished)
        elif finished:
            self._watch_a_round(after, finished)

    def forget(self, seat: int, card: Card) -> None:
        """One copy of it, if they are known to have any."""
        packets = self.packets[seat]
        for place, packet in enumerate(packets):
            if card in packet:
                at = packet.index(card)
                rest = packet[:at] + packet[at + 1 :]
                packets[place : place + 1] = [rest] if rest else []
                return

    def aces(self, state: State, seat: int) -> int:
        """How many they have at least, counting their own cards on the table."""
        held = [card for packet in self.packets[seat] for card in packet if card >= _LOWEST_ACE]
        if state.rules.speed:
            return len(held) + sum(rank(card) == ACE for card in self.heap[seat])
        shown = [layer.up[seat] for layer in state.layers if layer.up.get(seat, 0) >= _LOWEST_ACE]
        return (Counter(held) | Counter(shown)).total() if shown else len(held)

    def _watch_a_round(self, after: State, round: Round) -> None:
        rules, seats = after.rules, list(range(len(self.packets)))
        for layer in round.layers:
            for seat in layer.short:  # They may have laid wilds too, which no packet holds.
                self.packets[seat] = []
            for seat, card in layer.up.items():
                self.forget(seat, card)
            for seat, cards in layer.down.items():
                for card in cards:
                    self.forget(seat, card)
        if len(round.takers) == 1:  # Nobody sees how a pot is shared.
            order = in_pickup_order(seats, rules, round.takers[0])
            pot = [card for seat in order for card in laid_by(seat, round.layers, round.wilds)]
            in_order = rules.pickup not in (Pickup.SHUFFLED, Pickup.WON_PILE)
            packets = [(card,) for card in pot] if in_order else [tuple(sorted(pot))]
            self.packets[round.takers[0]] += map(shared, packets)
        if round.swapped:
            # A hand stays with its owner, and any known card may have been drawn into it.
            given = {after.left_of(seat): self.packets[seat] for seat in after.playing}
            for seat, packets in given.items():
                self.packets[seat] = [] if rules.hand else packets

    def _watch_the_heap(self, move: Move, after: State, finished: Round | None) -> None:
        if finished:
            pot = tuple(sorted(card for cards in self.heap for card in cards))
            self.packets[finished.takers[0]] += [pot] if pot else []
            self.heap = [()] * len(self.heap)
        elif isinstance(move, Slap):  # They paid for it with a card that nobody saw.
            self.packets[move.seat] = []
        elif isinstance(move, Flip) and after.layers:
            turned = after.layers[0].up
            for seat, cards in enumerate(self.heap):
                if len(after.seats[seat].laid) < len(cards) + (seat in turned):  # Taken back.
                    self.packets[seat].append(cards)
                    self.heap[seat] = ()
            for seat, card in turned.items():
                self.forget(seat, card)
                self.heap[seat] += (card,)


def laid_by(seat: int, layers: tuple[Layer, ...], wilds: tuple[WildPlayed, ...]) -> list[Card]:
    """A seat's part of a pot."""
    cards: list[Card] = []
    for layer in layers:
        cards += layer.down.get(seat, ())
        if seat in layer.up:
            cards.append(layer.up[seat])
    return cards + [wild.card for wild in wilds if wild.seat == seat]
