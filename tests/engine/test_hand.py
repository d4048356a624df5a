from tests.engine.table import deal, written


def test_each_player_holds_three_picks_one_and_draws_back_up_to_three():
    table = deal("2S 9S 4S 5S 6S", "3H QH 4H 5H 6H", hand=True)
    assert table.hand(1) == "2S 4S 9S"
    table.play("pick 1 9S", "pick 2 3H")
    assert (table.takers, table.hand(1), table.hand(2)) == ([1], "2S 4S 5S", "4H 5H QH")


def test_only_a_card_in_the_hand_can_be_picked_and_only_once():
    table = deal("2S 9S 4S AS", "3H QH 4H", hand=True)
    assert not table.allows("pick 1 AS")
    assert not table.allows("flip")
    assert not table.play("pick 1 9S").allows("pick 1 2S")


def test_picks_are_secret_until_they_are_shown_together():
    high, low = (deal("2S 9S", "3H QH", hand=True).play(f"pick 1 {card}") for card in ("9S", "2S"))
    assert high.seen_by(2) == low.seen_by(2)
    assert high.awaited == [2]
    assert written(high.play("pick 2 QH").last.layers[0].up.values()) == "9S QH"


def test_in_a_war_the_face_down_card_comes_at_random_from_the_refilled_hand():
    laid = set()
    for seed in range(30):
        table = deal("7S 2S 3S 4S 5S 6S", "7H AH", hand=True, seed=str(seed))
        table.play("pick 1 7S", "pick 2 7H")
        assert len(table.hand(1).split()) == 3
        table.play("pick 1 5S", "pick 2 AH")
        laid.add(written(table.last.layers[1].down[0]))
    assert laid == {"2S", "3S", "4S"}


def test_the_last_card_of_a_hand_is_never_laid_face_down():
    table = deal("7S 2S 3S", "7H AH", hand=True, face_down="3").play("pick 1 7S", "pick 2 7H")
    assert table.public.layers[1].down == {0: 1, 1: 0}
    assert (table.awaited, table.hand(2)) == ([1, 2], "AH")
