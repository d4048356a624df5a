"""The daily deal: one attempt each at the same cards, kept in the database and nowhere else.

An attempt is a Match that `LiveMatches` never sees, so it holds no channel and has no timer.
"""

import asyncio
import logging
import re
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple, ParamSpec

from bot.analysis.simulation import hards_score
from bot.engine.house_rules import HouseRules
from bot.engine.modes import MODES, Mode
from bot.matches import orders, own_cards, seating, snapshot
from bot.matches.match import Match, Person, Venue
from bot.matches.settings import TableSettings
from bot.matches.update import MatchUpdate, Operation
from bot.matches.view import MatchView, view_of
from bot.runtime.clock import Clock
from bot.runtime.refusals import Reason, Refused
from bot.runtime.workers import Workers, WorkFailed
from bot.storage.database import Database
from bot.storage.errors import Overtaken
from bot.storage.formats import ATTEMPTS
from cogs.contests import queries
from cogs.contests.queries import DAY, SavedAttempt, day_of
from cogs.contests.refusals import DAILY_GONE, DAILY_SPENT
from cogs.standings.queries import stats

_log = logging.getLogger(__name__)
_P = ParamSpec("_P")
_MODE = Mode.WILD
_WAIT_FOR_HARD, _MOST_SECONDS = 1.5, 30  # How long a result waits, and how long its game may take.


class Attempt(NamedTuple):
    day: int
    match: Match
    lines: list[str]
    late: bool


class ScoreNotes(NamedTuple):
    """What goes beside a finished attempt's score."""

    hard_score: int | None
    streak: int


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


def _score(match: Match) -> int:
    return match.view().seats[0].cards


def _encode(match: Match) -> str | None:
    text = snapshot.encode(match)
    return text and ATTEMPTS.stamped(text)


class Daily:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self._hards_games: dict[str, asyncio.Task[int | None]] = {}  # By seed, until saved.

    @property
    def today(self) -> int:
        return day_of(self._clock.on_discord())

    async def open(self, venue: Venue, person: Person, settings: TableSettings) -> Attempt:
        """Today's attempt as it stands, dealt now if need be."""
        database, day = self._database, self.today
        if await queries.attempt(database, day, person.id) is None:
            seed, _ = await queries.deal(database, day, seating.new_seed())
            guests = [seating.computer()]
            match = seating.propose(venue, _MODE, HouseRules(), settings, person, guests)
            match.id = id_of(day)
            match.hints = await stats.is_newcomer(database, person.id)
            update = MatchUpdate(match, self._clock.now())
            seating.deal_from(update, seed)
            dealt = SavedAttempt(0, _encode(update.match), "")
            await queries.begin(database, day, person.id, seed, dealt)
        attempt = await self.find(day, person, otherwise=DAILY_SPENT)
        await queries.enter(database, venue.guild_id, day, person.id, person.name)
        return attempt

    async def is_going(self, day: int, user_id: int) -> bool:
        saved = await queries.attempt(self._database, day, user_id)
        return saved is not None and saved.score is None

    async def find(self, day: int, person: Person, otherwise: str = DAILY_GONE) -> Attempt:
        saved = await queries.attempt(self._database, day, person.id)
        if saved is None or saved.snapshot is None:
            raise Refused(otherwise)
        try:
            match = snapshot.decode(ATTEMPTS.checked(saved.snapshot))
        except snapshot.Unreadable as error:
            _log.error("An attempt at the daily deal cannot be read (%s)", error)
            raise Refused(DAILY_GONE) from None
        match.players[0].user_id, match.players[0].name = person
        return Attempt(day, match, (saved.lines or "").splitlines(), saved.late)

    async def act(
        self, before: Attempt, operation: Operation[_P], *args: _P.args, **kwargs: _P.kwargs
    ) -> Attempt:
        """Change an attempt and save it. If this raises, it is as it was."""
        update = MatchUpdate(before.match, self._clock.now())
        match, user_id = update.match, before.match.players[0].user_id or 0
        match.places = own_cards.places(match)  # As shown, before a card can leave a gap.
        operation.run(update, *args, **kwargs)
        for _ in orders.advance(update, may_think=False):
            pass
        match.seq += 1
        after = Attempt(before.day, match, before.lines + update.lines, before.day < self.today)
        score = None if match.live else _score(match)
        saved = SavedAttempt(match.seq, _encode(match), "\n".join(after.lines), score, after.late)
        try:
            await queries.save(self._database, before.day, user_id, saved)
        except Overtaken:
            raise Refused(Reason.STALE) from None
        return after

    def view(self, attempt: Attempt) -> MatchView:
        """The seed stays out of it until the day is over, when it can help nobody."""
        view = view_of(attempt.match, self._clock.skew)
        if attempt.day < self.today:
            return view
        return replace(view, dealt=replace(view.game, seed=None))

    async def score_notes(self, attempt: Attempt, user_id: int) -> ScoreNotes:
        streak = await queries.streak(self._database, user_id, self.today)
        return ScoreNotes(await self.hard_score(attempt.day), streak)

    async def hard_score(self, day: int) -> int | None:
        """What `hard` ends with from the player's seat, or None if that is not known in a moment.

        It is played once, in another process, which plays on for whoever asks next.
        """
        seed, score = await queries.deal(self._database, day, seating.new_seed())
        if score is not None:
            return score
        if seed not in self._hards_games:
            self._hards_games[seed] = asyncio.create_task(self._have_hard_play(seed))
        game = self._hards_games[seed]
        await asyncio.wait([game], timeout=_WAIT_FOR_HARD)
        if game.done() and (score := game.result()) is not None:
            await queries.save_hard_score(self._database, day, score)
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
