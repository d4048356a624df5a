from collections import Counter

import pytest

from bot.engine import game
from bot.engine.cards import DECK, label, parse_card, parse_cards
from bot.engine.rules import MAX_ROUNDS, Rules
from tests.engine.table import cards, deal, play_out, rules_of, seed_that_rolls, written


def test_all_52_cards_are_dealt_evenly():
    first, second = game.deal(Rules(), 2, "seed").seats
    assert len(first.pile) == len(second.pile) == 26
    assert sorted(first.pile + second.pile) == sorted(set(DECK))


def test_three_players_get_17_each_and_the_odd_card_is_set_aside():
    state = game.deal(Rules(), 3, "seed")
    assert [seat.count() for seat in state.seats] == [17, 17, 17]
    assert len(state.aside) == 1


def test_a_half_deck_is_13_cards_each_from_the_whole_shuffled_deck():
    deals = [game.deal(Rules(half_deck=True), 2, str(seed)) for seed in range(20)]
    assert all([seat.count() for seat in state.seats] == [13, 13] for state in deals)
    assert {card for state in deals for seat in state.seats for card in seat.pile} == set(DECK)


def test_two_decks_hold_every_card_twice():
    state = game.deal(Rules(decks=2), 4, "seed")
    assert Counter(card for seat in state.seats for card in seat.pile) == Counter(DECK * 2)


def test_nobody_sees_a_pile_not_even_its_owner():
    assert deal("9S 2C", "QH 3D").seen_by(1) == deal("AS AC", "4H 5D").seen_by(1)


def test_the_best_card_takes_the_pot_to_the_bottom_of_its_pile():
    assert deal("9S 2C", "QH 3D").flip().piles == ["2C", "3D 9S QH"]


def test_equal_ranks_start_a_war_whatever_their_suits():
    assert deal("7S 2C 3C", "7D 4C 5C").flip().at_war == [1, 2]


def test_the_best_face_up_card_of_a_war_takes_the_whole_pot():
    table = deal("7S AS 3C 2S", "7H 2H 4C 2D").flip(2)
    assert table.piles == ["2S", "2D 7S AS 3C 7H 2H 4C"]


def test_another_tie_is_another_war_in_the_same_round():
    table = deal("7S 2S 9S 3S KS 4S", "7H 2H 9H 3H QH 4H").flip(3)
    assert (table.last.number, table.last.wars, table.last.pot, table.takers) == (1, 2, 10, [1])


def test_face_down_cards_stay_secret_until_the_pot_is_picked_up():
    table = deal("7S AS 3C 2S", "7H 2H 4C 2D").flip()
    assert table.public.layers[1].down == {0: 1, 1: 1}
    assert table.seen_by(1) == deal("7S 5S 3C 2S", "7H 6H 4C 2D").flip().seen_by(1)
    assert written(table.flip().last.layers[1].down[0]) == "AS"


def test_the_last_player_with_cards_wins():
    table = deal("9S", "QH").flip()
    assert (table.ending, table.places) == ("last-card", [2, 1])
    with pytest.raises(game.IllegalMove):
        table.flip()


def test_the_seed_is_shown_only_once_the_game_is_over():
    table = deal("9S", "QH", seed="secret")
    assert "secret" not in repr(table.seen_by(1))
    assert table.flip().public.seed == "secret"


def test_a_game_laid_out_with_empty_piles_is_over_at_once():
    assert deal("", "2S").places == [2, 1]
    assert deal("", "").places == [1, 1]
    assert deal("", "").ending


def test_three_cards_go_face_down_when_the_house_says_so():
    table = deal("7S AS AH AD 2S 3S", "7H 2H 2D 2C 4H 5H", face_down="3").flip(2)
    assert table.counts == [1, 11]


@pytest.mark.parametrize(("roll", "face_down"), [(1, 0), (6, 5)])
def test_the_roll_is_the_number_of_cards_laid_the_last_one_face_up(roll, face_down):
    piles = "7S 2S 3S 4S 5S 6S 8S 9S", "7H 3H 4H 5H 6H 8H 9H 10H"
    table = deal(*piles, face_down="die", seed=seed_that_rolls(roll)).flip()
    war = table.public.layers[1]
    assert (war.roll, war.down) == (roll, {0: face_down, 1: face_down})
    assert table.flip().last.pot == 2 + 2 * roll


