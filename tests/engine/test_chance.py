from collections import Counter
from hashlib import sha256
from itertools import count

import pytest

from bot.engine import game
from bot.engine.chance import Chance, fingerprint
from bot.engine.rules import Rules
from tests.engine.table import written


def stream(seed):
    """The generator as docs/fairness.md describes it."""
    for counter in count():
        yield from sha256(f"{seed}:{counter}".encode()).digest()


def test_the_fingerprint_is_the_sha256_of_the_seed():
    assert fingerprint("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


@pytest.mark.parametrize("bound", [1, 2, 6, 52, 129, 256])
def test_a_draw_skips_the_bytes_that_would_favour_small_numbers(bound):
    chance = Chance("abc")
    fair = (byte % bound for byte in stream("abc") if byte < 256 // bound * bound)
    assert [chance.below(bound) for _ in range(300)] == [next(fair) for _ in range(300)]


def test_a_bound_over_256_is_drawn_from_two_bytes():
    chance, source = Chance("abc"), stream("abc")
    pairs = (high * 256 + low for high, low in zip(source, source, strict=True))
    fair = (pair for pair in pairs if pair < 40_000)
    assert [chance.below(40_000) for _ in range(50)] == [next(fair) for _ in range(50)]


def test_the_vectors_in_the_docs():
    chance, items = Chance("abc"), list(range(10))
    assert [chance.below(6) + 1 for _ in range(8)] == [6, 1, 6, 3, 3, 1, 5, 6]
    Chance("abc").shuffle(items)
    assert items == [4, 6, 9, 8, 1, 2, 3, 7, 0, 5]
    piles = [written(seat.pile[:5]) for seat in game.deal(Rules(), 2, "abc").seats]
    assert piles == ["7D 9S 8H 5D JH", "JS 5S AD 2D 8S"]


def test_the_seed_and_the_bytes_spent_are_all_there_is_to_restore():
    chance = Chance("abc")
    chance.shuffle(list(range(52)))
    restored = Chance("abc", chance.spent)
    assert [restored.below(52) for _ in range(40)] == [chance.below(52) for _ in range(40)]


def test_every_order_of_a_shuffle_is_equally_likely():
    chance, orders = Chance("abc"), Counter()
    for _ in range(6_000):
        items = [1, 2, 3]
        chance.shuffle(items)
        orders[tuple(items)] += 1
    assert len(orders) == 6
    assert all(900 < times < 1_100 for times in orders.values())
