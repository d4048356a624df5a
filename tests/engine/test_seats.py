import pytest

from bot.analysis.simulation import Setup, add_up, play_game
from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode, make_rules

# A fair table exceeds these once in a thousand runs, by number of seats.
CHI_SQUARED = {2: 10.8, 3: 13.8, 4: 16.3, 5: 18.5, 8: 24.3}


@pytest.mark.parametrize(
    ("mode", "seats"),
    [("classic", 2), ("high-stakes", 8), ("wild", 3), ("hand", 4), ("swap", 5), ("speed", 3)],
)
def test_no_seat_is_favoured(mode, seats):
    setup = Setup(
        make_rules(Mode(mode), HouseRules(rounds=8, half_deck=True), seats), seats, "fair"
    )
    wins = add_up([play_game(setup, number)[0] for number in range(800)], seats).wins
    even = sum(wins) / seats
    assert sum((won - even) ** 2 / even for won in wins) < CHI_SQUARED[seats]
