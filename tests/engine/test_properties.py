"""What holds of every game: any valid rules, 2 to 8 seats, any legal moves."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from bot.analysis.record import write_record
from bot.analysis.replay import verify
from bot.engine import autoplay, game, notation
from bot.engine.cards import DECK
from bot.engine.chance import Chance
from bot.engine.moves import (
    FLIP,
    Pass,
    Pick,
    Resign,
    Slap,
    TimeUp,
    Wild,
    deciding,
    legal_moves,
)
from bot.engine.rules import FaceDown, OutOfCards, Pickup, Ranking, Rules, Ties
from bot.engine.state import Phase, State
from bot.engine.view import view
from tests.engine.table import apply, play_out

SNAPSHOT = TypeAdapter(State)
MOST_MOVES = 5_000


@st.composite
def rules_and_seats(draw, kinds, limits):
    seats, kind = draw(st.integers(2, 8)), draw(st.sampled_from(kinds))
    rules = Rules(
        face_down=draw(st.sampled_from(FaceDown)),
        ranking=draw(st.sampled_from(Ranking)),
        pickup=draw(st.sampled_from(Pickup)),
        out_of_cards=draw(st.sampled_from(OutOfCards)),
        ties=draw(st.sampled_from(Ties)),
        decks=draw(st.integers(1, 2)),
        half_deck=draw(st.booleans()),
        swap=draw(st.booleans()),
        hand=kind == "hand",
        rounds=draw(limits),
        minutes=draw(st.integers(0, 1)),
    )
    if kind == "wild":
        rules = replace(rules, ranking=Ranking.ACE_HIGH, wilds=draw(st.integers(2, 3)))
        assume(rules.wilds * seats <= 16 * rules.decks)
    if kind == "speed":
        kept = ("pickup", "decks", "half_deck", "rounds", "minutes")
        rules = Rules(speed=True, **{name: getattr(rules, name) for name in kept})
    return rules, seats


class Match:
    """A game of random legal moves, in which players may resign and time may run out."""

    def __init__(self, rules_and_seats, seed, upsets):
        self.rules, self.seats = rules_and_seats
        self.seed, self.upsets, self.random = str(seed), upsets, Random(seed)

    def __repr__(self):
        return f"Match({(self.rules, self.seats)}, {self.seed}, {self.upsets})"

    def deal(self):
        return game.deal(self.rules, self.seats, self.seed)

    def steps(self):
        """Each (state, move, state after it, round finished)."""
        state, random = self.deal(), Random(self.seed)
        for _ in range(MOST_MOVES):
            moves = offered(state)
            upsets = [move for move in moves if isinstance(move, Resign | TimeUp)]
            usual = [move for move in moves if move not in upsets]
            move = random.choice(upsets if random.random() < self.upsets else usual)
            after, finished = apply(state, move)
            yield state, move, after, finished
            state = after
            if state.ending:
                return
        pytest.fail("the game did not end")

    def some_states(self, count):
        states = [after for _, _, after, _ in self.steps()]
        return [*self.random.sample(states, min(count, len(states))), states[-1]]


def offered(state):
    return [move for seat in (None, *range(len(state.seats))) for move in legal_moves(state, seat)]


def any_match(examples, kinds=("plain", "wild", "hand", "speed"), limits=st.integers(1, 20)):  # noqa: B008
    seeds, upsets = st.integers(0, 2**32), st.sampled_from([0, 0.03, 0.2])
    seeded = settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    matches = st.builds(Match, rules_and_seats(kinds, limits), seeds, upsets)
    return lambda test: seeded(given(matches)(test))


def every_card(state):
    held = (seat.pile + seat.won + seat.hand + seat.wilds + seat.laid for seat in state.seats)
    return Counter(card for cards in (*held, state.aside) for card in cards)


@any_match(250)
def test_cards_are_conserved_and_the_game_ends_with_everyone_placed(match):
    deck = Counter(DECK * match.rules.decks)
    for before, _, state, finished in match.steps():
        assert every_card(state) == deck
        assert all(seat.count() == 0 for seat in state.seats if seat.place and not state.ending)
        if finished:
            assert finished.number > (before.last.number if before.last else 0)
            assert not any(seat.laid for seat in state.seats)
            assert all(finished.counts[seat] for seat in state.playing)
    places = [seat.place for seat in state.seats]
    assert all(place == 1 + sum(other < place for other in places) for place in places)
    assert not any(seat.resigned for seat in state.seats if seat.place == 1)
    assert offered(state) == []


@any_match(15, limits=st.just(0))
def test_a_game_with_no_limit_of_its_own_ends_too(match):
    state = match.deal()
    play_out(state)
    assert every_card(state) == Counter(DECK * match.rules.decks)
    assert state.ending in ("last-card", "deadlock", "max-rounds")


@any_match(60)
def test_exactly_the_offered_moves_are_accepted(match):
    for state in match.some_states(4):
        moves, untouched = offered(state), state.copy()
        tried = [FLIP, TimeUp()]
        for seat in range(-1, match.seats + 1):
            own = state.seats[seat % match.seats]
            cards = {*own.hand, *own.wilds, *own.pile[:1], match.random.choice(DECK)}
            tried += [Pass(seat), Slap(seat), Resign(seat)]
            tried += [kind(seat, card) for kind in (Pick, Wild) for card in cards]
        assert set(moves) <= set(tried)
        for move in tried:
            if move in moves:
                assert apply(state, move)[0] != state
            else:
                with pytest.raises(game.IllegalMove):
                    game.play(state, move)
        assert state == untouched


@any_match(60, kinds=("wild", "hand"))
def test_the_order_of_picks_and_passes_does_not_change_the_result(match):
    for state in match.some_states(10):
        moves = [
            match.random.choice([m for m in legal_moves(state, seat) if isinstance(m, Pick | Pass)])
            for seat in deciding(state)
        ]
        one, other = state.copy(), state.copy()
        for first, second in zip(moves, match.random.sample(moves, len(moves)), strict=True):
            game.play(one, first)
            game.play(other, second)
        # Who passed first is remembered, but decides nothing. The text shows the order of dicts.
        assert set(one.passed) == set(other.passed)
        assert repr(replace(one, passed=())) == repr(replace(other, passed=()))


@any_match(50)
def test_a_snapshot_restores_at_any_point_and_apply_leaves_its_input_unchanged(match):
    saved = SNAPSHOT.dump_json(match.deal())
    for state, move, after, finished in match.steps():
        restored = SNAPSHOT.validate_json(saved)
        assert restored == state
        assert game.play(restored, move) == finished
        saved = SNAPSHOT.dump_json(after)
        assert SNAPSHOT.dump_json(restored) == saved


@any_match(80)
def test_a_replay_agrees(match):
    steps = list(match.steps())
    lines = [notation.write(move, after, finished) for _, move, after, finished in steps]
    assert [notation.read(line) for line in lines] == [move for _, move, _, _ in steps]
    end = steps[-1][2]
    places, counts = zip(*((seat.place, seat.count()) for seat in end.seats), strict=True)
    verified = verify(write_record(match.rules, match.seats, match.seed, lines, places, counts))
    assert (verified.places, verified.counts, verified.rounds) == (places, counts, end.rounds)


def with_hidden_cards_changed(state, viewer, random):
    """The same table, with other cards wherever this viewer cannot look."""
    other = state.copy()

    def changed(cards):
        return random.choices(DECK, k=len(cards))

    other.aside = tuple(changed(other.aside))
    other.chance = Chance(other.chance.seed, random.randrange(10_000))
    known = viewer if state.rules.hand else None  # A war takes those from their own hand.
    other.layers = tuple(
        layer._replace(
            down={s: down if s == known else tuple(changed(down)) for s, down in layer.down.items()}
        )
        for layer in other.layers
    )
    for number, seat in enumerate(other.seats):
        seat.pile, seat.won, seat.laid = map(changed, (seat.pile, seat.won, seat.laid))
        if number != viewer:
            seat.hand, seat.wilds = changed(seat.hand), changed(seat.wilds)
            seat.pick = seat.pick and random.choice(seat.hand)
    return other


@any_match(100)
def test_changing_the_cards_hidden_from_a_viewer_changes_nothing_they_see(match):
    for state in match.some_states(8):
        for viewer in (None, match.random.randrange(match.seats)):
            other = with_hidden_cards_changed(state, viewer, match.random)
            assert view(other, viewer) == view(state, viewer)
        if state.phase in (Phase.WILD, Phase.PICK):
            other = with_hidden_cards_changed(state, deciding(state)[0], match.random)
            assert autoplay.next_move(other) == autoplay.next_move(state)
