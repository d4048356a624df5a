"""The judge's best move, with a reason that a newcomer can follow."""

from enum import Enum, auto
from typing import NamedTuple

from bot.analysis import judge
from bot.analysis.guessing import Sight, sight_of
from bot.analysis.wild_instinct import chance_of_a_higher_wild
from bot.engine.cards import JACK, Card, rank
from bot.engine.memory import Memory
from bot.engine.moves import Choice, Pass, Pick, Wild, choices, deciding
from bot.engine.policies import STRENGTH
from bot.engine.state import State

_LATE = 15  # Rounds left.
_LIKELY = 0.4


class Why(Enum):
    # To lay a wild.
    PASSING_LOSES = auto()
    OUT_OF_PILE = auto()
    WAR_POT = auto()
    HIGH_CARD = auto()
    LITTLE_TIME = auto()
    COMES_BACK = auto()
    # To pass.
    PASSING_WINS = auto()
    WAR_AHEAD = auto()
    MAY_BE_TOPPED = auto()
    BETTER_POT = auto()
    # To pick from a hand.
    STRONGEST = auto()
    MAY_BE_ENOUGH = auto()
    WEAKEST = auto()


class Advice(NamedTuple):
    move: Choice
    why: Why
    card: Card  # The one to play or, for a pass, the wild that came closest.
    close: bool  # Another choice is about as good.


def advise(state: State, memory: Memory, seat: int) -> Advice | None:
    """None if there is no card that this seat could play now."""
    if seat not in deciding(state) or choices(state, seat) == [Pass(seat)]:
        return None
    sight = sight_of(state, memory, seat)
    appraisal = judge.appraise(sight)
    cards = {m.card: worth for m, worth in appraisal.worth.items() if not isinstance(m, Pass)}
    move, card = appraisal.best, max(cards, key=cards.__getitem__)
    match move:
        case Pick():
            why = _why_pick(sight, card)
        case Wild():
            why = _why_lay(sight)
        case Pass():
            why = _why_pass(sight, card)
    return Advice(move, why, card, not all(map(appraisal.is_best, appraisal.sound)))


def _why_pick(sight: Sight, card: Card) -> Why:
    strength = STRENGTH[sight.state.rules.ranking]
    held = [strength[each] for each in sight.state.seats[sight.seat].hand]
    if strength[card] == max(held):
        return Why.STRONGEST
    return Why.WEAKEST if strength[card] == min(held) else Why.MAY_BE_ENOUGH


def _why_lay(sight: Sight) -> Why:
    if judge.passing_wins(sight) is False:
        return Why.PASSING_LOSES
    if judge.out_of_pile(sight):
        return Why.OUT_OF_PILE
    if len(sight.state.layers) > 1:
        return Why.WAR_POT
    if _high_card_showing(sight.state):
        return Why.HIGH_CARD
    return Why.LITTLE_TIME if judge.rounds_left(sight.state) <= _LATE else Why.COMES_BACK


def _why_pass(sight: Sight, wild: Card) -> Why:
    state = sight.state
    if judge.passing_wins(sight):
        return Why.PASSING_WINS
    if sight.seat in state.contenders:
        return Why.WAR_AHEAD
    risk = chance_of_a_higher_wild(sight, wild)
    tempting = len(state.layers) > 1 or _high_card_showing(state)
    if (tempting and risk >= _LIKELY) or (risk and judge.nearly_over(state)):
        return Why.MAY_BE_TOPPED
    return Why.BETTER_POT


def _high_card_showing(state: State) -> bool:
    return any(rank(card) >= JACK - 1 for card in state.showing.values())
