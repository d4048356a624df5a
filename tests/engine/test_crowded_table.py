"""Three or more players: the four tie rules, places, and resigning."""

import pytest

from tests.engine.table import deal

# An ace leads, and two fives tie below it.
LOWER_TIE = "AS 2S 3S 4S", "5H 2H KH 4H", "5D 2D 9D 4D"
# Two nines tie for best, and two fives below them.
TWO_TIES = "9S 2S 3S 4S", "9H 2H 6H 4H", "5D 2D AD 4D", "5C 2C KC 4C"


def test_under_top_a_lower_tie_is_ignored():
    table = deal(*LOWER_TIE).flip()
    assert (table.takers, table.last.wars) == ([1], 0)


def test_under_top_only_those_tied_for_best_fight():
    table = deal(*TWO_TIES).flip()
    assert table.at_war == [1, 2]
    assert table.flip().counts == [1, 9, 3, 3]


def test_in_a_repeat_war_only_those_still_tied_go_on():
    table = deal("7S 2S KS 3S 4S", "7H 2H KH 3H 5H", "7D 2D 6D 3D AD").flip(2)
    assert table.at_war == [1, 2]
    assert table.flip().counts == [0, 13, 2]


def test_under_played_a_lower_tie_is_fought_but_the_best_opening_card_takes_everything():
    table = deal(*LOWER_TIE, ties="played").flip()
    assert table.at_war == [2, 3]
    assert table.flip().counts == [10, 1, 1]


def test_under_played_the_best_tie_fights_for_the_pot_beside_the_lower_one():
    table = deal(*TWO_TIES, ties="played").flip()
    assert table.at_war == [1, 2, 3, 4]
    assert table.flip().counts == [1, 13, 1, 1]


def test_under_played_a_side_war_repeats_until_it_is_settled():
    table = deal("2S 3S", "AH 4H", "5D 2D 9D 3D 4D", "5C 2C 9C 3C 6C", ties="played").flip(2)
    assert table.at_war == [3, 4]
    assert (table.flip().takers, table.last.pot) == ([2], 12)


def test_under_played_a_shared_pot_ends_the_round_before_any_side_war():
    table = deal("9S", "9H", "5D 2D 3D", "5C 2C 4C", ties="played").flip()
    assert (table.takers, table.counts) == ([1, 2], [2, 2, 2, 2])


def test_under_lose_a_player_short_of_a_side_war_is_out_and_the_other_lays_nothing():
    table = deal("AS 2S", "5H", "5D 2D 3D", ties="played", out_of_cards="lose").flip()
    assert table.counts == [4, 0, 2]


def test_a_side_war_cannot_win_the_pot_so_it_has_no_wild_window():
    table = deal(*LOWER_TIE, ties="played", wilds=("", "AH", "AD"))
    table.play("flip", "pass 2", "pass 3", "flip")
    assert table.takers == [1]


def test_under_trump_a_lower_tie_is_fought_and_its_winner_takes_everything():
    assert deal(*LOWER_TIE, ties="trump").flip(2).counts == [3, 8, 1]


def test_under_trump_the_best_tied_group_fights():
    assert deal(*TWO_TIES, ties="trump").flip().at_war == [1, 2]


def test_under_trump_only_the_opening_cards_trump():
    table = deal("7S 2S KS 3S", "7H 2H 4H 3H", "7D 2D 4D 3D", ties="trump").flip(2)
    assert table.takers == [1]


def test_under_trump_a_wild_must_still_beat_the_best_card_showing():
    table = deal("KS 2S", "5H 2H", "5D 2D", ties="trump", wilds=("", "QH", "")).flip()
    assert (table.awaited, table.allows("wild 2 QH")) == ([2], False)


def test_under_all_any_tie_sends_everyone_to_war_and_the_opening_cards_stop_mattering():
    table = deal(*LOWER_TIE, ties="all").flip()
    assert table.at_war == [1, 2, 3]
    assert table.flip().counts == [1, 10, 1]


