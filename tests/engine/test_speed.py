from bot.engine.speed import cards_match
from tests.engine.table import cards, deal


def speed(*piles, **rules):
    return deal(*piles, speed=True, **rules)


def test_unmatched_cards_heap_up_and_the_first_slap_on_a_match_takes_them():
    table = speed("AS 7S 2S", "3H 7H 4H").flip()
    assert (table.public.pot, cards_match(table.state)) == (2, False)
    assert cards_match(table.flip().state)
    assert table.play("slap 2").piles == ["2S", "4H AS 7S 3H 7H"]
    assert not table.allows("slap 1")


def test_any_two_equal_cards_in_one_flip_match_and_anyone_may_slap_them():
    assert speed("7S 2S", "KH 2H", "7D 3D").play("flip", "slap 2").counts == [1, 4, 1]


def test_equal_cards_in_different_flips_do_not_match():
    assert not cards_match(speed("7S 2S 3S", "KH 7H 4H").flip(2).state)


def test_nothing_can_be_slapped_before_the_first_flip():
    assert not speed("7S", "7H").allows("slap 1")


def test_a_false_slap_gives_one_card_to_the_next_player_once_a_flip():
    table = speed("2S 3S 4S", "5H 6H 7H", "8D 9D 10D").play("flip", "slap 3")
    assert table.piles == ["3S 4S 9D", "6H 7H", "10D"]
    assert not table.allows("slap 3")
    assert table.flip().allows("slap 3")


def test_a_false_slap_with_an_empty_pile_costs_nothing():
    assert speed("2S", "5H 6H").play("flip", "slap 1").counts == [0, 1]


def test_an_unslapped_match_stays_in_the_heap():
    table = speed("7S 2S 3S", "7H 4H 5H").flip(2)
    assert (table.public.pot, cards_match(table.state)) == (4, False)


def test_when_fewer_than_two_can_flip_each_takes_back_and_shuffles_their_own_cards():
    next_cards = set()
    for seed in range(20):
        table = speed("2S 3S", "4H 5H 6H", seed=str(seed)).flip(3)
        assert (table.counts, table.public.pot) == ([1, 2], 2)
        next_cards |= table.holds(1)
    assert next_cards == cards("2S 3S")


def test_a_player_whose_cards_are_all_in_the_heap_may_still_slap():
    assert speed("2S", "3H 7H 4H", "5D 7D 6D").play("flip", "flip", "slap 1").counts == [5, 1, 1]


def test_a_player_with_no_cards_in_pile_or_heap_is_out():
    assert speed("7S", "7H 2H").play("flip", "slap 2").places == [2, 1]


def test_the_limit_counts_flips_and_the_last_one_can_still_be_slapped():
    table = speed("2S 7S 3S", "4H 7H 5H", rounds=2).flip(2).play("slap 1", "flip")
    assert (table.ending, table.counts, table.places) == ("round-limit", [5, 1], [1, 2])


def test_at_the_limit_the_heap_is_taken_back_and_level_leaders_draw():
    table = speed("2S 3S", "4H 5H", rounds=1).flip(2)
    assert (table.counts, table.places) == ([2, 2], [1, 1])


def test_time_up_stops_the_game_at_once():
    table = speed("2S 3S 6S", "4H 5H", minutes=1).play("flip", "timeup")
    assert (table.ending, table.counts) == ("time-limit", [3, 2])


def test_the_heaped_cards_of_a_player_who_resigns_can_be_won_but_are_not_taken_back():
    piles = "2S 3S", "4H 7H", "5D 7D"
    assert speed(*piles).play("flip", "resign 1", "flip", "slap 2").counts == [0, 5, 0]
    assert speed(*piles, rounds=1).play("flip", "resign 1", "flip").counts == [0, 2, 2]
