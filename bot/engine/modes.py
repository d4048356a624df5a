"""The named sets of rules, and laying house rules over them."""

from dataclasses import replace
from enum import StrEnum
from functools import cache

from bot.engine.conflicts import Blame, Conflict, RulesError, check, conflicts
from bot.engine.house_rules import HouseRules
from bot.engine.rules import MAX_SEATS, MIN_SEATS, FaceDown, Ranking, Rules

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
    """The rules in force for this many players, or a RulesError that says what is to blame."""
    rules = _laid_over(mode, house, seats)
    try:
        check(rules, seats)
    except RulesError as error:
        error.blame = _blame(error.conflict, mode, house, seats)
        raise
    return rules


def playable(mode: Mode, house: HouseRules, seats: int) -> bool:
    try:
        check(_laid_over(mode, house, seats), seats)
    except RulesError:
        return False
    return True


def most_seats(mode: Mode, house: HouseRules) -> int:
    """How many a lobby with these rules can hold."""
    tables = range(MIN_SEATS, MAX_SEATS + 1)
    return max((seats for seats in tables if playable(mode, house, seats)), default=MIN_SEATS)


@cache
def own_rules(mode: Mode, seats: int) -> Rules:
    """What the mode has for this many players, with no house rule."""
    return _laid_over(mode, HouseRules(), seats)


def with_defaults(
    mode: Mode, house: HouseRules, defaults: HouseRules, *, usual: bool = False
) -> HouseRules:
    """Fill in a server's saved house rules, but for those that clash with what was asked for.

    They were saved for its `usual` mode. Any other mode takes only those that suit it.
    """
    spoken_for = set(house.chosen())
    if spoken_for & {"rounds", "minutes"}:
        spoken_for |= {"rounds", "minutes"}
    offered = {
        name: value
        for name, value in defaults.chosen().items()
        if name not in spoken_for and (usual or _open_to_default(mode, name))
    }
    wider = replace(house, **offered)
    clashes = conflicts(_laid_over(mode, wider, MIN_SEATS), MIN_SEATS).values()
    return wider.without(*(name for names in clashes for name in names if name in offered))


def _laid_over(mode: Mode, house: HouseRules, seats: int) -> Rules:
    usual = MODES[mode]
    if house.minutes:
        rounds = 0
    elif seats > 2:
        rounds = usual.rounds or _CROWDED_TABLE_ROUNDS
    else:
        rounds = usual.rounds
    return replace(usual, **{"rounds": rounds, "decks": 1 if seats < 4 else 2, **house.chosen()})


def _blame(conflict: Conflict, mode: Mode, house: HouseRules, seats: int) -> Blame:
    def involved(chosen: HouseRules) -> tuple[str, ...]:
        return conflicts(_laid_over(mode, chosen, seats), seats).get(conflict, ())

    # Leaving out a rule that the mode has anyway would change nothing.
    options = tuple(name for name in involved(house) if name not in involved(house.without(name)))
    return Blame(options, mode=playable(Mode.CLASSIC, house, seats))


def _open_to_default(mode: Mode, name: str) -> bool:
    """A server's default neither undoes what makes a mode, nor brings wilds into one."""
    if name == "wilds":
        return MODES[mode].wilds > 0
    return name == "rounds" or getattr(MODES[mode], name) == getattr(Rules(), name)
