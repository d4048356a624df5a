import pytest

from bot.analysis.simulation import Setup, play_game
from bot.engine import autoplay, computer, notation
from bot.engine.computer import Level
from bot.engine.modes import MODES, Mode
from tests.engine.table import deal


def chooses(table, line):
    return autoplay.next_move(table.state) == notation.read(line)


@pytest.mark.parametrize("mode", [Mode.WILD, Mode.HAND])
def test_it_wins_58_percent_of_decided_games_against_random_legal_play(mode):
    wins = losses = 0
    for seat in (0, 1):
        setup = Setup(MODES[mode], 2, f"seat {seat}", random_seats=frozenset({1 - seat}))
        winners = [play_game(setup, number)[0].winner for number in range(2_500)]
        wins, losses = wins + winners.count(seat), losses + winners.count(1 - seat)
    assert wins / (wins + losses) >= 0.58


def test_it_picks_the_best_card_by_the_ranking_in_force():
    assert chooses(deal("5S KS 2S", "3H", hand=True), "pick 1 KS")
    assert chooses(deal("5S KS 2S", "3H", hand=True, ranking="low-wins"), "pick 1 2S")


def test_it_spends_its_lowest_winning_wild_on_a_ten_or_better():
    assert chooses(deal("2S 3S", "JH 3H", wilds=("JS QS KS", "")).flip(), "wild 1 QS")
    assert chooses(deal("2S 3S", "9H 3H", wilds=("JS QS KS", "")).flip(), "pass 1")


def test_it_keeps_an_ace_wild_to_capture_an_ace():
    assert chooses(deal("2S 3S", "KH 3H", wilds=("AS", "")).flip(), "pass 1")
    assert chooses(deal("2S 3S", "AH 3H", wilds=("AS", "")).flip(), "wild 1 AS")


def test_it_spends_any_wild_on_a_war_or_in_the_last_five_rounds():
    war = deal("7S 2S 3S 4S", "7H 2H 4H 5H", wilds=("AS", "")).play("flip", "pass 1", "flip")
    assert chooses(war, "wild 1 AS")
    assert chooses(deal("2S 3S", "4H 3H", wilds=("AS", ""), rounds=5).flip(), "wild 1 AS")
    assert chooses(deal("2S 3S", "4H 3H", wilds=("AS", ""), rounds=6).flip(), "pass 1")


def test_of_several_computers_the_one_showing_the_lowest_card_decides_first():
    assert chooses(deal("5S 3S", "2H 3H", "10D 3D", wilds=("KS", "QH", "")).flip(), "wild 2 QH")


def test_it_slaps_at_a_human_pace_and_sometimes_misses():
    times = [computer.reaction_ms("seed", flip, 0) for flip in range(400)]
    assert 25 < times.count(None) < 75
    assert all(1_000 <= time < 2_100 for time in times if time is not None)


def test_it_slaps_only_a_match_and_the_quickest_seat_gets_there_first():
    table = deal("2S 7S 3S", "4H 7H 5H", speed=True).flip()
    assert chooses(table, "flip")
    times = autoplay.reactions(table.flip().state, dict.fromkeys((0, 1), Level.NORMAL))
    assert len(times) == 2
    assert chooses(table, "slap 1" if times[0] < times[1] else "slap 2")
