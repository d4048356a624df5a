"""Loading and saving tournaments. The database is their only home, so any step can be redone."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from pydantic import TypeAdapter

from bot.engine.modes import make_rules
from bot.engine.rules import MIN_SEATS
from bot.matches import seating
from bot.matches.settings import idle_times_fit
from bot.runtime.refusals import Refused
from bot.storage import members
from bot.storage.database import Database
from bot.storage.errors import Overtaken
from bot.storage.formats import TOURNAMENTS
from cogs.tournaments import queries
from cogs.tournaments.tournament import TOURNAMENT_OVER, Plan, Status, Tournament

_log = logging.getLogger(__name__)
_JSON = TypeAdapter(Plan)


@dataclass(eq=False)
class _Change:
    make: Callable[[Tournament], object]
    outcome: Tournament | Refused | None = None  # Once it is saved.

    def tried_on(self, tournament: Tournament) -> Tournament | Refused:
        try:
            self.make(tournament)
        except Refused as refusal:
            return refusal
        return tournament


@dataclass
class _Queue:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    changes: list[_Change] = field(default_factory=list)


class TournamentStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._queues: WeakValueDictionary[str, _Queue] = WeakValueDictionary()
        self._latest: dict[str, Tournament] = {}

    async def create(self, plan: Plan, host_id: int) -> str | None:
        """Its id, or None if the channel already has one. Raises RulesError."""
        make_rules(plan.mode, plan.house, MIN_SEATS)
        id, (guild_id, channel_id, _) = seating.id_from(secrets.token_hex()), plan.venue
        try:
            await queries.create(self._database, id, guild_id, channel_id, host_id, _encode(plan))
        except Overtaken:
            return None
        return id

    async def find(self, id: str) -> Tournament | None:
        if (saved := await queries.load(self._database, id)) is None:
            return None
        if (plan := _decode(TOURNAMENTS.checked(saved.snapshot))) is None:
            _log.error("Tournament %s cannot be read, so it is dropped", id)
            await queries.remove(self._database, id)
            return None
        return Tournament(id, plan, saved.host_id, saved.entrants, saved.verdicts, saved.seq)

    async def latest(self, id: str) -> Tournament:
        """As `change` last returned it, which each of the runner's passes calls. Raises Refused."""
        return self._latest.get(id) or await self.change(id, lambda _: None)

    def discard(self, id: str) -> None:
        self._latest.pop(id, None)

    async def in_channel(self, channel_id: int) -> Tournament | None:
        id = await queries.in_channel(self._database, channel_id)
        return await self.find(id) if id else None

    async def in_server(self, guild_id: int) -> list[Tournament]:
        ids = await queries.in_server(self._database, guild_id)
        return [tournament for id in ids if (tournament := await self.find(id))]

    async def change(self, id: str, make: Callable[[Tournament], object]) -> Tournament:
        """Changes that wait together are saved together. `make` refuses before it writes."""
        queue, mine = self._queues.setdefault(id, _Queue()), _Change(make)
        queue.changes.append(mine)
        try:
            async with queue.lock:
                if mine.outcome is None:
                    await self._make(id, [each for each in queue.changes if each.outcome is None])
        finally:
            queue.changes.remove(mine)
        if isinstance(mine.outcome, Tournament):
            return mine.outcome
        raise mine.outcome or Refused(TOURNAMENT_OVER)

    async def start(self, tournament: Tournament, on_time: bool = False) -> Tournament:
        entered = [entrant.user_id for entrant in tournament.entrants.values()]
        skills = await members.ratings(self._database, tournament.plan.venue.guild_id, entered)
        return await self.change(tournament.id, lambda fresh: fresh.start(skills, on_time))

    async def _make(self, id: str, changes: list[_Change]) -> None:
        """Load it, change it and save it. If another process got in between, that is done again."""
        while tournament := await self.find(id):
            before, seq = _encode(tournament.plan), tournament.seq
            outcomes = [change.tried_on(tournament) for change in changes]
            try:
                if (after := _encode(tournament.plan)) != before or tournament.writes:
                    await queries.save(self._database, id, seq, after, tournament.writes)
            except Overtaken:
                continue
            except Refused as refusal:  # By a write. Only making them singly tells whose it was.
                if len(changes) > 1:
                    for change in changes:
                        await self._make(id, [change])
                    return
                outcomes = [refusal]
            for change, outcome in zip(changes, outcomes, strict=True):
                change.outcome = outcome
            if any(outcome is tournament for outcome in outcomes):
                self._latest[id] = tournament
            return


def _encode(plan: Plan) -> str:
    return TOURNAMENTS.stamped(_JSON.dump_json(plan).decode())


def _decode(text: str) -> Plan | None:
    try:
        plan = _JSON.validate_json(text)
        make_rules(plan.mode, plan.house, MIN_SEATS)
    except ValueError:
        return None
    started = plan.status in (Status.RUNNING, Status.FINISHED)
    sound = plan.bracket.is_sound() if plan.bracket else not started
    return plan if sound and idle_times_fit(plan.settings) else None
