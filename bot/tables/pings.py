"""What is said beside a table after a change: pings, kept wars, and word that it is over."""

from contextlib import suppress
from dataclasses import replace

from bot.matches import timeouts
from bot.matches.live import LiveMatches
from bot.matches.match import Match, Order
from bot.matches.update import MatchUpdate
from bot.matches.view import MatchView
from bot.runtime.refusals import Refused
from bot.storage.errors import Unavailable
from bot.tables.screens import calls, wars
from bot.ui.delivery.announcer import Announcer
from bot.ui.delivery.discord_errors import Failure
from bot.ui.delivery.draft import Draft
from bot.ui.delivery.table_message import TableMessage
from bot.ui.delivery.table_sync import TableSync
from bot.ui.frames.frame import Frame
from bot.ui.i18n import Languages


class Pings:
    def __init__(
        self, live: LiveMatches, tables: TableSync, announcer: Announcer, languages: Languages
    ) -> None:
        self._live, self._tables, self._announcer = live, tables, announcer
        self._languages = languages

    def note_message(self, channel_id: int, message_id: int) -> None:
        if self._live.in_channel(channel_id):
            self._announcer.note_message(channel_id, message_id)

    def has_news(self, update: MatchUpdate) -> bool:
        """Most clicks have none, and are spared the work of finding that out."""
        match = update.match
        kept_wars = update.wars and match.settings.keep_wars
        pings = update.pings or update.sat_in or update.before.ping_id
        return bool(kept_wars or pings or not match.live)

    async def announce(self, update: MatchUpdate, view: MatchView, watcher: int | None) -> None:
        """`watcher` is a user who has just clicked the table, and so needs no telling."""
        match, old_ping = update.match, update.before.ping_id
        t = self._languages.of(match.settings.language)
        if (table := self._tables.message(view)) is None:
            return
        ended = not match.live and match.game is not None
        unseen = ended and (bool(update.sat_in) or self._announcer.is_buried(table, old_ping))
        if old_ping and (match.ping_id != old_ping or not match.live):
            await self._announcer.take_down(table, old_ping)
        for war in update.wars if match.settings.keep_wars else ():
            await self._post(match, table, Frame(embeds=[wars.finished_war(t, war, view)]))

        stayed = [seat for seat in _not_away(match) if match.players[seat].user_id != watcher]
        if unseen:
            await self._post(match, table, calls.it_is_over(t, view, stayed))
        elif match.live and update.pings:
            await self._ping(match, table, calls.your_move(t, view, update.pings))
        elif match.live and update.sat_in:
            playing = [
                s for s in stayed if s in update.game.playing and not view.players[s].automatic
            ]
            await self._ping(match, table, calls.play_goes_on(t, view, playing, update.sat_in))

    async def table_moved(self, match: Match, view: MatchView) -> None:
        """A ping links to the message that has gone. Its warning is repeated, without a sound."""
        if not (match.ping_id and (table := self._tables.message(view))):
            return
        await self._announcer.take_down(table, match.ping_id)
        if warned := timeouts.warned(match):
            warning = calls.your_move(self._languages.of(match.settings.language), view, warned)
            await self._ping(match, table, replace(warning, pings=()))

    async def _ping(self, match: Match, table: TableMessage, frame: Frame) -> None:
        """Its id is saved with the match, so that it comes down after a restart too."""
        ping_id = await self._post(match, table, frame)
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
                await self._announcer.take_down(table, ping_id)
            else:
                self._tables.looks_the_same(match.id, noted.match.seq)

    async def _post(self, match: Match, table: TableMessage, frame: Frame) -> int | Failure | None:
        return await self._announcer.post(
            table, Draft(self._languages.of(match.settings.language), frame)
        )


def _not_away(match: Match) -> list[int]:
    """The seats of people who have neither resigned nor been sat in for."""
    seats = zip(match.players, match.game.seats, strict=True) if match.game else ()
    return [
        number
        for number, (player, seat) in enumerate(seats)
        if player.order is not Order.SAT_IN and not seat.resigned
    ]
