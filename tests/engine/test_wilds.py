import pytest

from bot.engine import game
from bot.engine.cards import DECK, JACK, rank
from bot.engine.rules import Rules
from tests.engine.table import cards, deal


@pytest.mark.parametrize(("wilds", "pile"), [(2, 24), (3, 23)])
def test_wilds_are_drawn_from_the_court_cards_and_aces_and_the_rest_go_back(wilds, pile):
    seats = game.deal(Rules(wilds=wilds), 2, "seed").seats
    assert [(len(seat.wilds), len(seat.pile)) for seat in seats] == [(wilds, pile)] * 2
    assert all(rank(card) >= JACK for seat in seats for card in seat.wilds)
    assert sorted(card for seat in seats for card in seat.pile + seat.wilds) == list(DECK)


def test_a_player_sees_their_own_wilds_and_only_how_many_the_others_hold():
    table = deal("9S 2S", "QH 2H", wilds=("KS JS", "AH"))
    assert table.hand(1) == "JS KS"
    assert [seat.wilds for seat in table.public.seats] == [2, 1]
    assert table.seen_by(1) == deal("9S 2S", "QH 2H", wilds=("KS JS", "JH")).seen_by(1)


def test_the_nine_plays_a_king_and_the_queen_answers_with_an_ace_and_wins():
    table = deal("9S 2S", "QH 2H", wilds=("KS", "AH")).flip()
    assert table.awaited == [1]
    assert table.play("wild 1 KS").awaited == [2]
    assert table.play("wild 2 AH").piles == ["2S", "2H 9S KS QH AH"]


def test_a_wild_that_is_not_answered_takes_the_pot():
    table = deal("9S 2S", "QH 2H", wilds=("KS", "AH")).play("flip", "wild 1 KS", "pass 2")
    assert table.takers == [1]


def test_no_wild_can_be_played_before_cards_are_face_up_or_after_the_pot_is_picked_up():
    table = deal("9S 2S", "QH 2H", wilds=("KS", ""))
    assert not table.allows("wild 1 KS")
    assert not table.play("flip", "pass 1").allows("wild 1 KS")


def test_the_sole_leader_cannot_play_a_wild():
    assert not deal("9S 2S", "QH 2H", wilds=("KS", "AH")).flip().allows("wild 2 AH")


def test_one_wild_a_player_a_round():
    table = deal("9S 2S", "10H 2H", wilds=("JS AS", "KH")).play("flip", "wild 1 JS", "wild 2 KH")
    assert table.takers == [2]


def test_a_wild_must_be_strictly_higher_so_it_never_starts_a_war():
    table = deal("9S 2S", "QH 2H", wilds=("JS QS KS", "KH")).flip()
    assert [table.allows(f"wild 1 {card}") for card in ("JS", "QS", "KS")] == [False, False, True]
    assert not table.play("wild 1 KS").allows("wild 2 KH")


def test_an_ace_wild_beats_even_a_natural_ace_and_wins_on_the_spot():
    table = deal("9S 2S", "AH 2H", wilds=("AS", "AD")).play("flip", "wild 1 AS")
    assert (table.takers, table.awaited) == ([1], [])


def test_a_played_wild_is_an_ordinary_card_from_then_on():
    table = deal("9S 2S", "QH 2H", wilds=("KS", "")).play("flip", "wild 1 KS")
    assert (table.holds(1), table.hand(1)) == (cards("2S 9S KS QH"), "")


def test_any_seat_may_play_a_wild_on_an_opening_tie_which_cancels_the_war():
    table = deal("7S 2S", "7H 2H", "3D 2D", wilds=("JS", "JH", "QD")).flip()
    assert table.awaited == [1, 2, 3]
    table.play("wild 3 QD", "pass 1", "pass 2")
    assert (table.takers, table.last.wars) == ([3], 0)


def test_in_a_war_only_those_fighting_may_play_a_wild():
    table = deal("7S 2S 4S 5S", "7H 2H 9H 5H", "3D 2D", wilds=("JS", "", "AD"))
    assert table.play("flip", "pass 1", "pass 3", "flip").awaited == [1]


def test_in_a_war_a_wild_must_beat_only_the_newest_face_up_cards():
    table = deal("KS 2S 4S 5S", "KH AH 9H 5H", "QD 2D", wilds=("JS", "", ""))
    assert table.play("flip", "pass 1", "flip", "wild 1 JS").takers == [1]


def test_a_player_who_passed_may_answer_a_later_wild():
    table = deal("2S 3S", "4H 3H", "9D 3D", wilds=("KS", "JH", ""))
    assert table.play("flip", "pass 1", "wild 2 JH").awaited == [1]


def test_play_waits_for_a_player_even_when_their_wilds_cannot_win():
    hopeless = deal("9S 2S", "KH 2H", wilds=("JS", "")).flip()
    assert hopeless.awaited == [1]
    assert hopeless.seen_by(2) == deal("9S 2S", "KH 2H", wilds=("AS", "")).flip().seen_by(2)


def test_a_player_with_an_empty_pile_is_not_out_for_their_wilds_become_their_pile():
    table = deal("9S", "QH 2H", wilds=("JS KS", "")).play("flip", "pass 1")
    assert (table.ending, table.holds(1), table.hand(1)) == (None, cards("JS KS"), "")


def test_wilds_become_the_pile_mid_war_too():
    table = deal("7S", "7H 2H 3H 4H", wilds=("JS KS", "")).play("flip", "pass 1", "flip")
    assert table.counts == [6, 1]


def test_wilds_are_the_last_reserve_behind_the_won_pile():
    table = deal("9S", "2H 3H 4H", wilds=("JS", ""), pickup="won-pile").flip()
    assert (table.holds(1), table.hand(1)) == (cards("9S 2H"), "JS")


def test_when_time_is_up_everyone_passes_on_wilds():
    table = deal("9S 2S", "QH 2H", wilds=("KS", "AH"), minutes=1).play("flip", "timeup")
    assert (table.ending, table.places) == ("time-limit", [2, 1])


def test_when_time_is_up_a_war_is_finished_without_wilds():
    table = deal("7S 2S 3S", "7H 2H 4H", wilds=("KS", "AH"), minutes=1)
    assert table.play("flip", "timeup", "flip").places == [2, 1]


def test_the_table_knows_when_a_pass_would_end_the_game():
    def last_call(*piles, rounds):
        return deal(*piles, wilds=("KS", "KH"), rounds=rounds).flip().public.last_call

    assert last_call("9S 2S", "QH 2H", rounds=1)
    assert not last_call("9S 2S", "QH 2H", rounds=2)
    assert not last_call("9S 2S 3S 4S", "QH 2H", rounds=1)
    assert not last_call("9S 2S", "9H 2H", rounds=1)
