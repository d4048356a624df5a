"""The `warbot simulate` command: its flags, and how its figures are printed."""

import json
import secrets
import sys
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from functools import wraps
from gettext import NullTranslations
from typing import Annotated, Any

import typer
from babel import Locale
from rich.console import Console
from rich.progress import track
from rich.table import Table

from bot.analysis.conflict_words import in_words
from bot.analysis.plurals import counted
from bot.analysis.simulation import Figures, Outcome, Setup, add_up, on_all_cores, play_game
from bot.engine.cards import code, parse_cards
from bot.engine.computer import Level
from bot.engine.conflicts import RulesError
from bot.engine.house_rules import HOUSE_RULES, HouseRules
from bot.engine.modes import Mode, make_rules
from bot.engine.rule_parameters import gather_house_rules, spread_house_rules
from bot.engine.rules import MAX_ROUNDS, Rules
from bot.engine.state import State
from bot.ui.frames.rule_words import option_help
from bot.ui.i18n import Translator

_USUAL_GAMES = 1_000
_LONG_RUN_GAMES = 100
_BIGGEST_PILE = 5_000
_LONGEST_BAR = 40


def _with_house_rules(command: Callable[..., None]) -> Callable[..., None]:
    """A flag for each house rule. The command gets them together, as `house`."""

    @wraps(command)
    def gathered(**flags: Any) -> None:
        command(**gather_house_rules(flags))

    # The source's own words, because reading a catalogue takes longer than a game.
    english, kinds = Translator("en", Locale("en"), NullTranslations()), {}
    for rule in HOUSE_RULES.values():
        flag = typer.Option(
            help=f"{option_help(english, rule)}.",
            case_sensitive=False,
            show_default=False,
            rich_help_panel="House rules (the mode's own unless given)",
        )
        if rule.simulated:
            kinds[rule.name] = Annotated[rule.kind | None, flag]
    return spread_house_rules(command, gathered, kinds)


