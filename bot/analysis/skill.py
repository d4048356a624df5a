"""A score for skill: how little a player's choices gave up, by the judge.

Each choice is marked as it is made, from the player's `Sight`. Marks are whole numbers, so that
they add up alike on every machine.
"""

from collections.abc import Sequence
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from bot.analysis import judge
from bot.analysis.guessing import sight_of
from bot.engine import autoplay, game
from bot.engine.cards import Card
from bot.engine.memory import Memory
from bot.engine.moves import Choice, Move, Pass, Pick, Wild, choices
from bot.engine.rules import Rules
from bot.engine.state import State

_HALVES_THE_SCORE_WITH_A_HAND = Decimal("0.25")  # Of all that could have been given up.
# In hundredths of a card of lead.
_HALVES_THE_SCORE_A_WILD = 250
_MOST_LOST = 600  # By one choice. The judge rules some out altogether.
_TEMPTING = 100  # A pass that was right by more than this was no test.

_FORGIVEN = 0.1  # Of the judge's doubt.
_ROUNDS_TRIED, _FEWEST_CHOICES = 50, 6


class Grade(StrEnum):
    BEST = "best"
    SLIP = "slip"  # A close call.
    MISTAKE = "mistake"


class Skill(NamedTuple):
    score: int  # From 0 to 100.
    grades: tuple[Grade, ...]  # Of each choice that mattered, in order.


class Mark(NamedTuple):
    """A choice that mattered. Its fields' order is stored."""

    round: int
    layers: int
    against: Card | None  # The best card showing, where a wild was to be played or not.
    played: Card | None  # None for a pass.
    best: Card | None
    lost: int  # In hundredths of a card of lead.
    stake: int  # What the worst choice would have lost.
    grade: Grade


Marks = tuple[Mark, ...]


def is_a_choice(state: State, move: Move) -> bool:
    """Whether its seat could do something else instead."""
    if not isinstance(move, Pick | Wild | Pass):
        return False
    return len(set(map(judge.kind, choices(state, move.seat)))) > 1


def marked(marks: Marks, state: State, memory: Memory, seat: int, move: Move) -> Marks:
    """This seat's marks after anybody's move, which is about to be made."""
    if move.seat == seat and isinstance(move, Pick | Wild | Pass) and is_a_choice(state, move):
        return marks + _mark(state, memory, move)
    # A rival's wild reopens the choice. Only `To next war` passes before seeing it, and which
    # button was used must not change the score.
    if isinstance(move, Wild) and move.seat != seat and marks:
        last = marks[-1]
        if (last.round, last.layers, last.played) == (state.rounds, len(state.layers), None):
            return marks[:-1]
    return marks


def skill_of(marks: Sequence[Mark], rules: Rules) -> Skill:
    """100 if nothing was given up. Each further loss costs less, so that poor play still ranks.

    Wilds are few however long the match is, but picks are not.
    """
    lost, stake = Decimal(sum(mark.lost for mark in marks)), sum(mark.stake for mark in marks)
    half = _HALVES_THE_SCORE_A_WILD * rules.wilds or _HALVES_THE_SCORE_WITH_A_HAND * max(stake, 1)
    return Skill(int(100 / 2 ** (lost / half)), tuple(mark.grade for mark in marks))


def costs(marks: Sequence[Mark], score: int) -> list[int]:
    """The points that are missing from the score, shared out by what each choice gave up."""
    lost = sum(mark.lost for mark in marks) or 1
    shares = [divmod((100 - score) * mark.lost, lost) for mark in marks]
    spare = 100 - score - sum(whole for whole, _ in shares)
    rounded_up = sorted(range(len(marks)), key=lambda place: -shares[place][1])[:spare]
    return [whole + (place in rounded_up) for place, (whole, _) in enumerate(shares)]


def offers_choice(rules: Rules, seed: str) -> bool:
    """Whether `normal` meets a fair number of choices in the first seat of this deal."""
    state, met = game.deal(rules, 2, seed), 0
    while not state.ending and state.rounds <= _ROUNDS_TRIED and met < _FEWEST_CHOICES:
        move = autoplay.next_move(state)
        met += move.seat == 0 and is_a_choice(state, move)
        game.make(state, move)
    return met >= _FEWEST_CHOICES


def _mark(state: State, memory: Memory, move: Choice) -> Marks:
    appraisal = judge.appraise(sight_of(state, memory, move.seat))
    worth, best = appraisal.worth, appraisal.best
    behind = {each: round(min(100 * (worth[best] - worth[each]), _MOST_LOST)) for each in worth}
    stake, forgiven = max(behind.values()), 100 * _FORGIVEN * appraisal.doubt
    tempting = [each for each in worth if behind[each] < _TEMPTING]
    if stake <= forgiven or (isinstance(move, Pass) and tempting == [move]):
        return ()
    lost = behind[move] if behind[move] > forgiven else 0
    grade = Grade.MISTAKE if move not in appraisal.sound else Grade.SLIP if lost else Grade.BEST
    against = None if state.rules.hand else max(state.showing[seat] for seat in state.fighters)
    number, layers = state.rounds + (not state.layers), len(state.layers)
    return (Mark(number, layers, against, _card(move), _card(best), lost, stake, grade),)


def _card(move: Choice) -> Card | None:
    return None if isinstance(move, Pass) else move.card
