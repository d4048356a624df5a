"""The standard two-player game as a bare loop over two deques of ranks: the engine's yardstick.

It is written twice, because a single call a round would be a large part of its time.
"""

from collections import deque
from collections.abc import Callable

from bot.engine.rules import MAX_ROUNDS

Pile = deque[int]
Shuffle = Callable[[list[int]], None]


def play(one: Pile, two: Pile, shuffle: Shuffle, coin: Callable[[int], int]) -> int:
    """Play in place and count the rounds. One random bit orders a pot of two cards."""
    for rounds in range(MAX_ROUNDS):
        if not (one and two):
            return rounds
        first, second = one.popleft(), two.popleft()
        if first == second:
            _war(one, two, first, shuffle)
            continue
        taker = one if first > second else two
        if coin(1):
            first, second = second, first
        taker.append(first)
        taker.append(second)
    return MAX_ROUNDS


def play_shuffling(one: Pile, two: Pile, shuffle: Shuffle) -> int:
    """The same game as most people would write it, with a shuffle of every pot."""
    for rounds in range(MAX_ROUNDS):
        if not (one and two):
            return rounds
        pot = [first := one.popleft(), second := two.popleft()]
        if first == second:
            _war(one, two, first, shuffle)
        else:
            shuffle(pot)
            (one if first > second else two).extend(pot)
    return MAX_ROUNDS


def _war(one: Pile, two: Pile, tied: int, shuffle: Shuffle) -> None:
    """One card down and one up. A last card is turned up, and then stands. A deadlock ends it."""
    ones, twos = [tied], [tied]
    while ones[-1] == twos[-1]:
        if not (one or two):
            return
        for pile, laid in ((one, ones), (two, twos)):
            if pile:
                laid.append(pile.popleft())
            if pile:
                laid.append(pile.popleft())
    pot = ones + twos
    shuffle(pot)
    (one if ones[-1] > twos[-1] else two).extend(pot)
