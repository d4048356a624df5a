"""An attempt: one person's scored match against `normal`, at a private table and of no server."""

import hmac
from dataclasses import replace
from typing import Any

from sqlalchemy import Select, delete
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode
from bot.matches import seating
from bot.matches.match import Match, Person, Terms
from bot.matches.settings import TableSettings
from bot.storage.schema import matches


def propose(
    person: Person, mode: Mode, house: HouseRules, settings: TableSettings, terms: Terms
) -> Match:
    match = seating.propose(None, mode, house, settings, person, [seating.computer()])
    match.terms = replace(terms, scored=True)
    return match


async def delete_matches(connection: AsyncConnection, ids: Select[Any]) -> None:
    """No server's sweep reaches them."""
    await connection.execute(
        delete(matches).where(matches.c.id.in_(ids), matches.c.guild_id.is_(None))
    )


def spent_token(seed: str, *ids: int) -> str:
    """What is left of a forgotten user's attempt while its deal is open, to bar a second."""
    return hmac.new(seed.encode(), "/".join(map(str, ids)).encode(), "sha256").hexdigest()[:24]
