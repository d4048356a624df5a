"""The odds of a finished match and the worth of its choices, for one seat, from its move log."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import hypot
from typing import NamedTuple

from bot.analysis.guessing import sight_of
from bot.analysis.hindsight import Decision, Judgement, distinct_choices, marks
from bot.analysis.judge import appraise
from bot.analysis.odds import chance_to_win
from bot.analysis.playout import won
from bot.engine import game, notation
from bot.engine.memory import Memory
from bot.engine.moves import Move, Pass, Pick, Wild
from bot.engine.rules import Rules
from bot.engine.state import Ending, State

# Games played out for a point, and the most cards that they may turn up, at an effort of 1.
DEAL_GAMES, CHART_GAMES = 600, 150
_DEAL_CARDS, _CHART_CARDS, _TURN_CARDS, _CHOICE_CARDS = 160_000, 300_000, 100_000, 420_000
_FEWEST_DEAL_GAMES = 100
_CHART_STEPS, _CLOSER_STEPS = 12, 4
_STANDARD_ERRORS = 2.5
_SMALLEST_TURN = 0.05  # Beyond its sampling error.
_MOST_DECISIONS = 200


class Played(NamedTuple):
    """A finished match, as it was logged."""

    rules: Rules
    seats: int
    seed: str
    lines: Sequence[str]


class Unchosen(NamedTuple):
    """When the computer or the shot clock chose for a seat."""

    first: int
    layers: int  # On the table in that round, when it began.
    last: int

    def covers(self, state: State) -> bool:
        number = state.rounds + (not state.layers)
        return (self.first, self.layers) <= (number, len(state.layers)) and number <= self.last


class Point(NamedTuple):
    round: int  # After it; 0 is the deal.
    chance: float
    error: float  # One standard error.


@dataclass(frozen=True, slots=True)
class Odds:
    deal: Point
    games: int  # That the deal's odds are from.
    chart: tuple[Point, ...]  # From the deal to the result.
    turning: tuple[Point, Point] | None  # The biggest swing towards the result.


@dataclass(frozen=True, slots=True)
class Choices:
    mattered: tuple[Judgement, ...]
    made: int
    examined: int  # The latest of them.
    best: int  # Of those made, by the judge.
    sound: int  # The best, or too close to it to call.


def odds(match: Played, seat: int, effort: float = 1) -> Odds | None:
    """None if the log does not replay, or if such games are too long to play out often enough."""
    if (end := _end_of(match)) is None or not end.rounds:
        return None
    state, memory = next(_positions(match, end, [0]))  # Any further, and it is played on.
    dealt = chance_to_win(state, memory, seat, round(DEAL_GAMES * effort), _DEAL_CARDS * effort)
    if dealt.count < _FEWEST_DEAL_GAMES * effort:
        return None
    deal = Point(0, dealt.mean, dealt.error)

    def measured(rounds: list[int], games: int, cards: float, sample: str = "") -> list[Point]:
        points = []
        for state, memory in _positions(match, end, rounds):
            wins = chance_to_win(state, memory, seat, round(games * effort), cards * effort, sample)
            points.append(Point(state.rounds, wins.mean, max(wins.error, 1 / wins.count)))
        return points

    def between(first: Point, last: Point, steps: int) -> list[Point]:
        rounds = {first.round + (last.round - first.round) * n // steps for n in range(steps)}
        return measured(sorted(rounds - {first.round}), CHART_GAMES, _CHART_CARDS / _CHART_STEPS)

    result = Point(end.rounds, float(won(end, seat)), 0)
    chart = [deal, *between(deal, result, _CHART_STEPS), result]
    if swing := _biggest_swing(chart, end, seat):
        chart = sorted(chart + between(*swing, _CLOSER_STEPS))
        closer = [point for point in chart if swing[0] <= point <= swing[1]]
        narrow = _biggest_swing(closer, end, seat)
        swing = narrow if narrow and _size(narrow) > _size(swing) * 0.6 else swing
        # The biggest of many swings is partly luck, so its ends are measured again on new games.
        ends = [point.round for point in swing if point not in (deal, result)]
        again = {point.round: point for point in measured(ends, DEAL_GAMES, _TURN_CARDS, "again")}
        chart = [again.get(point.round, point) for point in chart]
        swing = _biggest_swing([again.get(p.round, p) for p in swing], end, seat, _SMALLEST_TURN)
    return Odds(deal, dealt.count, tuple(chart), swing)


def choices_of(
    match: Played, seat: int, unchosen: Sequence[Unchosen], effort: float = 1
) -> Choices:
    decisions = []
    for state, memory, move in _replayed(match) if _end_of(match) else ():
        if not isinstance(move, Pick | Wild | Pass) or move.seat != seat:
            continue
        if not any(stretch.covers(state) for stretch in unchosen):
            decision = Decision(sight_of(state, memory, seat), move)
            decisions += [decision] * (len(distinct_choices(*decision)) > 1)
    mattered, examined = marks(decisions[-_MOST_DECISIONS:], _CHOICE_CARDS * effort)
    appraised = [(appraise(sight), played) for sight, played in decisions]
    best = sum(appraisal.is_best(played) for appraisal, played in appraised)
    sound = sum(played in appraisal.sound for appraisal, played in appraised)
    return Choices(tuple(mattered), len(decisions), examined, best, sound)


def _size(swing: tuple[Point, Point]) -> float:
    return abs(swing[1].chance - swing[0].chance)


def _biggest_swing(
    chart: list[Point], end: State, seat: int, least: float = 0
) -> tuple[Point, Point] | None:
    if end.ending is Ending.RESIGNATION or end.seats[seat].resigned:  # That is no swing of play.
        chart = [point for point in chart if point.round < end.rounds and point.chance]
    swings = [
        (before, after)
        for before, after in pairwise(chart)
        if (after.chance > before.chance) == won(end, seat)
        and _size((before, after)) > least + _STANDARD_ERRORS * hypot(before.error, after.error)
    ]
    return max(swings, key=_size, default=None)


def _replayed(match: Played) -> Iterator[tuple[State, Memory, Move | None]]:
    """The game before each move, and at its end. The same two objects go on changing."""
    state, memory = game.deal(match.rules, match.seats, match.seed), Memory.blank(match.seats)
    for line in match.lines:
        move = notation.read(line)
        yield state, memory, move
        finished = game.play(state, move)
        if notation.write(move, state, finished) != line:
            raise game.IllegalMove("the log is not of this deal")
        memory.watch(move, state, finished)
    yield state, memory, None


def _end_of(match: Played) -> State | None:
    try:
        *_, (end, _, _) = _replayed(match)
    except ValueError:
        return None
    return end if end.ending else None


def _positions(match: Played, end: State, rounds: list[int]) -> Iterator[tuple[State, Memory]]:
    """The game after each of these rounds, before anyone has chosen for the next."""
    for state, memory, _ in _replayed(match):
        if not rounds:
            return
        if state.rounds == rounds[0] and not state.layers:
            rounds = rounds[1:]
            yield _to_its_limit(state, end), memory


def _to_its_limit(state: State, end: State) -> State:
    """A match that the clock stopped is played out for as many rounds as it really had."""
    return replace(state, rules=replace(state.rules, rounds=end.rounds)) if end.time_up else state
