"""Playing cards, and how they are written."""

from typing import NewType

# Rank times four plus suit. A plain int keeps piles small and a 10,000-round match quick.
Card = NewType("Card", int)

JACK, QUEEN, KING, ACE = 11, 12, 13, 14

_RANKS = dict(enumerate(["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"], 2))
_SUIT_LETTERS = "SHDC"
_SUIT_SIGNS = "♠♥♦♣"

DECK = tuple(Card(number * 4 + suit) for number in _RANKS for suit in range(4))


def rank(card: Card) -> int:
    """From 2 up to ACE, whichever ranking is in force."""
    return card >> 2


def rank_label(card: Card) -> str:
    return _RANKS[rank(card)]


def suit_sign(card: Card) -> str:
    return _SUIT_SIGNS[card & 3]


def label(card: Card) -> str:
    """The card as players read it: `K♠`."""
    return rank_label(card) + suit_sign(card)


def code(card: Card) -> str:
    """The card as it is typed and recorded: `KS`."""
    return _CODES[card]


_CODES = {card: rank_label(card) + _SUIT_LETTERS[card & 3] for card in DECK}
_BY_NAME = {name: card for card in DECK for name in (code(card), label(card))}


def parse_card(text: str) -> Card:
    try:
        return _BY_NAME[text.upper()]
    except KeyError:
        raise ValueError(
            f"{text[:20]!r} is not a card: write a rank (2-10, J, Q, K, A) and a suit (S, H, D, C)"
        ) from None


def parse_cards(text: str) -> list[Card]:
    """Read `"AS 10H 2C"`."""
    return [parse_card(word) for word in text.replace(",", " ").split()]
