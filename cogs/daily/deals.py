"""The daily deal: one attempt each at the same cards.

An attempt is an unhurried match at a private table, and of no server: it is on the board of each
server in which it is opened. Players know it by its day's id, which is the same for everyone.
"""

import asyncio
import logging
import re
from contextlib import closing, suppress
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

from bot.analysis.simulation import hards_score
from bot.engine.house_rules import HouseRules
from bot.engine.modes import MODES, Mode
from bot.matches import seating
from bot.matches.match import Match, Person, Terms
from bot.matches.settings import TableSettings
from bot.runtime.refusals import Refused
from bot.runtime.workers import Workers, WorkFailed
from bot.storage.errors import Overtaken
from bot.tables.core import Core
from bot.ui.i18n import N_
from cogs.contests import attempts
from cogs.daily import queries
from cogs.daily.queries import DAY, Attempt, day_of

_log = logging.getLogger(__name__)
OWNER = "daily"
DAILY_SPENT = N_("You have had today's attempt. There is a new deal at midnight UTC.")
DAILY_GONE = N_("I do not have that attempt of yours. `/war daily` opens today's deal.")
_MODE = Mode.WILD
_WAIT_FOR_HARD, _MOST_SECONDS = 1.5, 30  # How long a result waits, and how long its game may take.


class ScoreNotes(NamedTuple):
    """What goes beside a finished attempt's score."""

    hard_score: int | None
    streak: int
    late: bool


def date_of(day: int) -> datetime:
    return datetime.fromtimestamp(day * DAY, UTC)


def id_of(day: int) -> str:
    return f"D{date_of(day):%Y%m%d}"


def day_in(match_id: str) -> int | None:
    """The day that an attempt's id names; None for the id of any other match."""
    if not re.fullmatch(r"D20\d{6}", match_id, re.ASCII):
        return None
    try:
        return day_of(datetime.strptime(f"{match_id}Z", "D%Y%m%d%z").timestamp())
    except ValueError:
        return None


class Daily:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._hards_games: dict[str, asyncio.Task[int | None]] = {}  # By seed, until saved.

    @property
    def today(self) -> int:
        return day_of(self._core.clock.on_discord())

    async def begin(self, day: int, person: Person, settings: TableSettings) -> None:
        """Deal their attempt, unless they have had one."""
        if await queries.attempt(self._core.database, day, person.id):
            return
        seed, _ = await queries.deal(self._core.database, day, seating.new_seed())
        terms = Terms(OWNER, id_of(day), seed_secret_until=(day + 1) * DAY)
        match = attempts.propose(person, _MODE, HouseRules(), settings, terms)
        match.id = f"{id_of(day)}-{match.id}"
        noted = partial(queries.begin, day, person.id, seed, match.id)
        with suppress(Overtaken):
            await self._core.live.open(match, seed, [noted])

    async def find(self, day: int, user_id: int, otherwise: str = DAILY_GONE) -> Match:
        attempt = await queries.attempt(self._core.database, day, user_id)
        if attempt is None or attempt.match_id is None:
            raise Refused(otherwise)
        if (match := await self._core.live.read(attempt.match_id)) is None:
            raise Refused(DAILY_GONE)
        return match

    async def score_notes(self, attempt: Attempt) -> ScoreNotes:
        streak = await queries.streak(self._core.database, attempt.user_id, self.today)
        return ScoreNotes(await self.hard_score(attempt.day), streak, attempt.late)

    async def hard_score(self, day: int) -> int | None:
        """What `hard` ends with from the player's seat, or None if that is not known in a moment.

        It is played once, in another process, which plays on for whoever asks next.
        """
        seed, score = await queries.deal(self._core.database, day, seating.new_seed())
        if score is not None:
            return score
        if seed not in self._hards_games:
            self._hards_games[seed] = asyncio.create_task(self._have_hard_play(seed))
        game = self._hards_games[seed]
        await asyncio.wait([game], timeout=_WAIT_FOR_HARD)
        if game.done() and (score := game.result()) is not None:
            await queries.save_hard_score(self._core.database, day, score)
            self._hards_games.pop(seed, None)
        return score

    async def _have_hard_play(self, seed: str) -> int | None:
        try:
            with closing(Workers(1, seconds=_MOST_SECONDS)) as worker:
                return await asyncio.wrap_future(worker.submit(hards_score, MODES[_MODE], seed))
        except WorkFailed as error:
            _log.warning("Hard has not played the daily deal, because %s", error)
            self._hards_games.pop(seed, None)
            return None
