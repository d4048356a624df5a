from random import Random

import pytest

from bot.engine import rounds, shortcut
from bot.engine.modes import Mode
from bot.engine.state import Phase
from tests.support.random_games import positions


@pytest.mark.parametrize("mode", [mode for mode in Mode if mode not in (Mode.HAND, Mode.SPEED)])
def test_the_shortcut_leaves_what_the_long_way_leaves_or_touches_nothing(mode):
    taken = 0
    for state, _ in positions(mode, Random(mode.value), 60):
        if state.phase is Phase.FLIP:
            short, long = state.copy(), state.copy()
            if shortcut.plays_the_round(short):
                rounds.flip(long)
                taken += 1
            assert repr(short) == repr(long)
    assert taken > 30 or mode is Mode.SWAP
