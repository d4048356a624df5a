"""What a player's choices were worth, given only what they could know when they made them.

A choice is marked only where the judge and the games that are played out agree.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.analysis.guessing import Sight, guess
from bot.analysis.judge import appraise, kind
from bot.analysis.playout import Average, played_on, won
from bot.engine.cards import Card
from bot.engine.chance import Chance
from bot.engine.moves import Choice, Pass, choices

_FIRST_GUESSES, _MOST_GUESSES = 32, 2_000
_KEPT_IN_THE_RUNNING = 5
_STANDARD_ERRORS = 3  # A match has many choices, and by two one of them would often pass by luck.
_SMALLEST_TOLD = 0.02


class Decision(NamedTuple):
    sight: Sight
    played: Choice


@dataclass(frozen=True, slots=True)
class Judgement:
    round: int
    against: Card | None  # The best card showing, where a wild was to be played or not.
    played: Choice
    other: Choice  # The best move or, if that was played, the best of those that are clearly worse.
    gain: float  # In chance to win, of the move played over the other.


class _Trial:
    """The played move and those that it is measured against, played out on the same guesses."""

    def __init__(self, decision: Decision) -> None:
        self._sight, self._played = decision
        self._unseen, self._chance = self._sight.unseen(), Chance(self._sight.seed)
        appraisal = appraise(self._sight)
        self._advised = appraisal.is_best(self._played)
        if self._advised:
            others = [move for move in distinct_choices(*decision) if move not in appraisal.sound]
        else:
            others = [] if self._played in appraisal.sound else [appraisal.best]
        self._gains = {other: Average() for other in others}
        self.guesses = 0

    @property
    def close_call(self) -> bool:
        return not self._gains

    def run(self, guesses: int) -> int:
        """Returns how many cards that turned up."""
        cards, seat = 0, self._sight.seat
        for _ in range(guesses):
            state = guess(self._sight, self._unseen, self._chance)
            ends = {move: played_on(state, move) for move in (self._played, *self._gains)}
            for other, gain in self._gains.items():
                gain.add(won(ends[self._played], seat) - won(ends[other], seat))
            cards += sum(end.rounds - state.rounds + 2 for end in ends.values()) * len(state.seats)
        self.guesses += guesses
        return cards

    @property
    def _closest(self) -> tuple[Choice, Average]:
        """The best of the other moves, and what the played one gains over it."""
        return min(self._gains.items(), key=lambda other: other[1].mean)

    @property
    def promise(self) -> float:
        """A pass that was right teaches least."""
        _, gain = self._closest
        rightly_passed = isinstance(self._played, Pass) and gain.mean > 0
        return abs(gain.mean) / (3 if rightly_passed else 1) + gain.error

    def judgement(self) -> Judgement | None:
        """None where the difference is within sampling error, or goes against the judge."""
        (other, gain), state = self._closest, self._sight.state
        error = max(gain.error, 1 / gain.count)  # A few guesses may all agree by luck.
        if (gain.mean if self._advised else -gain.mean) < max(
            _STANDARD_ERRORS * error, _SMALLEST_TOLD
        ):
            return None
        against = None if state.rules.hand else max(state.showing[s] for s in state.fighters)
        return Judgement(state.rounds + (not state.layers), against, self._played, other, gain.mean)


def distinct_choices(sight: Sight, played: Choice) -> list[Choice]:
    """The played move first. Cards of one rank are one choice."""
    by_rank: dict[int, Choice] = {}
    for move in [played, *choices(sight.state, sight.seat)]:
        by_rank.setdefault(kind(move), move)
    return list(by_rank.values())


def marks(decisions: Sequence[Decision], most_cards: float) -> tuple[list[Judgement], int]:
    """Those that mattered, in order, and how many were looked at: the latest, if not all."""
    trials: list[_Trial] = []
    spent = examined = 0
    for decision in reversed(decisions):
        if spent > most_cards / 2:
            break
        examined += 1
        if not (trial := _Trial(decision)).close_call:
            trials.insert(0, trial)
            spent += trial.run(_FIRST_GUESSES)
    # The rest of the effort goes to the half that look most likely to matter, again and again.
    running = trials
    while running and running[0].guesses < _MOST_GUESSES and spent < most_cards:
        running = sorted(running, key=lambda trial: -trial.promise)
        running = running[: max(len(running) // 2, _KEPT_IN_THE_RUNNING)]
        for trial in running:
            spent += trial.run(2 * _FIRST_GUESSES) if spent < most_cards else 0
    return [found for trial in trials if (found := trial.judgement())], examined
