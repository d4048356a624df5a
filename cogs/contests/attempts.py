"""An attempt: one person's scored match against `normal`, at a private table and of no server."""

from dataclasses import replace

from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode
from bot.matches import seating
from bot.matches.match import Match, Person, Terms
from bot.matches.settings import TableSettings


def propose(
    person: Person, mode: Mode, house: HouseRules, settings: TableSettings, terms: Terms
) -> Match:
    match = seating.propose(None, mode, house, settings, person, [seating.computer()])
    match.terms = replace(terms, scored=True)
    return match
