"""The daily deal: one attempt each at the same cards.

An attempt is an unhurried match at a private table, and of no server: it is on the board of each
server in which it is opened. Players know it by its day's id, which is the same for everyone.
"""

import asyncio
import re
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import NamedTuple

from bot.engine.house_rules import HouseRules
from bot.engine.modes import MODES, Mode
from bot.matches import seating
from bot.matches.match import Match, Person, Terms
from bot.matches.settings import TableSettings, load_settings
from bot.runtime.calendar import Calendar, date_of, ended_everywhere
from bot.runtime.refusals import Refused
from bot.storage.errors import Overtaken
from bot.storage.exclusions import is_excluded
from bot.tables.core import Core
from bot.ui.i18n import N_
from cogs.contests import attempts
from cogs.daily import board, queries
from cogs.daily.board import Rank
from cogs.daily.queries import Attempt
from cogs.daily.streaks import Visit, streak

OWNER = "daily"
DAILY_SPENT = N_("You have had today's attempt. Come back tomorrow for a new deal.")
DAILY_GONE = N_("I do not have that attempt of yours. `/war daily` opens today's deal.")
_MODE = Mode.WILD


class ScoreNotes(NamedTuple):
    """What goes beside a finished attempt's score, in one server."""

    streak: int = 0
    rank: Rank | None = None
    late: bool = False
    excluded: bool = False


def id_of(day: int) -> str:
    return f"D{date_of(day):%Y%m%d}"


def day_in(match_id: str) -> int | None:
    """The day that an attempt's id names; None for the id of any other match."""
    if not re.fullmatch(r"D20\d{6}", match_id, re.ASCII):
        return None
    try:
        return Calendar().day_of(datetime.strptime(f"{match_id}Z", "D%Y%m%d%z").timestamp())
    except ValueError:
        return None


class Daily:
    def __init__(self, core: Core) -> None:
        self._core = core

    async def now_in(self, guild_id: int) -> Visit:
        settings = await load_settings(self._core.database, guild_id)
        return Visit.at(self._core.clock.on_discord(), settings.calendar)

    async def begin(self, visit: Visit, person: Person, settings: TableSettings) -> None:
        """Deal their attempt, unless they have had one."""
        database, day = self._core.database, visit.day
        if await queries.attempt(database, day, person.id):
            return
        if (seed := await queries.seed_of(database, day)) is None:
            fresh = await asyncio.to_thread(seating.new_scored_seed, MODES[_MODE])
            seed = await queries.deal(database, day, fresh)
        terms = Terms(OWNER, id_of(day), seed_secret_until=ended_everywhere(day))
        match = attempts.propose(person, _MODE, HouseRules(), settings, terms)
        match.id = f"{id_of(day)}-{match.id}"
        noted = partial(queries.begin, visit, person.id, seed, match.id)
        with suppress(Overtaken):
            await self._core.live.open(match, seed, [noted])

    async def find(self, day: int, user_id: int, otherwise: str = DAILY_GONE) -> Match:
        attempt = await queries.attempt(self._core.database, day, user_id)
        if attempt is None or attempt.match_id is None:
            raise Refused(otherwise)
        if (match := await self._core.live.read(attempt.match_id)) is None:
            raise Refused(DAILY_GONE)
        return match

    async def score_notes(self, attempt: Attempt, guild_id: int, now: Visit) -> ScoreNotes:
        entry = (self._core.database, guild_id, attempt.day, attempt.user_id)
        late = await queries.is_late(*entry)
        return ScoreNotes(
            await streak(self._core.database, attempt.user_id, now),
            await board.rank(*entry),
            attempt.day < now.day if late is None else late,
            await is_excluded(self._core.database, guild_id, attempt.user_id),
        )