def test_under_all_everyone_goes_on_until_one_card_is_best():
    table = deal("7S 2S KS 3S 4S", "7H 2H KH 3H 4H", "5D 2D 6D 3D AD", ties="all").flip(2)
    assert table.at_war == [1, 2, 3]
    assert table.flip().takers == [3]


def test_under_all_the_opening_card_of_a_player_with_no_more_stands():
    table = deal("AS", "5H 2H 3H", "5D 2D 4D", ties="all").flip()
    assert table.at_war == [1, 2, 3]
    assert table.flip().counts == [7, 0, 0]


def test_under_all_those_tied_for_best_share_the_pot_if_they_have_no_cards_left():
    table = deal("7S", "7H", "2D 3D 4D", ties="all").flip()
    assert (table.takers, table.counts[2]) == ([1, 2], 2)


@pytest.mark.parametrize("ties", ["top", "played", "trump", "all"])
def test_with_no_tie_the_best_card_wins_under_every_tie_rule(ties):
    assert deal("5S 2S", "KH 2H", "9D 2D", ties=ties).flip().takers == [2]


def test_under_lose_the_war_goes_on_without_the_one_who_is_short():
    table = deal("7S AS", "7H 2H KH", "7D 2D 9D 3D", out_of_cards="lose").flip()
    assert table.at_war == [2, 3]
    assert table.flip().counts == [0, 8, 1]


def test_a_player_is_put_out_only_after_the_pot_is_awarded():
    table = deal("2S", "7H 2H KH", "7D 2D 9D 3D").flip()
    assert table.places == [None, None, None]
    assert table.flip().places == [3, None, None]


def test_players_are_placed_in_the_order_they_went_out():
    assert deal("2S 3S", "AH KH", "4D").flip(2).places == [2, 1, 3]


def test_players_who_go_out_together_share_a_place():
    assert deal("2S", "AH", "4D").flip().places == [2, 1, 2]


def test_resigning_loses_whatever_the_count():
    table = deal("AS KS QS", "2H").play("resign 1")
    assert (table.ending, table.places) == ("resignation", [2, 1])


def test_the_cards_of_a_player_who_resigns_leave_play():
    table = deal("AS KS", "2H 3H", "4D 5D").play("resign 1", "flip")
    assert (table.counts, table.places) == ([0, 1, 3], [3, None, None])
    assert not table.allows("resign 1")


def test_cards_that_a_resigning_player_already_laid_stay_in_the_pot():
    table = deal("7S 2S AS", "7H 2H 3H", "4D 5D").play("flip", "resign 1")
    assert (table.takers, table.piles[1]) == ([2], "3H 7S 2S 7H 2H 4D")


def test_a_war_goes_on_without_a_player_who_resigns():
    table = deal("7S 2S AS", "7H 2H 3H", "7D 2D 4D").play("flip", "resign 1")
    assert table.at_war == [2, 3]
    assert table.flip().takers == [3]


def test_a_side_war_is_fought_for_the_pot_once_the_leader_resigns():
    assert deal(*LOWER_TIE, ties="played").play("flip", "resign 1", "flip").takers == [2]


def test_the_wild_of_a_player_who_resigns_no_longer_leads():
    table = deal("2S 3S", "9H 3H", "4D 3D", wilds=("KS", "JH", ""))
    table.play("flip", "wild 1 KS", "resign 1")
    assert (table.takers, table.last.pot) == ([2], 4)


def test_a_player_who_resigns_holds_up_nobodys_pick():
    table = deal("2S 3S", "9H 3H", "4D 3D", hand=True).play("pick 2 9H", "pick 3 4D", "resign 1")
    assert table.takers == [2]


def test_a_pick_made_for_a_war_that_is_called_off_is_not_carried_into_the_next_round():
    table = deal("7S 2S 2H", "7H 3H 3D", "4D 5D", hand=True)
    table.play("pick 1 7S", "pick 2 7H", "pick 3 4D")
    table.play(f"pick 2 {table.hand(2)}", "resign 1")
    assert (table.takers, table.awaited) == ([2], [2, 3])
