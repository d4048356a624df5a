"""Opening the match that somebody asked for: here, in a new thread, or in place of their own."""

import zlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import discord

from bot.matches import seating, timeouts
from bot.matches.channel_busy import Busy
from bot.matches.match import Closure, Label, Match, Stage
from bot.matches.settings import ServerSettings, load_settings
from bot.matches.view import MatchView
from bot.runtime.allowances import Allowance
from bot.runtime.refusals import Reason, Refused
from bot.tables.allowed_channels import may_play_here
from bot.tables.core import Core
from bot.tables.guests import NOT_A_MEMBER, guest
from bot.ui.delivery import chats
from bot.ui.delivery.click_router import Routes
from bot.ui.delivery.reply import Reply
from bot.ui.frames import errors
from bot.ui.frames.buttons import Action, Click
from bot.ui.frames.request import COMPUTER, Request
from cogs.game import screens
from cogs.game.thread_opener import ThreadOpener
from cogs.variants import variants


class _Ways(NamedTuple):
    """The actions of the buttons that open one kind of proposal."""

    here: str
    in_a_thread: str
    instead: str  # Of the match that they are playing alone.


_ASKED = _Ways(Action.PLAY, "thread", "new")
_REPEATED = _Ways(Action.REMATCH, "rematch-thread", "rematch-new")
_Propose = Callable[[Reply, Click], Awaitable[Match | None]]
THREADS = Allowance(per_minute=4)


class NewMatches:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._opener = ThreadOpener(core)
        self.routes: Routes = {screens.GO_ON: self._go_on}
        for ways, propose in ((_ASKED, self._proposed_by), (_REPEATED, self._proposed_again)):
            self.routes[ways.here] = partial(self._here, ways, propose)
            self.routes[ways.in_a_thread] = partial(self._in_a_thread, propose)
            self.routes[ways.instead] = partial(self._instead, ways, propose)

    async def play(
        self,
        reply: Reply,
        request: Request,
        opponent: discord.abc.User | None,
        variant: Label | None,
        settings: ServerSettings,
    ) -> None:
        match = _proposed(reply, request, opponent, settings)
        match.variant = variant
        await self._open(reply, match, _ASKED, request.click(_ASKED.here))

    async def _here(self, ways: _Ways, propose: _Propose, reply: Reply, click: Click) -> None:
        if match := await propose(reply, click):
            await self._open(reply, match, ways, click)

    async def _in_a_thread(self, propose: _Propose, reply: Reply, click: Click) -> None:
        match = await propose(reply, click)
        if match and not self._opener.has_taken_up(reply):  # Or else it is a double click.
            self._core.allowances.spend(reply.person.id, THREADS)
            self._core.live.check_room_for(reply.person.id)
            await self._opener.open(reply, match)

    async def _instead(self, ways: _Ways, propose: _Propose, reply: Reply, click: Click) -> None:
        """Only the match that they were asked about is resigned, however often they click."""
        if (match := await propose(reply, click)) is None:
            return
        old, resigned = await self._core.live.at(reply.venue, reply.person.id), None
        if old and _number_of(old.id) == click.number:
            with suppress(Refused):  # It has just ended.
                resigned = await self._core.live.act(old.id, seating.resign, reply.person.id)
        try:
            await self._open(reply, match, ways, click)
        finally:
            if resigned:
                await self._core.presenter.present(resigned)

    async def _go_on(self, reply: Reply, click: Click) -> None:
        match = await self._core.live.at(reply.venue, reply.person.id)
        if match is None or match.id != click.subject:
            raise Refused(Reason.OVER)
        await self._core.presenter.post(match, reply)

    async def _open(self, reply: Reply, match: Match, ways: _Ways, click: Click) -> None:
        presenter, interaction = self._core.presenter, reply.interaction
        own_dm = chats.kind_of(interaction) is chats.Kind.BOTS_DM
        if match.solo_id or not (own_dm or chats.forces_privacy(interaction)):
            try:
                match = await presenter.open(match, reply)
            except Busy as busy:
                await self._when_busy(reply, match, ways, click, busy.match)
                return
            if match.solo_id or not reply.forced_private:
                return
            await presenter.close(match, Closure.CANCELLED)  # Discord had given no sign of it.
        alone = Request(match.mode, match.house, match.level, COMPUTER)
        await reply.tell(screens.nobody_could_join(reply.t, own_dm, alone.click(Action.PLAY)))

    async def _when_busy(
        self, reply: Reply, match: Match, ways: _Ways, click: Click, there: MatchView
    ) -> None:
        """The first click on Rematch proposes it. The others accept on its table, or by theirs."""
        core = self._core
        if match.solo_id:
            instead = Click(ways.instead, click.subject, _number_of(there.id))
            await reply.tell(screens.already_playing(reply.t, there, instead))
        elif there.stage is Stage.CHALLENGE and there.rematch_of == (match.rematch_of or ""):
            update = await core.live.act(there.id, seating.accept, reply.person)
            await reply.acknowledge()
            await core.presenter.present(update, beside=reply)
        elif (old := await core.live.at(reply.venue)) and timeouts.gives_way(old, core.clock.now()):
            await core.presenter.close(old, Closure.LAPSED)
            await self._open(reply, match, ways, click)
        else:
            possible = core.threads.can_make(reply.venue, reply.allowed)
            in_a_thread = Click(ways.in_a_thread, click.subject) if possible else None
            await reply.tell(errors.busy(reply.t, there, in_a_thread))

    async def _proposed_by(self, reply: Reply, click: Click) -> Match | None:
        if (request := Request.parse(click)) is None:
            raise Refused(Reason.UNKNOWN_BUTTON)
        database, guild_id = self._core.database, reply.venue.guild_id
        settings = await load_settings(database, guild_id)
        if not await may_play_here(reply, settings):
            return None
        match = _proposed(reply, request, await look_up(reply, request.opponent_id), settings)
        if request.variant:
            with suppress(Refused):  # If it has been deleted, its rules are played with no name.
                match.variant = (
                    await variants.with_code(database, guild_id, request.variant)
                ).label
        return match

    async def _proposed_again(self, reply: Reply, click: Click) -> Match | None:
        venue = reply.venue
        old = await self._core.live.find_from(venue, click.subject)
        if old is None:
            raise Refused(Reason.NO_REMATCH)
        settings = await load_settings(self._core.database, venue.guild_id)
        if not await may_play_here(reply, settings):
            return None
        return seating.propose_rematch(
            old, venue, settings.table_in(reply.servers_language), reply.person
        )


def _number_of(match_id: str) -> int:
    """For a button whose subject is taken, and has little room left."""
    return zlib.crc32(match_id.encode()) % 10_000


def _proposed(
    reply: Reply, request: Request, opponent: discord.abc.User | None, settings: ServerSettings
) -> Match:
    mode, house, level, *_ = request
    guests = [guest(reply, opponent)] if opponent else []
    match = seating.propose(
        reply.venue,
        mode,
        house,
        settings.table_in(reply.servers_language),
        reply.person,
        guests,
        level,
    )
    match.open_challenge = not guests and chats.kind_of(reply.interaction) is chats.Kind.DM
    return match


async def look_up(reply: Reply, user_id: int | None) -> discord.abc.User | None:
    client, guild = reply.interaction.client, reply.interaction.guild
    if client.user and user_id in (COMPUTER, client.user.id):
        return client.user
    if user_id is None:
        return None
    try:
        if guild is None or reply.venue.is_chat:
            return await client.fetch_user(user_id)
        return await guild.fetch_member(user_id)
    except discord.NotFound:
        raise Refused(NOT_A_MEMBER) from None
