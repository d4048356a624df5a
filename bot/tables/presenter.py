"""Between a match and its messages: has delivery show each change, and records what came of it."""

import logging
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.matches import seating
from bot.matches.live import LiveMatches
from bot.matches.match import Closure, Match, Stage
from bot.matches.update import MatchUpdate
from bot.matches.view import MatchView, view_of
from bot.runtime.clock import Clock
from bot.runtime.refusals import Reason, Refused
from bot.storage.errors import Unavailable
from bot.tables.contents import TableContents
from bot.tables.panels import Panels
from bot.tables.ping_limit import PingLimit
from bot.tables.pings import Pings
from bot.tables.screens.panel import panel_frame
from bot.ui.delivery.chats import forces_privacy
from bot.ui.delivery.discord_errors import Failure
from bot.ui.delivery.keeper import Keeper
from bot.ui.delivery.kept import Report, State
from bot.ui.delivery.reply import Reply
from bot.ui.frames import notices

_log = logging.getLogger(__name__)


class Presenter:
    """What cogs call once a match has changed, or whenever its table may be behind."""

    def __init__(
        self,
        live: LiveMatches,
        clock: Clock,
        tables: Keeper[MatchView],
        panels: Panels,
        pings: Pings,
        contents: TableContents,
    ) -> None:
        self._live, self._tables, self._panels, self._pings = live, tables, panels, pings
        self._clock, self._contents, self.ping_limit = clock, contents, PingLimit(clock)

    def view(self, match: Match, user_id: int | None = None) -> MatchView:
        return view_of(match, self._clock.skew, self._clock.now(), user_id=user_id)

    async def open(self, proposed: Match, reply: Reply | None = None) -> Match:
        """Give a match its channel and its table, whoever asked. Raises Busy or Refused."""
        match = await self._live.open(proposed)
        guests = [p.user_id for p in match.players if p.user_id and not p.accepted]
        pings = self.ping_limit.allowed(match.players[0].user_id or 0, guests)
        return await self._first_post(
            match, reply, [*match.user_ids] if match.terms.summoned else pings
        )

    async def see_to_table(self, match: Match) -> None:
        """A restart may have come just before its table was posted, or just after."""
        if match.table_id is None and not self._tables.keeps(match.id):
            await self._first_post(match, None, [*match.user_ids], mark=match.id)

    async def _first_post(
        self, match: Match, reply: Reply | None, pings: list[int], mark: str | None = None
    ) -> Match:
        try:
            state = self._state(await self.newest(match), reply)._replace(mark=mark)
            await self._posted(match, await self._tables.post(state, reply, pings), reply)
        except Refused:
            await self.close(match, Closure.UNSHOWN)  # A match that nobody sees must not stay.
            raise
        return match

    async def post(self, match: Match, reply: Reply) -> None:
        """Move the table to the bottom of its channel. Whoever asked hears back either way."""
        if _would_hide_it(match, reply):
            raise Refused(Reason.CANNOT_POST)
        state = self._state(await self.newest(match), reply)
        await self._posted(match, await self._tables.post(state, reply), reply)
        if (moved := self._live.get(match.id)) and moved.table_id != match.table_id:
            await self._pings.table_moved(moved, self.view(moved))

    async def present(
        self, update: MatchUpdate, reply: Reply | None = None, *, beside: Reply | None = None
    ) -> None:
        """Show all that a saved update changed. A click on the table is answered by the edit.

        `beside` is a click on something else, which has been answered.
        """
        match = update.match
        if match.closure in (Closure.GONE, Closure.UNSHOWN):  # There is no table to edit.
            self.let_go(match)
            return
        if match.stage is Stage.FINISHED:
            self.ping_limit.played_together(match.user_ids)
        if (
            update.pings
            and not update.sat_in
            and not (match.terms.closing_decides or match.in_chat)
        ):
            self._tables.looks_the_same(match.id, match.seq)
        view = self.view(match)
        with self._tables.holding(self._state(view)):
            if reply and not reply.untouched:  # It is late anyway, so one edit may show them all.
                await self._live.wait_for_changes(match.id)
            unchanged = match.awake and self._live.get(match.id) is match
            await self._show(match, view if unchanged else await self.newest(match), reply, beside)
            # Wild panels are left to go stale, so that a Flip costs one call.
            if match.game and (match.rules.hand or not match.live):
                await self.repaint_panels(match)
            await self._pings.announce(update, view, reply.person.id if reply else None)

    async def announce(self, update: MatchUpdate, reply: Reply | None) -> None:
        """Only what goes beside the table."""
        view = self.view(update.match)
        await self._pings.announce(update, view, reply.person.id if reply else None)

    def note_message(self, channel_id: int, message_id: int) -> None:
        self._pings.note_message(channel_id, message_id)

    async def show(
        self,
        match: Match,
        reply: Reply | None = None,
        *,
        beside: Reply | None = None,
        doubt: bool = False,
    ) -> None:
        """Sends nothing if the table is known to be current, unless there is `doubt` of that."""
        view = await self.newest(match)
        if doubt:
            self._tables.distrust(match.id)
        await self._show(match, view, reply, beside)

    async def _show(
        self, match: Match, view: MatchView, reply: Reply | None, beside: Reply | None
    ) -> None:
        if beside:
            self.note_click(match, beside)
        report = await self._tables.show(state := self._state(view, reply), reply)
        out_of_reach = match.in_chat and report.shown is None  # No token can edit the old table.
        if beside and out_of_reach and not _would_hide_it(match, beside):
            report = await self._tables.post(state, beside)
        await self._record(match, report)

    async def catch_up(self, match: Match, reply: Reply) -> None:
        """For a click that was answered in private: repaint by token or channel, if needed."""
        self.note_click(match, reply, on_the_table=True)
        await self.show(match)

    async def repaint(self, match_id: str) -> None:
        match = self._live.get(match_id)
        report = await self._tables.retry(
            match_id, self._state(self.view(match)) if match else None
        )
        if match:
            await self._record(match, report)

    async def revive(self, channel_id: int, lost: Collection[int]) -> None:
        """Post each table again that is among these deleted or stripped messages."""
        for was in self._live.awake_in(channel_id):
            match = self._live.get(was.id)
            if match and self._tables.note_lost(state := self._state(self.view(match)), lost):
                await self._record(match, await self._tables.show(state))

    async def close(self, match: Match, closure: Closure) -> None:
        try:
            await self.present(await self._live.insist(match.id, seating.close, closure))
        except Refused:  # It ended by itself in the meantime.
            if closure is Closure.GONE:
                self.let_go(match)

    def is_painting(self, match_id: str) -> bool:
        """Whether a match is live, or its last screen is still on its way."""
        return self._tables.keeps(match_id)

    def let_go(self, match: Match) -> None:
        """Forget its table and panels, as a restart would."""
        self._tables.discard(match.id)
        self._panels.discard(match.id)

    def note_click(self, match: Match, reply: Reply, *, on_the_table: bool = False) -> None:
        self._tables.note_click(self._state(self._current(match)), reply, on_it=on_the_table)

    def is_behind(self, match: Match) -> bool:
        return self._tables.is_behind(self._state(self._current(match)))

    def is_replaced(self, match: Match, message_id: int) -> bool:
        """Whether the table that was clicked has a newer one further down."""
        return message_id < (self._tables.message_id(match.id, match.table_id) or 0)

    async def open_panel(self, match: Match, reply: Reply) -> None:
        frame = panel_frame(reply.t, self._current(match, reply.person.id))
        await self._panels.open(match.id, frame, reply)
        if self._live.get(match.id) is None:
            await self.repaint_panels(match)

    async def answer_panel(self, match: Match, reply: Reply, note: str) -> None:
        frame = panel_frame(reply.t, self._current(match, reply.person.id))
        await self._panels.answer(match.id, frame, reply, note)

    async def repaint_panels(self, match: Match) -> None:
        frames = {
            user_id: panel_frame(t, self._current(match, user_id))
            for user_id, t in self._panels.holders(match.id).items()
        }
        await self._panels.repaint(match.id, frames)
        if self._live.get(match.id) is None:
            self._panels.discard(match.id)

    def _current(self, match: Match, user_id: int | None = None) -> MatchView:
        """As it is now, without asking the database how it ended."""
        return self.view(self._live.get(match.id) or _closed(match), user_id)

    async def newest(self, match: Match) -> MatchView:
        live = self._live
        if match.live:
            match = await live.find(match.id, match.place) or _closed(match)
        if match.stage is not Stage.FINISHED:
            return self.view(match)
        try:
            scorecard = await live.scorecard(match)
        except Unavailable as error:
            _log.warning("The summary of match %s goes without ratings: %s", match.id, error)
            return self.view(match)
        return view_of(match, self._clock.skew, self._clock.now(), scorecard=scorecard)

    def _state(self, view: MatchView, reply: Reply | None = None) -> State[MatchView]:
        content = partial(self._contents.of, view, reply)
        kept = view.live and not view.resting
        return State(view.id, view.seq, view, content, view.venue, view.table_id, kept, view.racing)

    async def _posted(self, match: Match, report: Report[MatchView], reply: Reply | None) -> None:
        await self._record(match, report)
        if report.failure not in (None, Failure.PASSING):
            raise Refused(Reason.CANNOT_POST)
        if reply and not reply.spoke:
            notice = notices.table_delayed if report.failure else notices.table_posted
            await reply.tell(notice(reply.t))

    async def _record(self, match: Match, report: Report[MatchView]) -> None:
        # A private table has many channels, and a chat's is never ours to know.
        if report.failure is Failure.CHANNEL_GONE and match.venue and not match.in_chat:
            await self.close(match, Closure.GONE)
        if (shown := report.shown) is None or not shown.live:
            return
        if shown.racing:
            await self._live.shown(shown.id, shown.prompt, report.shown_at)
        now = self._live.get(match.id)
        if now and report.message_id and report.message_id > (now.table_id or 0):
            # If this is not saved, the table's first click after a restart tells us again.
            with suppress(Refused, Unavailable):
                moved = await self._live.act(match.id, seating.move_table, report.message_id)
                if moved.match.last_click == moved.before.last_click:
                    self._tables.looks_the_same(match.id, moved.match.seq)
                else:  # It came late, and shows deadlines that have now been put off.
                    await self.show(moved.match)


def _would_hide_it(match: Match, reply: Reply) -> bool:
    """Whether a table that this member had posted would be taken from its other players."""
    theirs_alone = match.solo_id == reply.person.id
    return match.live and not theirs_alone and forces_privacy(reply.interaction)


def _closed(match: Match) -> Match:
    return replace(match, stage=Stage.CLOSED) if match.live else match
