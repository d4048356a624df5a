"""The hard computer: what it knows, what it guesses, and that it plays well by any rules."""

import random
from collections import Counter

import pytest

from benchmarks.levels import share_won
from bot.analysis import hard, levels
from bot.analysis.guessing import HIDDEN, guess, sight_of
from bot.engine import game
from bot.engine.cards import DECK, JACK, rank
from bot.engine.chance import Chance
from bot.engine.computer import Level
from bot.engine.memory import Memory
from bot.engine.modes import MODES, Mode
from bot.engine.moves import FLIP, choices, deciding
from tests.support.random_games import positions

WITH_CHOICES = [Mode.WILD, Mode.HAND]


def decisions(mode, games, share):
    chance = random.Random(mode.value)
    for state, memory in positions(mode, chance, games):
        for seat in deciding(state):
            if len(choices(state, seat)) > 1 and chance.random() < share:
                yield state, memory, seat, chance


def rearranged(state, viewer, chance):
    """Every card that the viewer cannot see changes places, and so does the seed's future."""
    other = state.copy()
    other.chance, aside = Chance(str(chance.random()), chance.randrange(99)), list(state.aside)
    downs = [{seat: list(cards) for seat, cards in layer.down.items()} for layer in state.layers]
    places = [aside, *(place for seat in other.seats for place in (seat.pile, seat.won))]
    for number, seat in enumerate(other.seats):
        places += [seat.hand, seat.wilds] * (number != viewer)
        if number != viewer or not state.rules.hand:
            places += [down[number] for down in downs if number in down]
    cards = [card for place in places for card in place]
    chance.shuffle(cards)
    for place in places:
        place[:] = [cards.pop() for _ in place]
    other.aside = tuple(aside)
    other.layers = tuple(
        layer._replace(down={seat: tuple(cards) for seat, cards in down.items()})
        for layer, down in zip(state.layers, downs, strict=True)
    )
    for seat in other.seats:
        seat.pick = seat.pick and chance.choice(seat.hand)
        seat.laid = [chance.choice(DECK) for _ in seat.laid]
    return other


@pytest.mark.parametrize("mode", WITH_CHOICES)
def test_rearranging_hidden_cards_or_changing_the_seed_changes_no_choice_at_any_level(mode):
    checked = 0
    for state, memory, seat, chance in decisions(mode, games=14, share=0.12):
        other = rearranged(state, seat, chance)
        sight, other_sight = sight_of(state, memory, seat), sight_of(other, memory, seat)
        assert sight == other_sight
        assert hard.think(sight, 300) == hard.think(other_sight, 300) in choices(state, seat)
        for level in Level:
            moves = [levels.at_once(level, each, memory, seat) for each in (state, other)]
            assert moves[0] == moves[1] in choices(state, seat)
        checked += 1
    assert checked > 10


@pytest.mark.parametrize("mode", WITH_CHOICES)
def test_a_guess_agrees_with_everything_that_is_known(mode):
    for state, memory, seat, _ in decisions(mode, games=25, share=0.2):
        sight = sight_of(state, memory, seat)
        guessed = guess(sight, sight.unseen(), Chance("guess"))
        everything = Counter()
        for number, (real, made_up) in enumerate(zip(state.seats, guessed.seats, strict=True)):
            held = made_up.pile + made_up.won + made_up.hand + made_up.laid
            assert (made_up.count(), len(made_up.laid)) == (real.count(), len(real.laid))
            if not real.resigned:
                assert Counter(c for p in memory.packets[number] for c in p) <= Counter(held)
            assert all(rank(card) >= JACK for card in made_up.wilds)
            everything.update(held + made_up.wilds)
        assert HIDDEN not in everything
        assert everything <= Counter(DECK * state.rules.decks)
        assert choices(guessed, seat) == choices(state, seat)


def test_out_of_time_it_still_answers():
    state = game.deal(MODES[Mode.HAND], 2, "late")
    sight = sight_of(state, Memory.blank(2), 0)
    assert hard.think(sight, until=0) == hard.at_a_glance(sight)


def test_even_at_a_glance_it_beats_normal_with_wilds():
    wins = 0
    for number in range(600):
        state, memory = game.deal(MODES[Mode.WILD], 2, str(number // 2)), Memory.blank(2)
        while not state.ending:
            move = FLIP
            if seats := deciding(state):
                level = Level.HARD if seats[0] == number % 2 else Level.NORMAL
                move = levels.at_once(level, state, memory, seats[0])
            memory.watch(move, state, game.play(state, move))
        wins += state.seats[number % 2].place == 1
    assert wins / 600 > 0.57


@pytest.mark.parametrize("mode", WITH_CHOICES)
def test_easy_wins_at_most_35_percent(mode):
    assert 0.1 < share_won(mode, Level.EASY, "normal", 1_000) <= 0.35


def test_at_speed_each_level_beats_the_one_below():
    assert share_won(Mode.SPEED, Level.EASY, "normal", 100) < 0.3
    assert share_won(Mode.SPEED, Level.HARD, "normal", 100) > 0.7
