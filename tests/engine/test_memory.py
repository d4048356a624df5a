"""What is remembered is true, is public, and is all there is to remember in the standard game."""

import random
from collections import Counter

import pytest

from bot.engine import game, notation
from bot.engine.memory import Memory
from bot.engine.modes import Mode
from tests.engine.table import deal
from tests.support.random_games import positions


def aces_after(table, *lines):
    state, memory = table.state, Memory.blank(len(table.state.seats))
    for move in map(notation.read, lines):
        memory.watch(move, state, game.play(state, move))
    return [memory.aces(state, seat) for seat in range(len(state.seats))]


@pytest.mark.parametrize("mode", Mode)
def test_a_seat_holds_every_card_that_it_is_known_to(mode):
    known_cards = 0
    for state, memory in positions(mode, random.Random(mode.value), games=25):
        for number in () if state.ending else state.playing:
            seat = state.seats[number]
            known = Counter(card for packet in memory.packets[number] for card in packet)
            known.update(memory.heap[number])
            assert known <= Counter(seat.pile + seat.won + seat.hand + seat.laid)
            known_cards += known.total()
    assert known_cards > 1_000


def test_an_ace_is_known_once_it_has_been_face_up_and_follows_the_pot():
    assert aces_after(deal("2S AS 3S", "4H 5H AH")) == [0, 0]
    assert aces_after(deal("2S AS 3S", "4H 5H AH"), "flip", "flip") == [1, 0]
    war = ("AS 2S 9S 3S", "AH AD 5H 4H")
    assert aces_after(deal(*war), "flip") == [1, 1]  # The third lies face down.
    assert aces_after(deal(*war), "flip", "flip") == [3, 0]


def test_an_ace_wild_is_known_only_once_it_is_played():
    assert aces_after(deal("2S 3S", "AH 3H", wilds=("AS", "")), "flip") == [0, 1]
    assert aces_after(deal("2S 3S", "AH 3H", wilds=("AS", "")), "flip", "wild 1 AS") == [2, 0]


def test_known_aces_change_hands_with_a_swap_and_with_a_slapped_heap():
    assert aces_after(deal("AS 2S", "3H 4H 5H", swap=True), "flip", "flip") == [0, 1]
    heap = ("AS 7S 2S", "3H 7H 4H")
    assert aces_after(deal(*heap, speed=True), "flip", "flip") == [1, 0]
    assert aces_after(deal(*heap, speed=True), "flip", "flip", "slap 2") == [0, 1]
