"""What a tournament, its entrants and its threads are called."""

from dataclasses import replace

from bot.matches.view import Label
from bot.ui.frames import text
from bot.ui.i18n import Translator
from cogs.tournaments import table_screens
from cogs.tournaments.bracket import How
from cogs.tournaments.tournament import (
    Plan,
    Tournament,
)

_LONGEST_NAME = 16


def without_names(tournament: Tournament) -> Tournament:
    entrants = {n: each._replace(name="") for n, each in tournament.entrants.items()}
    return replace(
        tournament, entrants=entrants, plan=replace(tournament.plan, variant=None, name="")
    )


def title(t: Translator, plan: Plan) -> str:
    game = text.plain(text.game_name(t, plan.mode, plan.variant))
    if plan.name:
        return f"{text.plain(_raw_name(t, plan))} · {game}"
    return t("Tournament · {game}", game=game)


def raw_names(t: Translator, tournament: Tournament) -> dict[int, str]:
    """Someone who has been forgotten is only "Player"."""
    entrants, bracket = tournament.entrants, tournament.plan.bracket
    numbers = sorted(bracket.seeds if bracket else entrants)
    names = [entrants[number].name if number in entrants else "" for number in numbers]
    return dict(zip(numbers, text.raw_distinct(t, names, _LONGEST_NAME), strict=True))


def thread_names(t: Translator, tournament: Tournament, number: int) -> tuple[str, str, str]:
    """How every name of this pairing's thread starts; its name; and one with no user's text."""
    bracket, names = tournament.bracket, raw_names(t, tournament)
    played = sum(pairing.how is not How.BYE for pairing in bracket.pairings[: number + 1])
    start, stage = f"🏟️ {played} · ", table_screens.round_name(t, bracket.players_left(number))
    players = t.listed(names[entrant] for entrant in bracket.seats(number))
    # `without_players` goes by the dots, so the tournament's name may bring none.
    own = f" ({_raw_name(t, tournament.plan).replace('·', '-')})" if tournament.plan.name else ""
    return start, f"{start}{stage}{own} · {players}", f"{start}{stage}"


def without_players(thread_name: str) -> str:
    """For a finished thread, whose name /forget-me could no longer reach."""
    return " · ".join(thread_name.split(" · ")[:2])


def _raw_name(t: Translator, plan: Plan) -> str:
    """Tidied as a variant's name is."""
    return text.game_name(t, plan.mode, Label(name=plan.name, code=""))
