"""Running tournaments. Each job reads one from the database and does whatever it still lacks.

So a job may be cut off anywhere: the next one, after a restart too, carries on from there. The
bracket and each pairing have jobs of their own, because Discord can keep any call waiting.
"""

import asyncio
from contextlib import suppress
from functools import partial

import discord

from bot.bracket_keeper import BracketKeeper
from bot.community.tournament import Status, Tournament
from bot.community.tournament_store import TournamentStore
from bot.matches import seating
from bot.matches.deadlines import Kind
from bot.matches.jobs import Job
from bot.matches.live import LiveMatches
from bot.matches.match import Match
from bot.matches.refusals import Refused
from bot.pairing_opener import PairingOpener
from bot.presenter import Presenter
from bot.storage import tournaments as storage
from bot.ui.delivery.avatars import Avatars
from bot.ui.delivery.bulletins import Bulletin, Bulletins
from bot.ui.delivery.discord_errors import Failure
from bot.ui.delivery.threads import Threads
from bot.ui.screens import tournament as screens

# A job also runs whenever something happens. These are for what no event tells of.
_AGAIN_AFTER, _SOON, _WHILE_SIGNING_UP = 60, 10, 3_600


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
        self._bulletins = bulletins
        self.tournaments = TournamentStore(live.database)
        self.keeper = BracketKeeper(self.tournaments, bulletins, avatars)
        self._pass = Job(Kind.TOURNAMENT, self._move_on, live.deadlines, live.clock)
        self._bracket = Job(Kind.BRACKET, self._show, live.deadlines, live.clock)
        self.wake = self._pass.wake
        self.keeper.on_behind = self._bracket.wake
        self._opener = PairingOpener(
            live, presenter, threads, bulletins, self.tournaments, self.wake
        )
        jobs = (self._pass, self._bracket, *self._opener.jobs)
        self.handlers = {job.kind: job.run for job in jobs}

    def match_ended(self, match: Match) -> None:
        """Its verdict has been saved with it, so the next pass moves the winner on."""
        if match.fixture:
            self.wake(match.fixture.tournament_id)

    async def cancel(self, id: str) -> None:
        await self.tournaments.change(id, Tournament.cancel)
        self.wake(id)

    async def withdraw(self, id: str, user_id: int) -> None:
        """They resign any match of it that they are playing. Raises Refused."""
        await self.tournaments.change(id, partial(Tournament.leave, user_id=user_id))
        self.wake(id)
        for match in self._live.of_member(user_id):
            if match.fixture and match.fixture.tournament_id == id:
                with suppress(Refused):  # It has just ended.
                    update = await self._live.insist(match.id, seating.resign, user_id)
                    await self._presenter.present(update)

    async def entered_by(self, guild_id: int, user_id: int) -> list[Tournament]:
        """This server's tournaments that they are still in."""
        ids = await storage.in_server(self._live.database, guild_id)
        found = [await self.tournaments.find(id) for id in ids]
        return [each for each in found if each and each.is_in(user_id)]

    async def _move_on(self, id: str) -> float | None:
        """Start it, move winners on, and hand out what that leaves to do."""
        if (tournament := await self.tournaments.find(id)) is None:
            self._forget(id)
            return None
        plan, now = tournament.plan, self._live.clock.on_discord()
        guild = self._client.get_guild(plan.venue.guild_id)
        if (guild is None or guild.unavailable) and not tournament.over:
            return _AGAIN_AFTER
        if plan.status is Status.SIGN_UP and plan.starts_at and plan.starts_at <= now:
            await self.tournaments.start(tournament, on_time=True)
        tournament = await self.tournaments.change(id, self._settle)
        if not tournament.over and self._opener.is_stuck(tournament):
            tournament = await self.tournaments.change(id, lambda it: it.cancel(Status.UNSHOWN))
        self._opener.see_to(tournament)
        self._bracket.wake(id)
        if tournament.over:
            await self._close_matches(tournament)
            return None
        if tournament.plan.status is Status.RUNNING:
            return _AGAIN_AFTER
        return min(plan.starts_at - now, _WHILE_SIGNING_UP) if plan.starts_at else _WHILE_SIGNING_UP

    def _settle(self, tournament: Tournament) -> None:
        in_play = {match.id for match in self._opener.matches(tournament)}
        tournament.settle(self._live.clock.on_discord(), in_play, self._opener.shown(tournament))

    async def _close_matches(self, tournament: Tournament) -> None:
        await asyncio.gather(*map(self._opener.call_off, self._opener.matches(tournament)))

    async def _show(self, id: str) -> float | None:
        """Keep the bracket current. Once it shows the end, the tournament can go."""
        tournament = await self.tournaments.find(id)  # First: the bracket is at least this new.
        failure = await self.keeper.show(id)
        if tournament is None or failure is Failure.PASSING:
            return _SOON if tournament else None
        if tournament.over:
            return await self._wind_up(tournament)
        if failure is Failure.CHANNEL_GONE:
            await self.cancel(id)
        return None

    async def _wind_up(self, tournament: Tournament) -> float | None:
        self._opener.see_to(tournament)
        await self._close_matches(tournament)
        if (fresh := await self.tournaments.find(tournament.id)) and fresh.champion:
            t = self._bulletins.languages.of(fresh.plan.settings.language)
            mark = screens.champions_mark(fresh)
            frames = [
                screens.champions_frame(t, each) for each in (fresh, screens.without_names(fresh))
            ]
            told = await self._bulletins.post_once(
                fresh.plan.venue, Bulletin(t, frames[0], frames[1]), mark, nonce=fresh.id
            )
            if told is Failure.PASSING:
                return _SOON
        await storage.remove(self._live.database, tournament.id)
        self._forget(tournament.id)
        return None

    def _forget(self, id: str) -> None:
        self.keeper.discard(id)
        self._opener.discard(id)
