"""Many games played by the real engine, and the figures that they add up to."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from statistics import fmean, median

from bot.analysis import hard, levels
from bot.analysis.guessing import sight_of
from bot.analysis.playout import won
from bot.engine import autoplay, game
from bot.engine.cards import Card, rank
from bot.engine.chance import Chance
from bot.engine.computer import Level
from bot.engine.memory import Memory
from bot.engine.moves import FLIP, Move, choices, deciding
from bot.engine.rules import MAX_ROUNDS, Rules
from bot.engine.state import Layer, State
from bot.runtime.workers import Workers, cores

_WORTH_A_PROCESS, _BATCHES_A_CORE, _BIGGEST_BATCH = 200, 32, 200
_MOST_SECONDS_A_GAME, _MOST_SECONDS_WITH_HARD = 30, 3_600
_MOST_BARS = 15
_BAR_WIDTHS = [step * 10**power for power in range(4) for step in (1, 2, 5)]


@dataclass(frozen=True, slots=True)
class Setup:
    """What every game of a run has in common."""

    rules: Rules
    players: int
    seed: str
    piles: tuple[tuple[Card, ...], ...] = ()  # Given instead of a deal.
    shuffle_piles: bool = False
    random_seats: frozenset[int] = frozenset()
    levels: tuple[Level, ...] = ()  # By seat. Any that is left out is normal.
    eager_seats: frozenset[int] = frozenset()  # Lay every wild they can, or pick the middle card.

    def level(self, seat: int) -> Level:
        return self.levels[seat] if seat < len(self.levels) else Level.NORMAL


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: int | None
    rounds: int
    wars: int  # A double war counts twice.
    war_rounds: int
    cards_laid: int  # By a player who is in every war.
    first_flip_tied: bool


@dataclass(frozen=True, slots=True)
class Bar:
    """How many games took from `low` to `high` rounds, both included."""

    low: int
    high: int
    games: int


@dataclass(frozen=True, slots=True)
class Figures:
    games: int
    wins: list[int]
    draws: int
    mean_rounds: float
    median_rounds: float
    min_rounds: int
    max_rounds: int
    mean_wars: float
    mean_war_rounds: float
    mean_cards_laid: float
    median_cards_laid: float
    first_flip_ties: int
    stopped: int  # Games that ran into the limit on every match.
    histogram: list[Bar]


def play_game(setup: Setup, number: int) -> tuple[Outcome, State]:
    """One game of the run, and how it ended. The same number always gives the same game."""
    seed = f"{setup.seed}/{number}"
    state, whim = _start(setup, seed), Chance(f"{seed}/random")
    memory = Memory.blank(setup.players)
    wars: list[Layer] = []
    war_rounds = 0
    opening: list[int] = []
    while not state.ending:
        finished = game.play(state, move := _next_move(setup, state, memory, whim))
        if Level.HARD in setup.levels:
            memory.watch(move, state, finished)
        if finished and finished.wars:
            wars += finished.layers[1:]
            war_rounds += 1
        if not opening and state.rounds:
            opening = [rank(card) for card in (finished or state).layers[0].up.values()]

    outcome = Outcome(
        winner=next((seat for seat in range(setup.players) if won(state, seat)), None),
        rounds=state.rounds,
        wars=len(wars),
        war_rounds=war_rounds,
        cards_laid=state.rounds + sum(map(_depth, wars)),
        first_flip_tied=len(set(opening)) < len(opening),
    )
    return outcome, state


def play_games(setup: Setup, numbers: range) -> list[Outcome]:
    return [play_game(setup, number)[0] for number in numbers]


def on_all_cores(setup: Setup, games: int) -> Iterator[Outcome]:
    """In order, and the same however many cores there are."""
    if games < (2 if Level.HARD in setup.levels else _WORTH_A_PROCESS):
        yield from play_games(setup, range(games))
        return
    size = min(-(-games // (cores() * _BATCHES_A_CORE)), _BIGGEST_BATCH)
    batches = (range(first, min(first + size, games)) for first in range(0, games, size))
    a_game = _MOST_SECONDS_WITH_HARD if Level.HARD in setup.levels else _MOST_SECONDS_A_GAME
    with closing(Workers(cores(), seconds=size * a_game)) as workers:
        for batch in workers.map(partial(play_games, setup), batches):
            yield from batch


def _start(setup: Setup, seed: str) -> State:
    if not setup.piles:
        return game.deal(setup.rules, setup.players, seed)
    chance, piles = Chance(seed), [list(pile) for pile in setup.piles]
    if setup.shuffle_piles:
        for pile in piles:
            chance.shuffle(pile)
    return game.lay_out(setup.rules, chance, piles)


def _next_move(setup: Setup, state: State, memory: Memory, whim: Chance) -> Move:
    if state.rules.speed:
        return autoplay.slap_or_flip(state, {seat: setup.level(seat) for seat in state.playing})
    if not (seats := deciding(state)):
        return FLIP
    seat, level = seats[0], setup.level(seats[0])
    if seat in setup.random_seats:
        moves = choices(state, seat)
        return moves[whim.below(len(moves))]
    if seat in setup.eager_seats:
        moves = choices(state, seat)
        return moves[len(moves) // 2 if state.rules.hand else 0]
    if levels.needs_thought(level, state, seat):
        return hard.think(sight_of(state, memory, seat))
    return levels.at_once(level, state, memory, seat)


def _depth(war: Layer) -> int:
    return max(map(len, war.down.values()), default=0) + bool(war.up)


def add_up(outcomes: Sequence[Outcome], players: int) -> Figures:
    winners = [outcome.winner for outcome in outcomes]
    rounds = [outcome.rounds for outcome in outcomes]
    laid = [outcome.cards_laid for outcome in outcomes]
    return Figures(
        games=len(outcomes),
        wins=[winners.count(seat) for seat in range(players)],
        draws=winners.count(None),
        mean_rounds=fmean(rounds),
        median_rounds=median(rounds),
        min_rounds=min(rounds),
        max_rounds=max(rounds),
        mean_wars=fmean(outcome.wars for outcome in outcomes),
        mean_war_rounds=fmean(outcome.war_rounds for outcome in outcomes),
        mean_cards_laid=fmean(laid),
        median_cards_laid=median(laid),
        first_flip_ties=sum(outcome.first_flip_tied for outcome in outcomes),
        stopped=rounds.count(MAX_ROUNDS),
        histogram=_histogram(rounds),
    )


def _histogram(lengths: list[int]) -> list[Bar]:
    shortest, longest = min(lengths), max(lengths)
    width = next(w for w in _BAR_WIDTHS if longest // w - shortest // w < _MOST_BARS)
    return [
        Bar(low, low + width - 1, sum(low <= length < low + width for length in lengths))
        for low in range(shortest // width * width, longest + 1, width)
    ]