def test_a_repeat_war_rolls_again():
    piles = "7S 9S 2S 3S KS 4S", "7H 9H 2H 3H QH 4H"
    table = deal(*piles, face_down="die", seed=seed_that_rolls(1, 3)).flip(3)
    assert [layer.roll for layer in table.last.layers] == [None, 1, 3]
    assert table.counts == [11, 1]


@pytest.mark.parametrize(
    ("ranking", "better", "worse"),
    [
        ("ace-high", "AS", "KH"),
        ("ace-high", "3S", "2H"),
        ("ace-low", "KS", "QH"),
        ("ace-low", "2S", "AH"),
        ("low-wins", "AS", "2H"),
        ("low-wins", "2S", "3H"),
        ("low-wins", "QS", "KH"),
    ],
)
def test_the_ranking_says_which_card_is_best(ranking, better, worse):
    assert deal(better, worse, ranking=ranking).flip().takers == [1]
    assert deal(worse, better, ranking=ranking).flip().takers == [2]


def test_kings_tie_when_the_lowest_card_wins():
    assert deal("KS 2S", "KH 3H", ranking="low-wins").flip().at_war == [1, 2]


@pytest.mark.parametrize(
    ("pickup", "pile"),
    [
        ("winner-first", "7H 3H KH 4D 7S 2S 5S"),
        ("loser-first", "4D 7S 2S 5S 7H 3H KH"),
        ("seat-order", "7S 2S 5S 7H 3H KH 4D"),
    ],
)
def test_an_ordered_pickup_keeps_each_players_cards_in_the_order_played(pickup, pile):
    assert deal("7S 2S 5S", "7H 3H KH", "4D", pickup=pickup).flip(2).piles[1] == pile


def test_a_shuffled_pot_goes_under_the_pile_in_either_order():
    tables = [deal("9S 2C", "QH 3D", pickup="shuffled", seed=str(seed)) for seed in range(20)]
    assert {table.flip().piles[1] for table in tables} == {"3D 9S QH", "3D QH 9S"}


def test_a_won_pile_is_kept_apart_until_the_pile_runs_out():
    table = deal("9S 2C 4C", "QH 3D", pickup="won-pile").flip()
    assert (table.piles[1], table.counts) == ("3D", [2, 3])
    assert cards(table.flip().piles[1]) == cards("9S QH 2C 3D")


def test_a_won_pile_is_shuffled_in_mid_war_too():
    face_down = set()
    for seed in range(20):
        table = deal("9S 7S 2S 3S 4S", "QH 7H", pickup="won-pile", seed=str(seed)).flip(3)
        assert table.takers == [2]
        face_down.add(written(table.last.layers[1].down[1]))
    assert face_down == {"9S", "QH"}


def test_a_short_player_turns_their_last_card_face_up():
    table = deal("7S 2S KS", "7H 2H 3H 4H 5H 6H", face_down="3").flip(2)
    assert (table.takers, table.counts) == ([1], [8, 1])


def test_a_last_card_stands_through_a_repeat_war_while_the_other_lays_in_full():
    table = deal("7S 2S QS 3S 9S 4S", "7H QH").flip(3)
    assert (table.last.wars, table.counts) == (2, [1, 7])


def test_with_no_card_left_the_tied_card_stands():
    assert deal("7S", "7H AH 6H 2H").flip(2).counts == [4, 1]
    assert deal("7S", "7H 2H 8H 3H").flip(2).counts == [0, 5]


def test_tied_players_with_no_cards_left_share_the_pot():
    table = deal("7S", "7H", "2D 3D", "2C 3C").flip()
    assert (table.takers, table.counts, table.ending) == ([1, 2], [2, 2, 1, 1], None)


def test_the_odd_card_of_a_shared_pot_goes_by_lot():
    tables = [deal("7S", "7H", "2D 3D", seed=str(seed)).flip() for seed in range(20)]
    assert {tuple(table.counts) for table in tables} == {(2, 1, 1), (1, 2, 1)}


def test_tied_players_with_no_cards_left_draw_when_nobody_else_has_any():
    table = deal("7S", "7H", "2D").flip()
    assert (table.ending, table.places) == ("deadlock", [1, 1, 3])


