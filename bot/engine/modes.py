"""The named sets of rules, and the house rules that players lay over them."""

from dataclasses import dataclass, fields, replace
from enum import StrEnum
from typing import Any

from bot.engine.rules import (
    MIN_SEATS,
    FaceDown,
    OutOfCards,
    Pickup,
    Ranking,
    Rules,
    RulesError,
    Ties,
    check,
)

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


@dataclass(frozen=True, slots=True)
class HouseRules:
    """What players asked for beyond the mode. None leaves the mode's own rule."""

    face_down: FaceDown | None = None
    ranking: Ranking | None = None
    pickup: Pickup | None = None
    out_of_cards: OutOfCards | None = None
    ties: Ties | None = None
    decks: int | None = None
    half_deck: bool | None = None
    swap: bool | None = None
    wilds: int | None = None
    rounds: int | None = None
    minutes: int | None = None

    def chosen(self) -> dict[str, Any]:
        values = ((field.name, getattr(self, field.name)) for field in fields(self))
        return {name: value for name, value in values if value is not None}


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
