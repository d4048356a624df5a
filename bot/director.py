"""Running tournaments. Each pass reads one from the database and does whatever it still lacks.

So a pass may be cut off anywhere: the next one, after a restart too, carries on from there.
"""

import logging
from contextlib import suppress
from functools import partial

import discord

from bot.bracket_keeper import BracketKeeper
from bot.community.bracket import How
from bot.community.tournament import Status, Tournament
from bot.community.tournament_store import TournamentStore
from bot.matches.channel_busy import Busy
from bot.matches.deadlines import Deadline, Kind
from bot.matches.limits import PAIRING_WAITS
from bot.matches.live import LiveMatches
from bot.matches.match import Closure, Match
from bot.matches.refusals import Reason, Refused
from bot.presenter import Presenter
from bot.storage import tournaments as storage
from bot.ui.delivery.avatars import Avatars
from bot.ui.delivery.bulletins import Bulletin, Bulletins
from bot.ui.delivery.discord_errors import Failure
from bot.ui.delivery.threads import Threads
from bot.ui.screens import tournament as screens

_log = logging.getLogger(__name__)
# A pass also runs whenever something happens. These are for what no event tells of.
_AGAIN_AFTER, _SOON, _WHILE_SIGNING_UP = 60, 5, 3_600
_THREAD_ON_ITS_WAY = 4


