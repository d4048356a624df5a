"""Games laid out from written cards, so that a test reads as a story."""

from bot.engine import autoplay, game, notation
from bot.engine.cards import code, parse_cards
from bot.engine.chance import Chance
from bot.engine.moves import legal_moves
from bot.engine.rules import Rules
from bot.engine.view import view


def written(cards):
    return " ".join(map(code, cards))


def apply(state, move):
    """The game after this move, and the round that it finished, if any."""
    after = state.copy()
    return after, game.play(after, move)


def rules_of(**chosen):
    """Rules from plain values: `rules_of(face_down="3", ties="all")`."""
    return Rules(**{name: type(getattr(Rules(), name))(value) for name, value in chosen.items()})


def deal(*piles, wilds=(), seed="story", **chosen):
    """Piles are top card first. The pot is picked up in seat order unless a test says otherwise."""
    rules = rules_of(**{"pickup": "seat-order", "wilds": 3 if wilds else 0, **chosen})
    cards = [parse_cards(pile) for pile in piles]
    return Table(game.lay_out(rules, Chance(seed), cards, [parse_cards(held) for held in wilds]))


def seed_that_rolls(*rolls):
    """A seed whose first draws are these throws of the die."""
    for number in range(10_000):
        chance = Chance(str(number))
        if all(chance.below(6) + 1 == roll for roll in rolls):
            return chance.seed
    raise LookupError(rolls)


def play_out(state):
    """Let the computer finish the game, and return the lines of its moves."""
    lines = []
    while not state.ending:
        move = autoplay.next_move(state)
        lines.append(notation.write(move, state, game.play(state, move)))
    return lines


def _from_one(seats):
    return [seat + 1 for seat in seats]


class Table:
    """Seats count from 1 here, as they do in the notation."""

    def __init__(self, state):
        self.state = state

    def play(self, *lines):
        for line in lines:
            self.state, _ = apply(self.state, notation.read(line))
        return self

    def flip(self, times=1):
        return self.play(*["flip"] * times)

    def allows(self, line):
        move = notation.read(line)
        return move in legal_moves(self.state, move.seat)

    def seen_by(self, seat):
        return view(self.state, seat - 1)

    def holds(self, seat):
        """Pile and won pile, in no order."""
        cards = self.state.seats[seat - 1]
        return set(map(code, cards.pile + cards.won))

    def hand(self, seat):
        """Their hand or their wilds, lowest first."""
        return written(self.seen_by(seat).own.cards)

    @property
    def public(self):
        return view(self.state)

    @property
    def piles(self):
        return [written(seat.pile) for seat in self.state.seats]

    @property
    def counts(self):
        return [seat.cards for seat in self.public.seats]

    @property
    def places(self):
        return [seat.place for seat in self.public.seats]

    @property
    def takers(self):
        return _from_one(self.public.last.takers)

    @property
    def at_war(self):
        return _from_one(self.public.at_war)

    @property
    def awaited(self):
        return _from_one(self.public.deciding)

    @property
    def last(self):
        return self.public.last

    @property
    def ending(self):
        return self.public.ending


def cards(text):
    return set(text.split())
