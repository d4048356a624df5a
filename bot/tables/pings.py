"""What is said beside a table after a change: pings, kept wars, and word that it is over."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVarTuple

from bot.engine.state import Round
from bot.matches import timeouts
from bot.matches.live import LiveMatches
from bot.matches.match import Match, Order, Stage
from bot.matches.update import MatchUpdate
from bot.matches.view import MatchView
from bot.runtime.refusals import Refused
from bot.storage.errors import Unavailable
from bot.tables.contents import TableContents
from bot.tables.screens import calls, wars
from bot.tables.side_messages import SideMessages
from bot.ui.delivery.address import Address
from bot.ui.delivery.content import Content, naming
from bot.ui.delivery.discord_errors import Failure
from bot.ui.delivery.keeper import Keeper
from bot.ui.frames.frame import Frame
from bot.ui.i18n import Languages, Translator

_About = TypeVarTuple("_About")


class Pings:
    def __init__(
        self,
        live: LiveMatches,
        tables: Keeper[MatchView],
        beside: SideMessages,
        contents: TableContents,
        languages: Languages,
    ) -> None:
        self._live, self._tables, self._beside = live, tables, beside
        self._contents, self._languages = contents, languages

    def note_message(self, channel_id: int, message_id: int) -> None:
        if self._live.awake_in(channel_id):
            self._beside.note_message(channel_id, message_id)

    async def announce(self, update: MatchUpdate, view: MatchView, watcher: int | None) -> None:
        """`watcher` is a user who has just clicked the table, and so needs no telling."""
        match, old_ping = update.match, update.before.ping_id
        if match.live and not (old_ping or update.wars or update.pings or update.sat_in):
            return  # As after most clicks.
        if (table := self._table(view)) is None:
            return
        if match.in_chat:  # It could not be taken down, or link to the table.
            if match.live and update.pings:
                await self._beside.post(table, self._content(view, calls.come_back, update.pings))
            return
        ended = not match.live and match.game is not None
        unseen = ended and (bool(update.sat_in) or self._beside.is_buried(table, old_ping))
        if old_ping and (match.ping_id != old_ping or not match.live):
            await self._beside.take_down(table, old_ping)
        for war in update.wars if match.settings.keep_wars else ():
            await self._beside.post(table, self._content(view, _kept_war, war))

        stayed = [seat for seat in _not_away(match) if match.players[seat].user_id != watcher]
        if unseen and match.stage is Stage.CLOSED:
            screens = await self._contents.screens(view)
            await self._beside.post(
                table, self._content(view, calls.it_has_closed, screens.why_closed)
            )
        elif unseen:
            await self._beside.post(table, self._content(view, calls.it_is_over, stayed))
        elif match.live and update.pings:
            await self._ping(match, table, await self._warning(view, calls.your_move, update.pings))
        elif match.live and update.sat_in:
            playing = [
                s for s in stayed if s in update.game.playing and not view.players[s].automatic
            ]
            content = self._content(view, calls.play_goes_on, playing, update.sat_in)
            await self._ping(match, table, content)

    async def table_moved(self, match: Match, view: MatchView) -> None:
        """A ping links to the message that has gone. Its warning is repeated, without a sound."""
        if not (match.ping_id and (table := self._table(view))):
            return
        await self._beside.take_down(table, match.ping_id)
        if warned := timeouts.warned(match):
            await self._ping(match, table, await self._warning(view, _silent_warning, warned))

    async def _ping(self, match: Match, table: Address, content: Content) -> None:
        """Its id is saved with the match, so that it comes down after a restart too."""
        ping_id = await self._beside.post(table, content, for_now=True)
        if ping_id is Failure.PASSING and timeouts.warned(match):
            with suppress(Refused, Unavailable):
                await self._live.act(match.id, timeouts.warn_again)
        if not isinstance(ping_id, int):
            return
        with suppress(Unavailable):
            try:
                noted = await self._live.act(
                    match.id, timeouts.note_ping, ping_id, match.last_click, match.ping_id
                )
            except Refused:
                await self._beside.take_down(table, ping_id)
            else:
                self._tables.looks_the_same(match.id, noted.match.seq)

    async def _warning(
        self,
        view: MatchView,
        screen: Callable[[Translator, MatchView, Sequence[int], str], Frame],
        seats: Sequence[int],
    ) -> Content:
        warning = (await self._contents.screens(view)).warning(view, seats)
        return self._content(view, screen, seats, warning)

    def _table(self, view: MatchView) -> Address | None:
        return self._tables.address(view.id, Address(view.venue, view.table_id))

    def _content(
        self,
        view: MatchView,
        screen: Callable[[Translator, MatchView, *_About], Frame],
        *about: *_About,
    ) -> Content:
        t = self._languages.of(view.settings.language)
        # It links to the table, which may have moved since the match was saved.
        view = replace(view, table_id=self._tables.message_id(view.id, view.table_id))
        return naming(t, lambda it: screen(t, it, *about), view, view.without_names())


def _kept_war(t: Translator, view: MatchView, war: Round) -> Frame:
    return Frame(embeds=[wars.finished_war(t, war, view)])


def _silent_warning(t: Translator, view: MatchView, seats: Sequence[int], warning: str) -> Frame:
    return replace(calls.your_move(t, view, seats, warning), pings=())


def _not_away(match: Match) -> list[int]:
    """The seats of people who have neither resigned nor been sat in for."""
    seats = zip(match.players, match.game.seats, strict=True) if match.game else ()
    return [
        number
        for number, (player, seat) in enumerate(seats)
        if player.order is not Order.SAT_IN and not seat.resigned
    ]
