"""Keeping every table in step with its match. One edit is in flight, and the newest state wins."""

import asyncio
import logging
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.matches import seating
from bot.matches.hall import Hall
from bot.matches.match import Closure, Match, Stage
from bot.matches.ping_limit import PingLimit
from bot.matches.refusals import Reason, Refused
from bot.matches.step import Step
from bot.storage.errors import Unavailable
from bot.ui import notices, text, wars
from bot.ui.courier import Courier, Undelivered
from bot.ui.frame import Frame
from bot.ui.painter import Painter
from bot.ui.panels import Panels
from bot.ui.reply import Reply
from bot.ui.screen import Screen
from bot.ui.setbacks import Setback

_log = logging.getLogger(__name__)
_RETRY_AFTER = (2, 6, 15, 45, 120, 300)


class Tables:
    def __init__(self, hall: Hall, courier: Courier, painter: Painter) -> None:
        self._hall, self._courier, self._painter = hall, courier, painter
        self._screens: dict[str, Screen] = {}
        self._pings = PingLimit(hall.clock)
        self.panels = Panels(hall, courier)

    async def open(self, proposed: Match, reply: Reply) -> None:
        """Give a match its channel and its table. Raises Busy."""
        match = await self._hall.open(proposed)
        guests = [
            player.user_id for player in match.players if player.user_id and not player.accepted
        ]
        pings = self._pings.allowed(reply.person.id, guests)
        try:
            await self.post(match, reply, pings)
        except Refused:
            await self.close(match, Closure.GONE)  # A match that nobody sees must not stay.
            raise

    async def post(self, match: Match, reply: Reply, pings: Sequence[int] = ()) -> None:
        """Post the table at the bottom of the channel. Whoever asked hears back either way."""
        screen = self._screen(match)
        await self.show(match, reply, anew=True, pings=pings)
        if screen.blocked:
            raise Refused(Reason.CANNOT_POST)
        if not reply.spoke:
            await reply.tell(notices.TABLE_DELAYED if screen.retry else notices.TABLE_POSTED)

    async def present(self, step: Step, reply: Reply | None = None) -> None:
        """Show all that a saved step changed. A click on the table is answered by the edit."""
        match = step.match
        screen = self._screen(match)
        if step.pings and [p.order for p in match.players] == [
            p.order for p in step.before.players
        ]:
            self._looks_the_same(screen, step)
        await self.show(match, reply)
        # Wild panels are left to go stale, so that a Flip costs one call. Their clicks are checked.
        if match.game and (match.rules.hand or not match.live):
            await self.panels.repaint(match)
        if step.pings and match.live:
            await self._ping(screen, step)
        if match.settings.keep_wars:
            for war in step.wars:
                summary = wars.finished_war(war, match.rules, text.names(match))
                await self._announce(screen, Frame(embeds=[summary]))

    async def show(
        self,
        match: Match,
        reply: Reply | None = None,
        *,
        anew: bool = False,
        pings: Sequence[int] = (),
    ) -> None:
        """Bring the table up to date, or with `anew` post it at the bottom of the channel."""
        screen = self._screen(match)
        if reply:
            self.note_click(match, reply)
        paints = screen.paints
        async with screen.lock:
            match = screen.match = await self._newest(screen.match)
            # A click proves nothing about what its table shows, unless we have painted since.
            current = screen.shown_seq == match.seq and (reply is None or screen.paints != paints)
            if (anew or not current) and (not screen.blocked or not match.live):
                await self._paint(screen, reply, anew, pings)
            if not match.live and screen.retry is None:
                self._screens.pop(match.id, None)

    def note_click(self, match: Match, reply: Reply) -> None:
        """Someone is there, so whatever stood in the way may have gone."""
        if screen := self._screens.get(match.id):
            screen.blocked, screen.failures, screen.reposts = False, 0, 0
            screen.permissions = reply.interaction.app_permissions

    def is_retired(self, match: Match, message_id: int) -> bool:
        """Whether a clicked table has been replaced. A newer one than we knew of is adopted."""
        screen = self._screen(match)
        if message_id > (screen.message_id or 0):
            screen.message_id, screen.token, screen.scene = message_id, None, None
        if message_id == screen.message_id:
            return False
        if not match.live and not screen.lock.locked():
            self._screens.pop(match.id, None)
        return True

    def distrust(self, match: Match) -> None:
        """The table may show something older than we think, so send all of it next time."""
        screen = self._screen(match)
        if not screen.lock.locked():
            screen.shown_seq = screen.scene = None

    async def revive(self, channel_id: int, lost: Collection[int]) -> None:
        """Post the table again if it is among these deleted or stripped messages."""
        match = self._hall.in_channel(channel_id)
        if match and self._screen(match).message_id in lost:
            await self.show(match, anew=True)

    async def close(self, match: Match, closure: Closure) -> None:
        with suppress(Refused):  # It ended by itself in the meantime.
            step = await self._hall.act(match.id, seating.close, closure)
            if closure is not Closure.GONE:
                await self.present(step)
                return
        self._screens.pop(match.id, None)
        self.panels.discard(match.id)

    def stop(self) -> None:
        for screen in self._screens.values():
            if screen.retry:
                screen.retry.cancel()

    def _screen(self, match: Match) -> Screen:
        screen = self._screens.get(match.id)
        if screen is None:
            screen = self._screens[match.id] = Screen(match, match.table_id)
        elif match.seq > screen.match.seq:
            screen.match = match
        screen.message_id = max(screen.message_id or 0, match.table_id or 0) or None
        return screen

    async def _newest(self, match: Match) -> Match:
        if not match.live:
            return match
        found = await self._hall.find(match.id, match.venue.guild_id)
        return found or replace(match, stage=Stage.CLOSED)

    async def _paint(
        self, screen: Screen, reply: Reply | None, anew: bool, pings: Sequence[int]
    ) -> None:
        match = screen.match
        try:
            await self._painter.paint(screen, match, reply, anew, pings)
        except Undelivered as failure:
            screen.shown_seq = None
            await self._recover(screen, failure.setback, anew)
            return
        screen.shown_seq, screen.failures = match.seq, 0
        screen.paints += 1
        await self._hall.shown(match)
        if match.live and screen.message_id and screen.message_id != match.table_id:
            # If this is not saved, the table's first click after a restart tells us again.
            with suppress(Refused, Unavailable):
                moved = await self._hall.act(match.id, seating.move_table, screen.message_id)
                self._looks_the_same(screen, moved)

    async def _recover(self, screen: Screen, setback: Setback, anew: bool) -> None:
        if setback is Setback.CHANNEL_GONE:
            await self.close(screen.match, Closure.GONE)
        elif setback is not Setback.PASSING or screen.failures >= len(_RETRY_AFTER):
            screen.blocked = True
            _log.warning("The table of match %s waits for a click (%s)", screen.match.id, setback)
        elif screen.retry is None:
            screen.retry = asyncio.create_task(self._retry(screen, anew))

    async def _retry(self, screen: Screen, anew: bool) -> None:
        screen.failures += 1
        message_id = screen.message_id
        await asyncio.sleep(_RETRY_AFTER[screen.failures - 1])
        screen.retry = None
        try:
            await self.show(screen.match, anew=anew and screen.message_id == message_id)
        except Exception:
            _log.exception("The table of match %s could not be repainted", screen.match.id)

    def _looks_the_same(self, screen: Screen, step: Step) -> None:
        if screen.shown_seq == step.before.seq:
            screen.shown_seq = step.match.seq

    async def _ping(self, screen: Screen, step: Step) -> None:
        """A mention in an edit notifies nobody, so a ping is a message. It replaces the last."""
        last = screen.ping_id
        screen.ping_id = await self._announce(screen, notices.ping(step.match, step.pings))
        if last and screen.ping_id:
            await self._courier.delete(screen, last)

    async def _announce(self, screen: Screen, frame: Frame) -> int | None:
        if not screen.blocked:
            with suppress(Undelivered):
                return await self._courier.post(
                    screen, frame.within(self._courier.permissions(screen))
                )
        return None
