"""Many games played by the real engine, and the figures that they add up to."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median

from bot.engine import autoplay, game
from bot.engine.cards import Card, rank
from bot.engine.chance import Chance
from bot.engine.moves import Move, Resign, deciding, legal_moves
from bot.engine.rules import MAX_ROUNDS, Rules
from bot.engine.state import Layer, State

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
    wars: list[Layer] = []
    war_rounds = 0
    opening: list[int] = []
    while not state.ending:
        seats = deciding(state) if setup.random_seats else ()
        if seats and seats[0] in setup.random_seats:
            finished = game.play(state, _any_move(state, seats[0], whim))
        else:
            finished = game.play(state, autoplay.next_move(state))
        if finished and len(finished.layers) > 1:
            wars += finished.layers[1:]
            war_rounds += 1
        if not opening and state.rounds:
            opening = [rank(card) for card in (finished or state).layers[0].up.values()]

    first = [index for index, seat in enumerate(state.seats) if seat.place == 1]
    outcome = Outcome(
        winner=first[0] if len(first) == 1 else None,
        rounds=state.rounds,
        wars=len(wars),
        war_rounds=war_rounds,
        cards_laid=state.rounds + sum(map(_depth, wars)),
        first_flip_tied=len(set(opening)) < len(opening),
    )
    return outcome, state


def _start(setup: Setup, seed: str) -> State:
    if not setup.piles:
        return game.deal(setup.rules, setup.players, seed)
    chance, piles = Chance(seed), [list(pile) for pile in setup.piles]
    if setup.shuffle_piles:
        for pile in piles:
            chance.shuffle(pile)
    return game.lay_out(setup.rules, chance, piles)


def _any_move(state: State, seat: int, whim: Chance) -> Move:
    moves = [move for move in legal_moves(state, seat) if not isinstance(move, Resign)]
    return moves[whim.below(len(moves))]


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
