"""Giving a match a new thread, which Discord may take minutes over, and telling whoever asked."""

import asyncio

import discord
from cachetools import LRUCache

from bot.matches.match import Match
from bot.runtime.refusals import Refused
from bot.tables.core import Core
from bot.tables.screens import lobby
from bot.ui.delivery.address import Address
from bot.ui.delivery.content import Content
from bot.ui.delivery.discord_errors import Failure
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.slow_calls import SLOW_AFTER, if_slow
from cogs.game import screens

_ANSWERS_REMEMBERED = 1_000


class ThreadOpener:
    """Carries out `Play in a thread`. Its button stays until the match is open, for another try."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self._taken_up = LRUCache[int, bool](_ANSWERS_REMEMBERED)  # By the busy answer's id.

    def has_taken_up(self, reply: Reply) -> bool:
        return _clicked(reply) in self._taken_up

    async def open(self, reply: Reply, match: Match) -> None:
        """If it is slow, it goes on after this returns: only so many clicks are handled at once."""
        self._taken_up[_clicked(reply)] = True
        opening = self._core.transport.start(self._open_and_tell(reply, match))
        await asyncio.wait([opening], timeout=SLOW_AFTER)

    async def _open_and_tell(self, reply: Reply, match: Match) -> None:
        """The click's token may die during the wait, so nothing depends on what it sends."""
        attempt, t = self._core.transport.attempt, reply.t
        told: list[discord.Message | Failure] = []

        async def tell_to_wait() -> None:
            told.append(await attempt(reply.tell(screens.thread_delayed(t))))

        try:
            async with if_slow(tell_to_wait):
                await self._open(reply, match)
        except Exception as error:
            self._taken_up.pop(_clicked(reply), None)
            await attempt(reply.tell(self._core.boundary.explain(t, error)))
        else:
            assert match.venue
            await attempt(reply.edit(screens.in_a_thread(t, match.venue.channel_id)))
            if told:  # They have looked away by now, and an edit notifies nobody.
                public = reply.in_public(match.settings)
                ping = Content(public, screens.thread_ready(public, reply.person.id))
                await self._core.sender.post(Address(match.venue), ping)
        for notice in told:
            if not isinstance(notice, Failure):
                await attempt(notice.delete())

    async def _open(self, reply: Reply, match: Match) -> None:
        names = lobby.thread_names(
            reply.in_public(match.settings), self._core.presenter.view(match)
        )
        venue = await self._core.threads.make(reply.venue, *names)
        if venue is Failure.PASSING:
            raise Refused("Discord is having trouble making threads. Try again in a few minutes.")
        if isinstance(venue, Failure):
            raise Refused(
                "Discord would not let me make a thread here. "
                "I need the Create Public Threads and Send Messages in Threads permissions."
            )
        match.venue = venue
        try:
            await self._core.presenter.open(match)
        except Exception:
            # Deleting it would need Manage Threads.
            self._core.transport.start(self._core.threads.archive(venue.channel_id))
            raise


def _clicked(reply: Reply) -> int:
    assert reply.interaction.message
    return reply.interaction.message.id
