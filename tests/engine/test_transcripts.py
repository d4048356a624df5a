"""One frozen game for each mode.

If one changes, old records no longer verify. Where that is meant, raise RULES_VERSION and
rewrite the files with `python -m tests.engine.test_transcripts`.
"""

from pathlib import Path

import pytest

from bot.analysis.record import write_record
from bot.analysis.replay import verify
from bot.engine import game
from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode, make_rules
from bot.engine.rules import OutOfCards, Pickup, Ties
from tests.engine.table import play_out

FOLDER = Path(__file__).parent / "transcripts"
GAMES = {
    Mode.WILD: (HouseRules(), 2),
    Mode.CLASSIC: (HouseRules(rounds=60), 2),
    Mode.SHORT: (HouseRules(ties=Ties.ALL), 5),
    Mode.LOW: (HouseRules(ties=Ties.TRUMP, pickup=Pickup.WON_PILE), 3),
    Mode.HIGH_STAKES: (HouseRules(ties=Ties.PLAYED, out_of_cards=OutOfCards.LOSE), 8),
    Mode.SWAP: (HouseRules(), 3),
    Mode.HAND: (HouseRules(), 2),
    Mode.SPEED: (HouseRules(), 2),
}


def transcript(mode):
    house, seats = GAMES[mode]
    rules, seed = make_rules(mode, house, seats), f"frozen {mode}"
    state = game.deal(rules, seats, seed)
    lines = play_out(state)
    places, counts = zip(*((seat.place, seat.count()) for seat in state.seats), strict=True)
    return write_record(rules, seats, seed, lines, places, counts)


@pytest.mark.parametrize("mode", Mode)
def test_the_game_is_played_as_it_always_was(mode):
    frozen = (FOLDER / f"{mode}.json").read_bytes()
    assert verify(frozen).seed == f"frozen {mode}"
    assert transcript(mode).splitlines() == frozen.splitlines()


if __name__ == "__main__":
    for mode in Mode:
        (FOLDER / f"{mode}.json").write_bytes(transcript(mode))