class Director:
    def __init__(
        self,
        client: discord.Client,
        live: LiveMatches,
        presenter: Presenter,
        threads: Threads,
        bulletins: Bulletins,
        avatars: Avatars,
    ) -> None:
        self._client, self._live, self._presenter = client, live, presenter
        self._threads, self._bulletins = threads, bulletins
        self.tournaments = TournamentStore(live.database)
        self.keeper = BracketKeeper(self.tournaments, bulletins, avatars)
        self.keeper.on_behind = self.wake
        self.handlers = {Kind.TOURNAMENT: self.run}
        self._passing: dict[str, bool] = {}  # And whether it was woken during the pass.
        self._kept_waiting: dict[str, float] = {}  # Since when, by an ordinary match.

    def wake(self, id: str, after: float = 0) -> None:
        self._live.deadlines.set(Deadline(Kind.TOURNAMENT, id), self._live.clock.now() + after)

    def match_ended(self, match: Match) -> None:
        """Its verdict has been saved with it, so the next pass moves the winner on."""
        if match.fixture:
            self.wake(match.fixture.tournament_id)

    async def cancel(self, id: str) -> None:
        await self.tournaments.change(id, Tournament.cancel)
        self.wake(id)

    async def run(self, id: str) -> None:
        """For when its deadline is due."""
        deadline, woken = Deadline(Kind.TOURNAMENT, id), id in self._passing
        self._live.deadlines.cancel(deadline)
        self._passing[id] = woken
        if woken:
            return
        wait: float | None = _SOON * 2  # If the pass fails.
        try:
            wait = await self._pass(id)
        except Refused:  # It changed or ended under us.
            wait = _SOON
        finally:
            if self._passing.pop(id):
                wait = 0
            if wait is not None and self._live.deadlines.due_at(deadline) is None:
                self.wake(id, wait)

    async def _pass(self, id: str) -> float | None:
        """Returns how soon the next is needed, if ever."""
        if (tournament := await self.tournaments.find(id)) is None:
            self.keeper.discard(id)
            return None
        plan, now = tournament.plan, self._live.clock.on_discord()
        guild = self._client.get_guild(plan.venue.guild_id)
        if (guild is None or guild.unavailable) and not tournament.over:
            return _AGAIN_AFTER
        if plan.status is Status.SIGN_UP and plan.starts_at and plan.starts_at <= now:
            await self.tournaments.start(tournament, on_time=True)
        tournament = await self.tournaments.change(id, self._settle)

        # Before any thread too, which takes a while with 32 of them.
        failure = await self.keeper.show(id)
        if tournament.over:
            return await self._wind_up(tournament, failure)
        if failure is Failure.CHANNEL_GONE:
            await self.cancel(id)
            return 0
        if tournament.plan.status is not Status.SIGN_UP:
            return await self._play_on(tournament)
        until_start = plan.starts_at - now if plan.starts_at else _WHILE_SIGNING_UP
        return min(until_start, _SOON * 2 if failure is Failure.PASSING else _WHILE_SIGNING_UP)

    async def _play_on(self, tournament: Tournament) -> float:
        """Open each pairing whose players are known, and show the bracket."""
        id, in_play = tournament.id, {m.id for m in self._matches(tournament) if m.table_id}
        lacking = [n for n in tournament.open_pairings if tournament.match_id(n) not in in_play]
        done = [await self._open_pairing(id, number) for number in lacking]
        if (failure := await self.keeper.show(id)) is Failure.CHANNEL_GONE:
            await self.cancel(id)
        return _AGAIN_AFTER if all(done) and failure is not Failure.PASSING else _SOON

    def _settle(self, tournament: Tournament) -> None:
        in_play = {match.id for match in self._matches(tournament)}
        tournament.settle(self._live.clock.on_discord(), in_play)

    def _matches(self, tournament: Tournament) -> list[Match]:
        ids = map(tournament.match_id, tournament.open_pairings)
        return [match for id in ids if (match := self._live.get(id))]

    async def _open_pairing(self, id: str, number: int) -> bool:
        """Give a pairing its thread, its match and its table. False if it has to wait."""
        live, tournament = self._live, await self.tournaments.find(id)
        if tournament is None or tournament.over or number not in tournament.open_pairings:
            return True
        match_id, venue = tournament.match_id(number), tournament.plan.venue
        if (match := await live.find(match_id, venue.guild_id)) and match.live:
            return await self._see_to_table(match)
        if await live.store.find(match_id):
            # It is over. If it was closed as damaged, it has no verdict of its own.
            async with live.database.write() as connection:
                await storage.add_verdict(id, match_id, How.LOST, 0, connection)
            self.wake(id)
            return True
        if not tournament.bracket.pairings[number].thread_id:
            if (thread_id := await self._thread_for(tournament, number)) is None:
                return False
            give = partial(Tournament.give_thread, number=number, thread_id=thread_id)
            tournament = await self.tournaments.change(id, give)
        if tournament.over or not {*tournament.bracket.seats(number)} <= {*tournament.entrants}:
            self.wake(id)
            return True
        return await self._open_match(id, tournament.match(number), venue.channel_id)

    async def _see_to_table(self, match: Match) -> bool:
        """A restart may have come just before its table was posted, or just after."""
        if not self._presenter.lacks_table(match):
            return True
        found = await self._bulletins.find(match.venue, match.id)
        if found is Failure.PASSING:
            return False
        with suppress(Refused):  # It has been closed, and its verdict says so.
            await self._presenter.see_to_table(match, found if isinstance(found, int) else None)
        return True

    async def _thread_for(self, tournament: Tournament, number: int) -> int | None:
        """None to try again soon. Where no thread can be made, the tournament's own channel."""
        plan, now = tournament.plan, self._live.clock.now()
        if not plan.threads:
            return plan.venue.channel_id
        t = self._bulletins.languages.of(plan.settings.language)
        start, *names = screens.thread_names(t, tournament, number)
        thread = None
        if asked_at := tournament.bracket.pairings[number].thread_asked_at:
            thread = await self._threads.find(plan.venue, start, plan.opened_as)
            if thread is None and abs(now - asked_at) < _THREAD_ON_ITS_WAY:
                return None
        if thread is None:
            ask = partial(Tournament.ask_for_thread, number=number, now=now, seen=asked_at)
            await self.tournaments.change(tournament.id, ask)
            thread = await self._threads.make(plan.venue, *names)
        if thread is Failure.PASSING:
            return None
        if isinstance(thread, Failure):
            _log.warning("Tournament %s plays a match without a thread (%s)", tournament.id, thread)
            return plan.venue.channel_id
        return thread.channel_id

    async def _open_match(self, id: str, match: Match, main_channel: int) -> bool:
        shared, now = match.venue.channel_id == main_channel, self._live.clock.now()
        try:
            await self._presenter.open(match)
        except Busy as busy:
            # A pairing's thread is its own. The tournament's channel is everyone's, for a while.
            intruder = self._live.get(busy.match.id)
            if intruder and not intruder.fixture:
                waited = now - self._kept_waiting.setdefault(id, now) if shared else PAIRING_WAITS
                if waited >= PAIRING_WAITS:
                    await self._presenter.close(intruder, Closure.CANCELLED)
            return False
        except Refused as refusal:
            if refusal.reason is not Reason.CANNOT_POST:  # Its verdict then says so.
                raise
        if shared:
            self._kept_waiting.pop(id, None)
        return True

    async def _wind_up(self, tournament: Tournament, failure: Failure | None) -> float | None:
        for match in self._matches(tournament):
            await self._presenter.close(match, Closure.CANCELLED)
        if failure is Failure.PASSING:
            return _SOON * 2
        if tournament.plan.status is Status.FINISHED and (
            fresh := await self.tournaments.find(tournament.id)
        ):
            t = self._bulletins.languages.of(fresh.plan.settings.language)
            mark = screens.champions_mark(fresh)
            frames = [
                screens.champions_frame(t, each) for each in (fresh, screens.without_names(fresh))
            ]
            told = await self._bulletins.post_once(
                fresh.plan.venue, Bulletin(t, frames[0], frames[1]), mark, nonce=fresh.id
            )
            if told is Failure.PASSING:
                return _SOON * 2
        await storage.remove(self._live.database, tournament.id)
        self.keeper.discard(tournament.id)
        self._kept_waiting.pop(tournament.id, None)
        return None
