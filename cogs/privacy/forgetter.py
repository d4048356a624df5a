"""The running bot's part in forgetting a user: their seats, their role and their avatar."""

import asyncio
from contextlib import suppress

from bot.config import Config
from bot.matches import seating
from bot.matches.live import LiveMatches
from bot.runtime.deadlines import Kind
from bot.runtime.jobs import Job
from bot.runtime.refusals import Refused
from bot.storage.errors import Unavailable
from bot.tables.presenter import Presenter
from bot.ui.delivery.avatars import Avatars
from cogs.privacy import queries, requests
from cogs.privacy.receipts import Receipts
from cogs.privacy.requests import AVATAR, ROLE, Request
from cogs.seasons.announcer import SeasonAnnouncer
from cogs.tournaments.runner import TournamentRunner

_REQUESTS, _RECEIPTS = "requests", "receipts"
_LOOK_EVERY, _COPY_EVERY = 2, 3_600


class Forgetter:
    """Carries out the requests that `/forget-me`, `warbot forget` or a restore left our shards."""

    def __init__(
        self,
        config: Config,
        live: LiveMatches,
        presenter: Presenter,
        runner: TournamentRunner,
        announcer: SeasonAnnouncer,
        avatars: Avatars,
    ) -> None:
        self._live, self._database, self._presenter = live, live.database, presenter
        self._runner, self._announcer, self._avatars = runner, announcer, avatars
        self._receipts = Receipts(live.database, config)
        self._job = Job(Kind.FORGET, self._work, live.deadlines, live.clock)
        self.handlers = {Kind.FORGET: self._job.run}

    async def start(self) -> None:
        await self._receipts.catch_up(self._live.clock.on_discord())
        self._job.wake(_REQUESTS)
        self._job.wake(_RECEIPTS, _COPY_EVERY)

    async def forget(self, user_id: int) -> bool:
        """False if a process that has a part to do is away. It will catch up."""
        await self._receipts.forget(user_id, self._live.clock.on_discord())
        self._avatars.forget(user_id)  # We may have seen it in a server where they never played.
        await self._answer_requests(user_id)
        everywhere = await requests.carried_out(self._database, user_id)
        await self._database.erase_deleted()
        return everywhere

    async def _work(self, subject: str) -> float:
        with suppress(Unavailable):
            if subject == _RECEIPTS:  # A process on another host has written only its own files.
                await self._receipts.copy_to_files()
            elif await self._answer_requests():
                await self._database.erase_deleted()
        return _COPY_EVERY if subject == _RECEIPTS else _LOOK_EVERY

    async def _answer_requests(self, user_id: int | None = None) -> bool:
        """Returns whether there were any. None is every user."""
        ours = [
            request
            for request in await requests.waiting(self._database)
            if self._live.shards.has(request.guild_id) and user_id in (None, request.user_id)
        ]
        # Together, or one table could still name them while another was being painted.
        await asyncio.gather(*map(self._answer, ours))
        return bool(ours)

    async def _answer(self, request: Request) -> None:
        user_id, guild_id, subject = request
        self._avatars.forget(user_id)
        if subject == ROLE:
            await self._announcer.take_roles_from(user_id, guild_id)
        elif subject != AVATAR:
            with suppress(Refused):  # It has ended, or is a tournament.
                update = await self._live.insist(subject, seating.forget, user_id)
                await self._presenter.present(update)
            self._runner.wake(subject)  # It finds nothing if that is a match.
        await queries.finish(self._database, request, self._live.clock.on_discord())
