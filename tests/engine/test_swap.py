from tests.engine.table import cards, deal


def test_with_swapping_winnings_always_go_to_a_won_pile():
    table = deal("9S 2S", "QH 3H", swap=True, pickup="winner-first").flip()
    assert (table.piles, table.counts, table.last.swapped) == (["2S", "3H"], [1, 3], False)


def test_getting_through_a_pile_swaps_all_cards_after_the_pot_is_awarded():
    table = deal("KS", "2H 3H 4H", swap=True).flip()
    assert (table.holds(1), table.holds(2)) == (cards("3H 4H"), cards("KS 2H"))
    assert table.last.swapped


def test_a_pile_that_ends_mid_war_swaps_only_when_the_war_is_over():
    table = deal("KS 7S 5S", "2H 7H 3H 4H AH 6H", swap=True).flip(2)
    assert (table.at_war, table.counts) == ([1, 2], [2, 3])
    assert table.flip().last.swapped


def test_piles_that_end_together_swap_only_once():
    table = deal("KS 2S", "3H 4H", swap=True).flip(2)
    assert (table.holds(1), table.holds(2)) == (cards("2S 4H"), cards("KS 3H"))


def test_whoever_receives_an_empty_pile_shuffles_its_won_pile_in_and_does_not_swap_again():
    table = deal("KS", "2H 3H 4H", swap=True).flip()
    assert cards(table.piles[1]) == cards("KS 2H")
    assert not table.flip().last.swapped


def test_a_player_who_loses_their_last_card_is_out_before_any_swap():
    table = deal("2S", "KH 3H", swap=True).flip()
    assert (table.places, table.last.swapped) == ([2, 1], False)


def test_a_draw_is_not_followed_by_a_swap():
    table = deal("7S", "7H", swap=True).flip()
    assert (table.places, table.last.swapped) == ([1, 1], False)


def test_three_or_more_pass_to_the_left_skipping_those_who_are_out():
    table = deal("KS", "2H", "3D 4D", "5C 6C", swap=True).flip()
    assert [table.holds(seat) for seat in (1, 2, 3, 4)] == [
        cards("6C"),
        set(),
        cards("KS 2H 3D 5C"),
        cards("4D"),
    ]


def test_unplayed_wilds_stay_with_their_owners():
    table = deal("KS", "2H 3H", wilds=("JS", "QH"), swap=True).play("flip", "pass 2")
    assert (table.last.swapped, table.hand(1), table.hand(2)) == (True, "JS", "QH")


def test_wilds_that_have_become_a_pile_are_swapped_like_any_pile():
    table = deal("2S", "KH 3H", wilds=("JS", ""), swap=True).play("flip", "pass 1")
    assert (table.holds(1), table.holds(2)) == (cards("3H 2S KH"), cards("JS"))


def test_hands_stay_with_their_owners():
    table = deal("KS 3S 4S 5S", "2H 3H 4H 5H 6H", hand=True, swap=True)
    table.play("pick 1 KS", "pick 2 2H")
    assert (table.hand(1), table.hand(2)) == ("3S 4S 5S", "3H 4H 5H")
    assert (table.holds(1), table.holds(2)) == (cards("6H"), cards("KS 2H"))


def test_a_short_hand_is_refilled_from_the_pile_that_it_receives():
    table = deal("2S 3S 4S", "KH 3H 4H 5H", hand=True, swap=True).play("pick 1 2S", "pick 2 KH")
    assert table.hand(1) in ("2S 3S 4S", "3S 4S KH")


def test_drawing_the_first_hand_does_not_count_as_getting_through_a_pile():
    table = deal("2S 3S 4S", "KH 3H 4H 5H 6H", hand=True, swap=True)
    assert not table.play("pick 1 2S", "pick 2 KH").last.swapped