def test_under_lose_a_player_short_of_a_full_war_is_out():
    table = deal("7S AS", "7H 2H 3H", out_of_cards="lose").flip()
    assert (table.places, table.counts) == ([2, 1], [0, 5])


def test_under_lose_exactly_enough_cards_is_enough():
    assert deal("7S 2S AS", "7H 2H 3H 4H", out_of_cards="lose").flip(2).takers == [1]


def test_under_lose_if_all_are_short_the_one_with_most_cards_takes_the_pot():
    table = deal("7S AS", "7H 2H 3H", face_down="3", out_of_cards="lose").flip()
    assert (table.takers, table.places) == ([2], [2, 1])


def test_under_lose_two_who_are_equally_short_draw():
    table = deal("7S AS", "7H 2H", out_of_cards="lose").flip()
    assert (table.ending, table.places) == ("deadlock", [1, 1])


def test_under_lose_two_equals_share_the_pot_while_a_third_has_cards():
    table = deal("7S AS", "7H 2H", "2D 3D", "2C 3C", out_of_cards="lose").flip()
    assert (table.counts, table.ending) == ([3, 3, 1, 1], None)


def test_at_the_round_limit_most_cards_wins():
    table = deal("9S 2C", "QH 3D", rounds=1).flip()
    assert (table.ending, table.places) == ("round-limit", [2, 1])
    assert not table.public.overtime


def test_the_last_round_is_finished_wars_and_all():
    table = deal("7S 2S KS 3S", "7H 2H QH 3H", rounds=1).flip()
    assert table.ending is None
    assert table.flip().places == [1, 2]


def test_level_leaders_make_everyone_play_on_until_one_leads():
    table = deal("AS 2S 5S", "2H AH 6H", "3D 3C 4D", rounds=2).flip(2)
    assert (table.counts, table.ending, table.public.overtime) == ([4, 4, 1], None, True)
    assert (table.flip().places, table.public.overtime) == ([2, 1, 3], True)


def test_lower_equal_counts_share_a_place():
    assert deal("AS 2S", "3H 2H", "4D 2D", "5C", rounds=1).flip().places == [1, 2, 2, 4]


def test_won_piles_hands_and_wilds_all_count_at_the_limit():
    assert deal("AS 2S", "3H 2H 4H", rounds=1, pickup="won-pile").flip().places == [1, 2]
    table = deal("AS 2S", "3H 2H", wilds=("", "JS QS KS"), rounds=1).play("flip", "pass 2")
    assert table.places == [2, 1]
    table = deal("AS 2S", "3H 2H 4H", hand=True, rounds=1).play("pick 1 AS", "pick 2 2H")
    assert (table.counts, table.places) == ([3, 2], [1, 2])


def test_time_up_between_rounds_ends_the_game():
    table = deal("9S 2C", "QH 3D", minutes=1).play("flip", "timeup")
    assert (table.ending, table.places) == ("time-limit", [2, 1])


def test_time_up_in_a_war_lets_the_round_finish():
    table = deal("7S 2S KS 3S", "7H 2H QH 3H", minutes=1).play("flip", "timeup")
    assert table.ending is None
    assert (table.flip().ending, table.places) == ("time-limit", [1, 2])


def test_level_leaders_play_on_when_time_is_up():
    table = deal("9S 2C", "QH 3D", minutes=1).play("timeup")
    assert table.ending is None
    assert not table.allows("timeup")
    assert table.flip().places == [2, 1]


def test_time_cannot_run_out_without_a_time_limit():
    assert not deal("9S 2C", "QH 3D").allows("timeup")


def test_every_match_stops_at_10000_rounds_and_level_there_is_a_draw():
    table = deal("AS 2S", "2H AH")
    play_out(table.state)
    assert (table.ending, table.public.round, table.places) == ("max-rounds", MAX_ROUNDS, [1, 1])


def test_cards_are_read_in_any_case_and_with_signs():
    assert [label(card) for card in parse_cards("as, 10H k♦")] == ["A♠", "10♥", "K♦"]
    with pytest.raises(ValueError, match="'1S' is not a card"):
        parse_card("1S")


def test_a_deal_checks_its_rules():
    with pytest.raises(ValueError, match="WILDS_RANKING"):
        game.deal(rules_of(wilds=3, ranking="ace-low"), 2, "seed")
