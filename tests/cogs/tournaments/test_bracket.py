import pytest

from cogs.tournaments.bracket import Bracket, How


@pytest.mark.parametrize("count", range(3, 65))
def test_byes_go_to_the_top_seeds_and_the_best_meet_last(count):
    bracket = Bracket.drawn(range(1, count + 1))
    assert bracket.is_sound()
    byes = sorted(pairing.winner for pairing in bracket.pairings if pairing.how is How.BYE)
    assert byes == list(range(1, len(bracket.pairings) + 2 - count))
    played = 0
    for round in bracket.rounds:
        for number in round:
            if bracket.pairings[number].ready:
                better, other = bracket.seats(number)
                assert better + other == bracket.players_left(number) + 1
                bracket.decide(number, better, How.PLAYED)
                played += 1
    assert (bracket.last_one_in, played) == (1, count - 1)
