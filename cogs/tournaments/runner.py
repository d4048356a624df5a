"""Running tournaments. Each job reads one from the database and does whatever it still lacks.

So a job may be cut off anywhere: the next one, after a restart too, carries on from there. The
bracket and each pairing have jobs of their own, because Discord can keep any call waiting.
"""

from contextlib import suppress
from functools import partial

from bot.matches import seating
from bot.matches.match import Closure
from bot.runtime.refusals import Refused
from bot.tables.core import Core
from bot.ui.delivery.discord_errors import Failure
from cogs.tournaments import announcements, queries
from cogs.tournaments.bracket_messages import BracketMessages
from cogs.tournaments.fixture import tournament_of
from cogs.tournaments.pairing_opener import PairingOpener
from cogs.tournaments.store import TournamentStore
from cogs.tournaments.tournament import Status, Tournament

# A job also runs whenever something happens. These are for what no event tells of.
_AGAIN_AFTER, _SOON, _WHILE_SIGNING_UP = 60, 10, 3_600
_FOR_THREADS = 2  # The bracket waits so long for links to them, to show several in one edit.


class TournamentRunner:
    def __init__(self, core: Core) -> None:
        self._core = core
        self.tournaments = TournamentStore(core.database)
        passes = core.timers.job("tournament", self._move_on)
        self.wake, self.brackets = passes.wake, BracketMessages(core, passes, self.tournaments)
        self._showing = core.timers.job("bracket", self._show)
        remind = partial(announcements.remind, core, self.tournaments)
        self._remind = core.timers.job("reminder", remind).wake
        self._opener = PairingOpener(core, self.tournaments, self.wake)
        self._announced: set[str] = set()

    async def cancel(self, id: str) -> None:
        await self.tournaments.change(id, Tournament.cancel)
        self.wake(id)

    async def withdraw(self, id: str, user_id: int) -> None:
        """They resign any match of it that they are playing. Raises Refused."""
        await self.tournaments.change(id, partial(Tournament.leave, user_id=user_id))
        live = self._core.live.of_member(user_id)
        if not (theirs := [match for match in live if tournament_of(match.terms) == id]):
            self.wake(id)  # As the end of their match would.
        for match in theirs:
            if match.table_id is None:  # Nobody loses a match that they could not see.
                await self._core.presenter.close(match, Closure.UNSHOWN)
                continue
            with suppress(Refused):  # It has just ended.
                update = await self._core.live.insist(match.id, seating.resign, user_id)
                await self._core.presenter.present(update)

    async def entered_by(self, guild_id: int, user_id: int) -> list[Tournament]:
        """This server's tournaments that they are still in."""
        return [each for each in await self.tournaments.in_server(guild_id) if each.is_in(user_id)]

    async def withdraw_from_all(self, guild_id: int, user_id: int) -> None:
        for tournament in await self.entered_by(guild_id, user_id):
            with suppress(Refused):  # It has just ended.
                await self.withdraw(tournament.id, user_id)

    async def _move_on(self, id: str) -> float | None:
        """Start it, move winners on, and hand out what that leaves to do."""
        try:
            tournament = await self.tournaments.change(id, self._settle)
        except Refused:  # It has gone.
            self._forget(id)
            return None
        if self._waits_for_its_server(tournament):
            return _AGAIN_AFTER
        plan, now = tournament.plan, self._core.clock.on_discord()
        if plan.status is Status.SIGN_UP and plan.starts_at and plan.starts_at <= now:
            await self.tournaments.start(tournament, on_time=True)
            tournament = await self.tournaments.change(id, self._settle)
        if not tournament.over and self._opener.is_stuck(tournament):
            tournament = await self.tournaments.change(id, lambda it: it.cancel(Status.UNSHOWN))
        self._opener.see_to(tournament)
        self._showing.wake_within(id, seconds=_FOR_THREADS * tournament.awaits_a_thread)
        if tournament.over:
            await self._opener.call_off_all(tournament)
            return None
        if tournament.plan.status is Status.RUNNING:
            return _AGAIN_AFTER
        if (reminds_at := tournament.reminds_at) and reminds_at <= now:
            self._remind(id)
        ahead = [at - now for at in (reminds_at, plan.starts_at) if at and at > now]
        return min([*ahead, _WHILE_SIGNING_UP])

    def _waits_for_its_server(self, tournament: Tournament) -> bool:
        guild = self._core.client.get_guild(tournament.plan.venue.guild_id)
        return (guild is None or guild.unavailable) and not tournament.over

    def _settle(self, tournament: Tournament) -> None:
        if self._waits_for_its_server(tournament):
            return
        in_play = {match.id for match in self._opener.matches(tournament)}
        tournament.settle(self._core.clock.on_discord(), in_play, self._opener.shown(tournament))

    async def _show(self, id: str) -> float | None:
        """Keep the bracket current. Once it shows the end, the tournament can go."""
        state = await self.brackets.state(id)
        tournament, failure = state.subject, await self.brackets.refresh(state)
        if tournament.over:
            self._opener.see_to(tournament)
            await self._opener.call_off_all(tournament)
            if Failure.PASSING in (failure, await self._announce_champion(id)):
                return _SOON
            await queries.remove(self._core.database, id)
            self._forget(id)
        elif failure is Failure.CHANNEL_GONE:
            await self.cancel(id)
        return None

    async def _announce_champion(self, id: str) -> Failure | None:
        tournament = await self.tournaments.find(id)
        if not (tournament and tournament.champion) or id in self._announced:
            return None
        told = await announcements.crown(self._core, tournament, tournament.champion)
        if told is not Failure.PASSING:
            self._announced.add(id)
        return told

    def _forget(self, id: str) -> None:
        self._announced.discard(id)
        self.tournaments.discard(id)
        self.brackets.discard(id)
        self._opener.discard(id)
