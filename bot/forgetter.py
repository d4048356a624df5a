"""Forgetting a user, wherever they are: in matches, tournaments, roles, memory and the database."""

import asyncio
from collections.abc import Collection
from contextlib import suppress

from bot.config import Config
from bot.crier import Crier
from bot.director import Director
from bot.matches import seating
from bot.matches.deadlines import Deadline, Kind
from bot.matches.live import LiveMatches
from bot.matches.refusals import Refused
from bot.presenter import Presenter
from bot.storage import forget_requests, forget_user, stats, tournaments
from bot.storage.errors import Unavailable
from bot.storage.forget_requests import Request
from bot.ui.delivery.avatars import Avatars

_REQUESTS = Deadline(Kind.FORGET)
_LOOK_EVERY = 2
_WAITS, _WAIT_SECONDS = 32, 0.25  # For another process to do its part.


class Forgetter:
    """A match is changed only by the process that runs it, so the others leave it a request."""

    def __init__(
        self,
        config: Config,
        live: LiveMatches,
        presenter: Presenter,
        director: Director,
        crier: Crier,
        avatars: Avatars,
    ) -> None:
        self._live, self._database, self._presenter = live, live.database, presenter
        self._director, self._crier, self._avatars = director, crier, avatars
        self.handlers = {Kind.FORGET: self.answer_requests}
        live.deadlines.set(_REQUESTS, live.clock.now())

    async def forget(self, user_id: int) -> bool:
        """False if a process that runs one of their matches is away. It will catch up."""
        live = self._live
        entered = await tournaments.withdraw(self._database, user_id)  # First, or more would open.
        asked = await self._ask_the_others(user_id, entered)
        await self._unseat(user_id, [match.id for match in live.of_member(user_id)])
        await self._crier.take_roles_from(user_id)
        await self._erase(user_id)
        for id, guild_id in entered:
            if live.shards.has(guild_id):
                self._director.wake(id)
        return await self._carried_out(asked)

    async def answer_requests(self, _: str) -> None:
        """For when its deadline is due. A process that has every shard looks once, at its start."""
        live = self._live
        live.deadlines.cancel(_REQUESTS)
        again = True
        try:
            with suppress(Unavailable):
                for request in await forget_requests.waiting(self._database):
                    if live.shards.has(request.guild_id):
                        await self._answer(request)
                again = not live.shards.whole
        finally:
            if again:
                live.deadlines.set(_REQUESTS, live.clock.now() + _LOOK_EVERY)

    async def _answer(self, request: Request) -> None:
        user_id, _, subject = request
        await self._unseat(user_id, [subject])
        self._director.wake(subject)  # It finds nothing if that is a match.
        if any(each.user_id == user_id for each in await stats.finishers(self._database, subject)):
            await self._erase(user_id)  # It has just ended with them in it.
        else:  # Their results are gone already, and any since then are theirs to keep.
            self._avatars.forget(user_id)
            await self._database.erase_deleted()
        await forget_requests.remove(self._database, [request])

    async def _ask_the_others(self, user_id: int, entered: list[tuple[str, int]]) -> set[Request]:
        if (shards := self._live.shards).whole:
            return set()
        theirs = await forget_user.live_elsewhere(self._database, user_id, shards)
        theirs += [(id, guild_id) for id, guild_id in entered if not shards.has(guild_id)]
        if asked := {Request(user_id, guild_id, id) for id, guild_id in theirs}:
            await forget_requests.add(self._database, asked)
        return asked

    async def _carried_out(self, asked: set[Request]) -> bool:
        for _ in range(_WAITS):
            if not asked or asked.isdisjoint(await forget_requests.waiting(self._database)):
                return True
            await asyncio.sleep(_WAIT_SECONDS)
        return False

    async def _unseat(self, user_id: int, match_ids: Collection[str]) -> None:
        async def unseat(match_id: str) -> None:
            with suppress(Refused):  # It ended in the meantime.
                update = await self._live.insist(match_id, seating.forget, user_id)
                await self._presenter.present(update)

        # Together, or one table could still name them while another was being painted.
        await asyncio.gather(*map(unseat, match_ids))

    async def _erase(self, user_id: int) -> None:
        await forget_user.forget(self._database, user_id, now=self._live.clock.on_discord())
        self._avatars.forget(user_id)
