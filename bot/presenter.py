"""Between a match and its messages: has delivery show each change, and records what came of it."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from bot.matches import seating
from bot.matches.hall import Hall
from bot.matches.limits import PingLimit
from bot.matches.match import Closure, Match, Stage
from bot.matches.refusals import Reason, Refused
from bot.matches.step import Step
from bot.storage.errors import Unavailable
from bot.ui import notices, text, wars
from bot.ui.delivery.discord_errors import Failure
from bot.ui.delivery.panel_sync import PanelSync
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.table_sync import Report, TableSync
from bot.ui.frame import Frame
from bot.ui.panel import panel_frame


class Presenter:
    """What cogs call once a match has changed, or whenever its table may be behind."""

    def __init__(self, hall: Hall, tables: TableSync, panels: PanelSync) -> None:
        self._hall, self._tables, self._panels = hall, tables, panels
        self._pings = PingLimit(hall.clock)

    async def open(self, proposed: Match, reply: Reply | None = None) -> Match:
        """Give a match its channel and its table. Raises Busy or Refused."""
        match = await self._hall.open(proposed)
        guests = [p.user_id for p in match.players if p.user_id and not p.accepted]
        pings = self._pings.allowed(reply.person.id, guests) if reply else guests
        try:
            await self._posted(match, await self._tables.post(match, reply, pings), reply)
        except Refused:
            await self.close(match, Closure.GONE)  # A match that nobody sees must not stay.
            raise
        return match

    async def post(self, match: Match, reply: Reply) -> None:
        """Move the table to the bottom of its channel. Whoever asked hears back either way."""
        await self._posted(match, await self._tables.post(await self._newest(match), reply), reply)

    async def present(self, step: Step, reply: Reply | None = None) -> None:
        """Show all that a saved step changed. A click on the table is answered by the edit."""
        match = step.match
        orders_before = [player.order for player in step.before.players]
        if step.pings and [player.order for player in match.players] == orders_before:
            self._tables.looks_the_same(match.id, match.seq)
        await self.show(match, reply)
        # Wild panels are left to go stale, so that a Flip costs one call. Their clicks are checked.
        if match.game and (match.rules.hand or not match.live):
            await self.repaint_panels(match)
        if step.pings and match.live:
            await self._tables.announce(match, notices.ping(match, step.pings), ping=True)
        if match.settings.keep_wars:
            for war in step.wars:
                summary = wars.finished_war(war, match.rules, text.names(match))
                await self._tables.announce(match, Frame(embeds=[summary]))

    async def show(self, match: Match, reply: Reply | None = None, *, doubt: bool = False) -> None:
        """Sends nothing if the table is known to be current, unless there is `doubt` of that."""
        match = await self._newest(match)
        if doubt:
            self._tables.distrust(match.id)
        await self._record(match, await self._tables.show(match, reply))

    async def catch_up(self, match: Match, reply: Reply) -> None:
        """The click's own answer is spent, so a table that is behind is repainted another way."""
        self.note_click(match, reply, on_the_table=True)
        await self.show(match)

    async def repaint(self, match_id: str) -> None:
        match = self._hall.get(match_id)
        report = await self._tables.repaint(match_id, match)
        if match:
            await self._record(match, report)

    async def revive(self, channel_id: int, lost: Collection[int]) -> None:
        """Post the table again if it is among these deleted or stripped messages."""
        match = self._hall.in_channel(channel_id)
        if match and self._tables.message_id(match) in lost:
            await self._record(match, await self._tables.post(match))

    async def close(self, match: Match, closure: Closure) -> None:
        with suppress(Refused):  # It ended by itself in the meantime.
            step = await self._hall.act(match.id, seating.close, closure)
            if closure is not Closure.GONE:
                await self.present(step)
                return
        if closure is Closure.GONE:
            self._tables.discard(match.id)
            self._panels.discard(match.id)

    def note_click(self, match: Match, reply: Reply, *, on_the_table: bool = False) -> None:
        self._tables.note_click(
            self._hall.get(match.id) or _over(match), reply, on_the_table=on_the_table
        )

    def is_behind(self, match: Match) -> bool:
        return self._tables.is_behind(self._hall.get(match.id) or match)

    def is_replaced(self, match: Match, message_id: int) -> bool:
        """Whether the table that was clicked has a newer one further down."""
        return message_id < (self._tables.message_id(match) or 0)

    async def open_panel(self, match: Match, reply: Reply) -> None:
        await self._panels.open(match.id, self._panel(match, reply.person.id), reply)

    async def answer_panel(self, match: Match, reply: Reply, note: str) -> None:
        await self._panels.answer(match.id, self._panel(match, reply.person.id), reply, note)

    async def repaint_panels(self, match: Match) -> None:
        holders = self._panels.holders(match.id)
        await self._panels.repaint(match.id, {who: self._panel(match, who) for who in holders})
        if self._hall.get(match.id) is None:
            self._panels.discard(match.id)

    def _panel(self, match: Match, user_id: int) -> Frame:
        return panel_frame(self._hall.get(match.id) or _over(match), user_id)

    async def _newest(self, match: Match) -> Match:
        if not match.live:
            return match
        return await self._hall.find(match.id, match.venue.guild_id) or _over(match)

    async def _posted(self, match: Match, report: Report, reply: Reply | None) -> None:
        await self._record(match, report)
        if report.failure not in (None, Failure.PASSING):
            raise Refused(Reason.CANNOT_POST)
        if reply and not reply.spoke:
            await reply.tell(notices.TABLE_DELAYED if report.failure else notices.TABLE_POSTED)

    async def _record(self, match: Match, report: Report) -> None:
        if report.failure is Failure.CHANNEL_GONE:
            await self.close(match, Closure.GONE)
        if (shown := report.shown) is None or not shown.live:
            return
        if shown.racing:
            await self._hall.shown(shown.id, shown.prompt)
        now = self._hall.get(match.id)
        if now and report.message_id and report.message_id > (now.table_id or 0):
            # If this is not saved, the table's first click after a restart tells us again.
            with suppress(Refused, Unavailable):
                moved = await self._hall.act(match.id, seating.move_table, report.message_id)
                self._tables.looks_the_same(match.id, moved.match.seq)


def _over(match: Match) -> Match:
    return replace(match, stage=Stage.CLOSED)
