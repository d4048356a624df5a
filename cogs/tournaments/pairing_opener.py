"""Giving each pairing of a tournament its thread, its match and its table, and archiving after."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from bot.matches.channel_busy import Busy
from bot.matches.match import Closure, Match
from bot.runtime.refusals import Reason, Refused
from bot.tables.core import Core
from bot.ui.delivery.discord_errors import Failure
from bot.ui.delivery.slow_calls import if_slow
from cogs.tournaments import queries
from cogs.tournaments.bracket import Hitch, How
from cogs.tournaments.fixture import tournament_of
from cogs.tournaments.names import thread_names, without_players
from cogs.tournaments.store import TournamentStore
from cogs.tournaments.tournament import PAIRING_WAITS, TABLE_WAITS, Tournament

_log = logging.getLogger(__name__)
_SOON, _AFTER_A_REFUSAL = 5, 120
_THREAD_ON_ITS_WAY = 4
_MOST_REFUSING_THREADS = 2  # One may only have been locked.


@dataclass(slots=True)
class _Progress:
    """What a restart may forget about a tournament."""

    kept_waiting_since: float | None = None  # By an ordinary match in its channel.
    refused_until: float = 0
    refusing_threads: int = 0
    hitch_since: dict[int, float] = field(default_factory=dict)  # By pairing.
    archived: set[int] = field(default_factory=set)


class PairingOpener:
    def __init__(
        self, core: Core, tournaments: TournamentStore, on_change: Callable[[str], None]
    ) -> None:
        self._core = core
        self._tournaments, self._on_change = tournaments, on_change
        self._progress = defaultdict[str, _Progress](_Progress)
        self._opening = core.timers.job("pairing", self._open)
        self._archiving = core.timers.job("archive", self._archive)

    def see_to(self, tournament: Tournament) -> None:
        """Start a job for each pairing that lacks its table, or is done with its thread."""
        for number in () if tournament.over else tournament.next_to_open(self.shown(tournament)):
            self._opening.wake(f"{tournament.id}/{number:02}")
        plan, archived = tournament.plan, self._progress[tournament.id].archived
        for number, pairing in enumerate(tournament.pairings):
            thread_id, done = pairing.thread_id, pairing.decided or tournament.over
            if done and thread_id and thread_id not in (plan.venue.channel_id, *archived):
                archived.add(thread_id)
                self._archiving.wake(f"{thread_id}/{tournament.match_id(number)}")

    def matches(self, tournament: Tournament) -> list[Match]:
        ids = map(tournament.match_id, tournament.open_pairings)
        return [match for id in ids if (match := self._core.live.get(id))]

    def shown(self, tournament: Tournament) -> set[str]:
        return {match.id for match in self.matches(tournament) if match.table_id}

    def is_stuck(self, tournament: Tournament) -> bool:
        """Whether a pairing has lacked its table for too long. Downtime does not count."""
        progress, now = self._progress[tournament.id], self._core.clock.now()
        progress.hitch_since = {n: progress.hitch_since.get(n, now) for n in tournament.hitches}
        return now - min(progress.hitch_since.values(), default=now) >= TABLE_WAITS

    def discard(self, id: str) -> None:
        self._progress.pop(id, None)

    async def call_off_all(self, tournament: Tournament) -> None:
        await asyncio.gather(*map(self._call_off, self.matches(tournament)))

    async def _call_off(self, match: Match) -> None:
        await self._core.presenter.close(match, Closure.CANCELLED)

    async def _archive(self, subject: str) -> float | None:
        """An archived thread refuses edits, so this waits for the match's last screen."""
        thread_id, _, match_id = subject.partition("/")
        if self._core.live.get(match_id) or self._core.presenter.is_painting(match_id):
            return _SOON
        if self._core.live.awake_in(int(thread_id)):  # They are having a rematch there.
            return None
        failure = await self._core.threads.archive(int(thread_id), without_players)
        return _AFTER_A_REFUSAL if failure is Failure.PASSING else None

    async def _playable(self, id: str, number: int) -> Tournament | None:
        tournament = await self._tournaments.find(id)
        return tournament if tournament and tournament.can_be_played(number) else None

    async def _open(self, subject: str) -> float | None:
        id, number = subject[:-3], int(subject[-2:])
        if (tournament := await self._playable(id, number)) is None:
            return None
        if not tournament.pairings[number].thread_id:
            return await self._find_it_a_place(tournament, number)
        live, match_id = self._core.live, tournament.match_id(number)
        if match_id in self.shown(tournament) and number not in tournament.hitches:
            return None  # A pass asked for it again while its table was on its way.
        if not (live.get(match_id) or await self._core.store.find(match_id)):
            return await self._open_match(tournament, number)
        if (match := await live.find(match_id, tournament.plan.venue.guild_id)) and match.live:
            with suppress(Refused):  # It has been closed, and its verdict says so.
                await self._core.presenter.see_to_table(match)
            return await self._after_opening(id, number, match_id)
        # It is over. If it was closed as damaged, it has no verdict of its own.
        await self._core.database.commit(partial(queries.add_verdict, id, match_id, How.LOST, 0))
        self._on_change(id)
        return None

    async def _after_opening(self, id: str, number: int, match_id: str) -> float | None:
        """The tournament may have ended, or lost a player, while Discord was being waited for."""
        tournament = await self._playable(id, number)
        if (match := self._core.live.get(match_id)) is None:
            return None
        if tournament is None:
            await self._call_off(match)
        elif match.table_id is None:
            await self._note(id, number, Hitch.TROUBLE)
            return _SOON
        else:
            self._on_change(id)
        return None

    async def _find_it_a_place(self, tournament: Tournament, number: int) -> float | None:
        """A thread of its own or, where there can be none, the tournament's channel."""
        id, venue = tournament.id, tournament.plan.venue
        if tournament.plan.threads and not self._core.threads.may_make(venue):
            tournament = await self._tournaments.change(id, Tournament.do_without_threads)
        place = await self._thread(tournament, number) if tournament.plan.threads else None
        if place is Failure.PASSING:
            await self._note(id, number, Hitch.TROUBLE)
            return _SOON
        thread_id = place if isinstance(place, int) else venue.channel_id
        with suppress(Refused):  # It has gone.
            give = partial(Tournament.give_thread, number=number, thread_id=thread_id)
            if not (await self._tournaments.change(id, give)).over:
                self._on_change(id)
                return None
        if isinstance(place, int):
            await self._core.threads.archive(place, without_players)
        return None

    async def _thread(self, tournament: Tournament, number: int) -> int | Failure:
        plan, now = tournament.plan, self._core.clock.now()
        t = self._core.languages.of(plan.settings.language)
        start, *names = thread_names(t, tournament, number)
        thread = None
        if asked_at := tournament.pairings[number].thread_asked_at:
            thread = await self._core.threads.find(plan.venue, start, plan.opened_as)
            if thread is None and abs(now - asked_at) < _THREAD_ON_ITS_WAY:
                return Failure.PASSING
        if thread is None:
            ask = partial(Tournament.ask_for_thread, number=number, now=now, seen=asked_at)
            await self._tournaments.change(tournament.id, ask)
            async with if_slow(partial(self._note, tournament.id, number, Hitch.SLOW_THREADS)):
                thread = await self._core.threads.make(plan.venue, *names)
        if not isinstance(thread, Failure):
            return thread.channel_id
        _log.warning("Tournament %s got no thread for a match (%s)", tournament.id, thread)
        return thread

    async def _open_match(self, tournament: Tournament, number: int) -> float | None:
        id, match, now = tournament.id, tournament.match(number), self._core.clock.now()
        progress, shared = self._progress[id], match.venue == tournament.plan.venue
        if shared and (
            now < progress.refused_until or not self._core.threads.may_post(tournament.plan.venue)
        ):
            await self._note(id, number, Hitch.REFUSED)
            return _SOON
        try:
            await self._core.presenter.open(match)
        except Busy as busy:
            # A pairing's thread is its own. The tournament's channel is everyone's, for a while.
            intruder = self._core.live.get(busy.match.id)
            if intruder and not tournament_of(intruder.terms):
                if shared and progress.kept_waiting_since is None:
                    progress.kept_waiting_since = now
                if not shared or now - (progress.kept_waiting_since or now) >= PAIRING_WAITS:
                    await self._call_off(intruder)
            await self._note(id, number, None)
            return _SOON
        except Refused as refusal:
            if refusal.reason is not Reason.CANNOT_POST:
                raise
            await self._after_a_refusal(tournament, number, match)
            return None
        if shared:
            progress.kept_waiting_since = None
        return await self._after_opening(id, number, match.id)

    async def _after_a_refusal(self, tournament: Tournament, number: int, match: Match) -> None:
        """The match has been closed, and its verdict has it dealt again."""
        id = tournament.id
        if match.venue == tournament.plan.venue:
            self._progress[id].refused_until = self._core.clock.now() + _AFTER_A_REFUSAL
        elif (fresh := await self._tournaments.find(id)) and not fresh.was_lost(match.id):
            await self._tournaments.change(id, lambda it: it.move_to_the_channel(number))
            self._progress[id].refusing_threads += 1
            if self._progress[id].refusing_threads >= _MOST_REFUSING_THREADS:
                await self._tournaments.change(id, Tournament.do_without_threads)
            assert match.venue
            self._archiving.wake(f"{match.venue.channel_id}/{match.id}")
        self._on_change(id)

    async def _note(self, id: str, number: int, hitch: Hitch | None) -> None:
        tournament = await self._playable(id, number)
        if tournament and tournament.hitches.get(number) != hitch:
            with suppress(Refused):  # It has just gone.
                note = partial(Tournament.note_hitch, number=number, hitch=hitch)
                await self._tournaments.change(id, note)
            self._on_change(id)
