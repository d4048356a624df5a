"""The named sets of rules, and laying house rules over them."""

from dataclasses import replace
from enum import StrEnum

from bot.engine.conflicts import RulesError, check
from bot.engine.house_rules import HouseRules
from bot.engine.rules import MIN_SEATS, FaceDown, Ranking, Rules

_CROWDED_TABLE_ROUNDS = 50


class Mode(StrEnum):
    WILD = "wild"
    CLASSIC = "classic"
    SHORT = "short"
    LOW = "low"
    HIGH_STAKES = "high-stakes"
    SWAP = "swap"
    HAND = "hand"
    SPEED = "speed"


MODES = {
    Mode.WILD: Rules(wilds=3, rounds=50),
    Mode.CLASSIC: Rules(),
    Mode.SHORT: Rules(half_deck=True),
    Mode.LOW: Rules(ranking=Ranking.LOW_WINS),
    Mode.HIGH_STAKES: Rules(face_down=FaceDown.DIE),
    Mode.SWAP: Rules(swap=True),
    Mode.HAND: Rules(hand=True, rounds=25),
    Mode.SPEED: Rules(speed=True, rounds=75),
}


def make_rules(mode: Mode, house: HouseRules, seats: int) -> Rules:
    """The rules in force for this many players, or a RulesError."""
    usual = MODES[mode]
    if house.minutes:
        rounds = 0
    elif seats > 2:
        rounds = usual.rounds or _CROWDED_TABLE_ROUNDS
    else:
        rounds = usual.rounds
    rules = replace(usual, **{"rounds": rounds, "decks": 1 if seats < 4 else 2, **house.chosen()})
    check(rules, seats)
    return rules


def with_defaults(mode: Mode, house: HouseRules, defaults: HouseRules) -> HouseRules:
    """Fill in a server's usual house rules, but for those that do not suit this match."""
    spoken_for = set(house.chosen())
    if spoken_for & {"rounds", "minutes"}:
        spoken_for |= {"rounds", "minutes"}
    for name, value in defaults.chosen().items():
        if name in spoken_for or not _open_to_default(mode, name):
            continue
        wider = replace(house, **{name: value})
        try:
            make_rules(mode, wider, MIN_SEATS)
        except RulesError:
            continue
        house = wider
    return house


def _open_to_default(mode: Mode, name: str) -> bool:
    """A server's default neither undoes what makes a mode, nor brings wilds into one."""
    if name == "wilds":
        return MODES[mode].wilds > 0
    return name == "rounds" or getattr(MODES[mode], name) == getattr(Rules(), name)
