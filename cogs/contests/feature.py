"""/war daily and its buttons."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from discord.ext import commands

from bot.feature import Feature
from bot.matches import orders
from bot.matches.match import Order
from bot.matches.settings import load_settings
from bot.runtime.refusals import Reason, Refused
from bot.runtime.sweeper import SWEEP_EVERY
from bot.storage.schema import daily_attempts
from bot.storage.user_data import UserData
from bot.tables.allowed_channels import may_play_here
from bot.tables.clicks import ORDERS
from bot.tables.core import Core
from bot.tables.screens import illustration
from bot.ui.delivery.commands import command
from bot.ui.delivery.content import Content, Picture, naming
from bot.ui.delivery.draft import Draft
from bot.ui.delivery.reply import Reply
from bot.ui.frames.buttons import Click
from bot.ui.i18n import N_
from cogs.contests import queries as storage
from cogs.contests import screens
from cogs.contests.daily import Attempt, Daily, day_in

_ORDERS: dict[int, Order] = {slot: ORDERS[action] for action, slot in screens.SLOTS.items()}


class Contests(Feature):
    user_data = UserData([daily_attempts.c.user_id], storage.erase)

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.daily = Daily(core.database, core.clock)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.routes = {screens.DAILY: self._play, screens.SHARE: self._share}
        self._pruning = core.timers.job("prune daily deals", self._prune)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._pruning.wake()

    async def _prune(self, _: str) -> float:
        await storage.prune(self.core.database, self.daily.today, self.core.config.keep_moves_days)
        return SWEEP_EVERY

    @command("war daily", N_("Play today's deal, which is the same for everyone"))
    async def open(self, reply: Reply) -> None:
        settings = await load_settings(self.core.database, reply.venue.guild_id)
        async with self._locks.setdefault(reply.person.id, asyncio.Lock()):
            attempt = await self.daily.open(reply.venue, reply.person, settings.table)
            await self._show(reply, reply.tell, attempt)
        if await self.daily.is_going(attempt.day - 1, reply.person.id):
            await reply.tell(screens.unfinished_frame(reply.t, attempt.day - 1))
        await self.daily.hard_score(attempt.day)  # So that no result has to wait for it.

    async def _play(self, reply: Reply, click: Click) -> None:
        user_id, act = reply.person.id, self.daily.act
        async with self._locks.setdefault(user_id, asyncio.Lock()):
            attempt = await self._find(reply, click)
            with suppress(Refused):  # A stale click is answered with the table as it stands.
                if order := _ORDERS.get(click.slot):
                    attempt = await act(attempt, orders.give_order, user_id, click.number, order)
                else:
                    attempt = await act(attempt, orders.lay_card, user_id, click.number, click.slot)
            await self._show(reply, reply.edit, attempt)

    async def _share(self, reply: Reply, click: Click) -> None:
        attempt, guild_id = await self._find(reply, click), reply.venue.guild_id
        if attempt.match.live:
            raise Refused(Reason.STALE)
        if attempt.late:
            raise Refused(
                "You finished after the day was over, so that result cannot be shared. "
                "`/war daily` opens today's deal."
            )
        settings = await load_settings(self.core.database, guild_id)
        if not await may_play_here(reply, settings):
            return
        entry = (self.core.database, guild_id, attempt.day, reply.person.id)
        if not await storage.is_entered(*entry):
            raise Refused("That result was taken off this server's board.")
        notes = await self.daily.score_notes(attempt, reply.person.id)
        if not await storage.mark_shared(*entry):
            raise Refused("You have already shared that result here.")
        try:
            t, view = reply.in_public(settings.table), self.daily.view(attempt)
            content = naming(
                t,
                lambda it: screens.shared_frame(t, it, attempt.day, notes),
                view,
                view.without_names(),
            )
            await self.core.sender.answer(reply, reply.post, content)
        except Exception:
            await storage.mark_shared(*entry, shared=False)
            raise

    async def _find(self, reply: Reply, click: Click) -> Attempt:
        if (day := day_in(click.subject)) is None:
            raise Refused(Reason.UNKNOWN_BUTTON)
        return await self.daily.find(day, reply.person)

    async def _show(
        self, reply: Reply, send: Callable[[Draft], Awaitable[object]], attempt: Attempt
    ) -> None:
        t, view, day = reply.t, self.daily.view(attempt), attempt.day
        today = self.daily.today
        if view.live:
            plain, pictured = (screens.table_frame(t, view, day, today, p) for p in (False, True))
        else:
            notes = await self.daily.score_notes(attempt, reply.person.id)
            plain = pictured = screens.result_frame(t, view, day, notes, attempt.late, today)
        picture = None
        if view.settings.pictures:
            portraits = self.core.avatars.of(reply.venue.guild_id, [reply.person.id])
            picture = Picture(
                illustration.scene(t, view, portraits), illustration.alt_text(t, view)
            )
        content = Content(t, lambda _, shown: pictured if shown else plain, picture)
        await self.core.sender.answer(reply, send, content)