@_with_house_rules
def simulate(
    mode: Annotated[Mode, typer.Option(case_sensitive=False, help="What to play.")] = Mode.CLASSIC,
    players: Annotated[int | None, typer.Option(help="2 to 8; 2 unless given.")] = None,
    games: Annotated[int | None, typer.Option(help="1,000 unless given; 1 with --pile.")] = None,
    seed: Annotated[str | None, typer.Option(help="Any text. Makes the run repeatable.")] = None,
    pile: Annotated[
        list[str] | None,
        typer.Option(help='One seat\'s cards, top first: "AS 10H 2C". Repeat for each seat.'),
    ] = None,
    shuffle_piles: Annotated[
        bool, typer.Option("--shuffle-piles", help="Shuffle each --pile before every game.")
    ] = False,
    random_seat: Annotated[
        list[int] | None,
        typer.Option(help="This seat, from 1, makes random legal choices. May be repeated."),
    ] = None,
    level: Annotated[
        list[Level] | None,
        typer.Option(case_sensitive=False, help="The computer's level. Once for each seat."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    *,
    house: HouseRules,
) -> None:
    """Play games with the real engine, and print who won and how long they took."""
    # A shell can pass bytes that are not text, and those cannot be hashed as they are.
    seed = secrets.token_hex(8) if seed is None else seed.encode(errors="backslashreplace").decode()
    if games is None:
        games = 1 if pile else _USUAL_GAMES
    try:
        if games < 1:
            raise ValueError("--games must be 1 or more")
        if players is None and level and len(level) > 2:
            players = len(level)
        setup = _set_up(mode, house, players, seed, pile or [])
        setup = _add_levels(_add_chance(setup, shuffle_piles, random_seat or []), level or [])
    except ValueError as error:
        reason = in_words(error) if isinstance(error, RulesError) else error
        typer.echo(f"Error: {reason}.", err=True)
        raise typer.Exit(2) from None

    figures = add_up(list(_with_progress(on_all_cores(setup, games), games)), setup.players)
    piles = _final_piles(play_game(setup, 0)[1]) if pile and games == 1 else []
    (_print_json if as_json else _print_tables)(mode, setup, figures, piles)


def _set_up(
    mode: Mode, house: HouseRules, players: int | None, seed: str, written: list[str]
) -> Setup:
    if not written:
        players = 2 if players is None else players
        return Setup(make_rules(mode, house, players), players, seed)

    piles = tuple(tuple(parse_cards(pile)) for pile in written)
    if not 2 <= len(piles) <= 8 or players not in (None, len(piles)):
        raise ValueError("give one --pile for each player, 2 to 8 in all")
    if max(map(len, piles)) > _BIGGEST_PILE:
        raise ValueError(f"a --pile can hold at most {_BIGGEST_PILE:,} cards")
    rules = make_rules(mode, replace(house, rounds=house.rounds or 0), len(piles))
    if rules.wilds or house.decks or house.half_deck:
        raise ValueError("--pile replaces the deal, so it takes no wilds, --decks or --half-deck")
    return Setup(rules, len(piles), seed, piles)


def _add_chance(setup: Setup, shuffle_piles: bool, random_seats: list[int]) -> Setup:
    if shuffle_piles and not setup.piles:
        raise ValueError("--shuffle-piles needs --pile")
    if not all(1 <= seat <= setup.players for seat in random_seats):
        raise ValueError(f"--random-seat must be from 1 to {setup.players}")
    if random_seats and not setup.rules.has_choices:
        raise ValueError("--random-seat needs a game with choices: wilds, or the mode hand")
    seats = frozenset(seat - 1 for seat in random_seats)
    return replace(setup, shuffle_piles=shuffle_piles, random_seats=seats)


def _add_levels(setup: Setup, levels: list[Level]) -> Setup:
    """Random seats at the end need none."""
    without = set(range(len(levels), setup.players)) - setup.random_seats
    if levels and (without or len(levels) > setup.players):
        raise ValueError(f"give --level once for each of the {setup.players} seats, in order")
    return replace(setup, levels=tuple(levels))


def _with_progress(outcomes: Iterable[Outcome], games: int) -> Iterable[Outcome]:
    if games < _LONG_RUN_GAMES or not sys.stderr.isatty():
        return outcomes
    return track(outcomes, "Playing", games, console=Console(stderr=True), transient=True)


def _final_piles(state: State) -> list[list[str]]:
    return [[code(card) for card in seat.hand + seat.pile + seat.won] for seat in state.seats]


def _print_json(mode: Mode, setup: Setup, figures: Figures, piles: list[list[str]]) -> None:
    report = asdict(figures)
    report |= {"mode": mode, "players": setup.players, "seed": setup.seed}
    report["levels"] = [setup.level(seat) for seat in range(setup.players)]
    report["rules"] = asdict(setup.rules)
    if piles:
        report["piles"] = [" ".join(pile) for pile in piles]
        report["counts"] = [len(pile) for pile in piles]
    typer.echo(json.dumps(report))


def _print_tables(mode: Mode, setup: Setup, figures: Figures, piles: list[list[str]]) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    games = counted(figures.games, "game")
    console.print(f"{games} of {mode}, {setup.players} players, seed {setup.seed!a}", style="bold")
    console.print(_describe(setup.rules), end="\n\n")
    console.print(_summary(setup, figures, piles))
    if figures.games > 1:
        console.print()
        console.print(_lengths(figures, "#" if console.options.ascii_only else "█"))


def _describe(rules: Rules) -> str:
    in_force = {name.replace("_", "-"): value for name, value in asdict(rules).items() if value}
    return ", ".join(
        name if value is True else f"{name} {value}" for name, value in in_force.items()
    )


def _summary(setup: Setup, figures: Figures, piles: list[list[str]]) -> Table:
    def share(count: int) -> str:
        return f"{count:,} ({count / figures.games:.1%})"

    table = Table(box=None, show_header=False, pad_edge=False)
    for seat, wins in enumerate(figures.wins):
        player = f" ({setup.level(seat)})" if setup.levels else ""
        player = " (random)" if seat in setup.random_seats else player
        table.add_row(f"Seat {seat + 1}{player} wins", share(wins))
    table.add_row("Draws", share(figures.draws))
    table.add_row(
        "Rounds",
        f"mean {figures.mean_rounds:,.1f}, median {figures.median_rounds:,g}, "
        f"from {figures.min_rounds:,} to {figures.max_rounds:,}",
    )
    table.add_row("Wars", f"mean {figures.mean_wars:,.1f}")
    table.add_row(
        "Cards one player lays",
        f"mean {figures.mean_cards_laid:,.1f}, median {figures.median_cards_laid:,g}",
    )
    table.add_row("First flip ties", share(figures.first_flip_ties))
    if figures.stopped:
        table.add_row(f"Stopped at {MAX_ROUNDS:,} rounds", share(figures.stopped))
    for seat, pile in enumerate(piles, 1):
        table.add_row(f"Seat {seat} ends with", " ".join(pile) or "no cards")
    return table


def _lengths(figures: Figures, block: str) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column("Rounds", justify="right")
    table.add_column("Games", justify="right")
    table.add_column(style="cyan", overflow="crop")
    most = max(bar.games for bar in figures.histogram)
    for bar in figures.histogram:
        span = f"{bar.low:,}" if bar.low == bar.high else f"{bar.low:,}-{bar.high:,}"
        table.add_row(span, f"{bar.games:,}", block * round(bar.games / most * _LONGEST_BAR))
    return table
