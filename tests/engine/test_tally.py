from itertools import pairwise

from bot.engine import game, notation
from bot.engine.moves import FLIP
from bot.engine.tally import Point, Tally
from tests.engine.table import deal


def tell(table, *lines):
    story = Tally.begin(table.state)
    for line in lines:
        if finished := game.play(table.state, notation.read(line)):
            story.add(finished)
    return story


def test_aces_dealt_include_those_in_a_hand_and_among_the_wilds():
    assert tell(deal("AS 2S", "3H", wilds=("AH", "AD"))).aces_dealt == [2, 1]
    assert tell(deal("AS 2S 3S AH", "3H", hand=True)).aces_dealt == [2, 0]


def test_a_comeback_through_a_double_war_is_one_war_won():
    story = tell(deal("2S 7S 3S 9S 4S KS 5S", "AH 7H 3H 9H 4H QH 5H"), *["flip"] * 4)
    assert (story.wars, story.wars_won) == (1, [1, 0])
    assert (story.biggest_pot, story.furthest_behind) == ([10, 2], [2, 8])
    assert story.chart == [Point(0, (7, 7), 0), Point(1, (6, 8), 0), Point(2, (11, 3), 1)]


def test_a_shared_pot_is_nobodys_win():
    story = tell(deal("7S", "7H", "2D 3D"), "flip")
    assert (story.wars, story.wars_won, story.biggest_pot) == (1, [0, 0, 0], [0, 0, 0])


def test_a_wild_counts_as_played_even_when_it_is_beaten():
    table = deal("9S 2S", "QH 2H", wilds=("KS", "AH"))
    assert tell(table, "flip", "wild 1 KS", "wild 2 AH").wilds_played == [1, 1]


def test_the_chart_of_a_long_game_stays_small_and_evenly_spaced_up_to_the_newest_round():
    state = deal("AS 2S", "2H AH").state
    story = Tally.begin(state)
    for number in range(1, 1_000):
        story.add(game.play(state, FLIP))
        rounds = [point.round for point in story.chart]
        assert (rounds[0], rounds[-1]) == (0, number)
        assert min(number, 32) < len(rounds) <= 65
        assert len({later - earlier for earlier, later in pairwise(rounds[:-1])}) <= 1


def test_a_copy_is_not_changed_by_later_rounds():
    table = deal("7S 2S 3S 4S", "7H 2H 5H 6H", wilds=("KS", ""))
    story = tell(table)
    copy, untouched = story.copy(), tell(table)
    story.add(table.play("flip", "pass 1", "flip", "wild 1 KS").last)
    assert copy == untouched != story
