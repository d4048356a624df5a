"""/forget-me, and carrying out the requests that any erasure leaves for our shards."""

import asyncio
from contextlib import suppress

from bot.feature import Feature, PutOff
from bot.matches import seating
from bot.runtime import personal_caches
from bot.runtime.allowances import Allowance
from bot.runtime.calendar import DAY
from bot.runtime.refusals import Refused
from bot.storage import exclusions
from bot.storage.errors import Unavailable
from bot.tables.core import Core
from bot.ui.delivery.commands import command
from bot.ui.delivery.reply import Reply
from bot.ui.frames.buttons import Click
from bot.ui.i18n import N_
from cogs.privacy import requests, screens
from cogs.privacy.queries import Erasure
from cogs.privacy.receipts import Receipts
from cogs.privacy.requests import Request

ERASURES = Allowance(per_minute=3)
_LOOK_EVERY, _COPY_EVERY = 2, 3_600
_FIRST_WAIT, _LONGEST_WAIT = 2, 3_600
_ALL_HAVE_LOOKED = 3
_EMPTY_CACHES_AFTER = 60  # Everyone is then drawn again, so erasures that come together share one.


class Privacy(Feature):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.routes = {screens.FORGET: self._forget_me}
        self._erasure = Erasure(core.database, core.user_data)
        self._receipts = Receipts(self._erasure, core.config)
        self._put_off: dict[Request, tuple[float, float]] = {}  # Since when, and for how long.
        self._first_seen: dict[Request, float] = {}
        self._emptying = core.timers.job("personal caches", _empty_caches)

    async def cog_load(self) -> None:
        """Before any timer or click can show someone whom a backup has brought back."""
        await self._receipts.catch_up(self.core.clock.on_discord())
        self.core.timers.job("forget", self._look_for_requests).wake()
        self.core.timers.job("receipts", self._copy_receipts).wake(after=_COPY_EVERY)
        self._emptying.wake(after=DAY)

    @command("forget-me", N_("Delete everything that this bot knows about you"))
    async def ask(self, reply: Reply) -> None:
        user_id, contact = reply.person.id, self.core.config.contact
        excluded = await exclusions.anywhere(self.core.database, user_id)
        await reply.tell(screens.confirm_forgetting(reply.t, user_id, contact, excluded))

    async def _forget_me(self, reply: Reply, click: Click) -> None:
        core, user_id = self.core, reply.person.id
        if click.subject != str(user_id):
            raise Refused("That button is for the person who asked for it.")
        core.allowances.spend(user_id, ERASURES)
        await self._receipts.forget(user_id, core.clock.on_discord())
        self._drop_from_memory(user_id)  # We may have seen them where they never played.
        await self._answer_requests(user_id)
        everywhere = await requests.carried_out(core.database, user_id, self._put_off)
        await core.database.erase_deleted()
        await reply.edit(screens.forgotten(reply.t, everywhere))

    def _drop_from_memory(self, user_id: int) -> None:
        self.core.avatars.forget(user_id)
        self._emptying.wake_within(seconds=_EMPTY_CACHES_AFTER)

    async def _look_for_requests(self, _: str) -> float:
        with suppress(Unavailable):
            if await self._answer_requests():
                await self.core.database.erase_deleted()
        return _LOOK_EVERY / 2 if self._first_seen else _LOOK_EVERY

    async def _copy_receipts(self, _: str) -> float:
        """A process on another host has written only its own files."""
        with suppress(Unavailable):
            await self._receipts.copy_to_files()
        return _COPY_EVERY

    async def _answer_requests(self, user_id: int | None = None) -> bool:
        """Returns whether any were carried out. None is every user."""
        waiting, now = await requests.waiting(self.core.database), self.core.clock.now()
        in_chats = [each for each in waiting if each.guild_id < 0]
        self._first_seen = {each: self._first_seen.get(each, now) for each in in_chats}
        for request in in_chats:
            self._drop_from_memory(request.user_id)
        ours = [each for each in waiting if self._is_ours(each) and user_id in (None, each.user_id)]
        # Together, or one table could still name them while another was being painted.
        return any(await asyncio.gather(*map(self._answer_if_due, ours)))

    def _is_ours(self, request: Request) -> bool:
        """Any process may have a chat's match in hand, so the one with shard 0 lets it go first."""
        core, seen_at = self.core, self._first_seen.get(request)
        if seen_at is not None and len(core.shards.ids) < core.shards.count:
            if core.live.get(request.subject):
                return True
            if core.clock.now() - seen_at < _ALL_HAVE_LOOKED:
                return False
        return core.shards.has(request.guild_id)

    async def _answer_if_due(self, request: Request) -> bool:
        since, wait = self._put_off.get(request, (0, 0))
        if 0 <= self.core.clock.now() - since < wait:
            return False
        try:
            await self._answer(request)
        except PutOff:
            wait = min(2 * wait or _FIRST_WAIT, _LONGEST_WAIT)
            self._put_off[request] = self.core.clock.now(), wait
            return False
        self._put_off.pop(request, None)
        return True

    async def _answer(self, request: Request) -> None:
        self._drop_from_memory(request.user_id)
        with suppress(Refused):  # It has ended, or is no match.
            update = await self.core.live.insist(request.subject, seating.forget, request.user_id)
            await self.core.presenter.present(update)
        for feature in self.core.client.cogs.values():
            if isinstance(feature, Feature):
                await feature.forget(*request)
        await self._erasure.finish(request, self.core.clock.on_discord())


async def _empty_caches(_: str) -> float:
    personal_caches.empty_all()
    return DAY
