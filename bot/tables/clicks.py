"""What the buttons of a match do: on its table, and in a private panel."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.matches import orders, seating, slaps
from bot.matches.live import LiveMatches
from bot.matches.match import Match, Order, Stage
from bot.matches.settings import load_settings
from bot.matches.update import MatchUpdate
from bot.runtime.refusals import Reason, Refused
from bot.storage.database import Database
from bot.tables.presenter import Presenter
from bot.tables.screens.match_screens import Screens
from bot.ui.delivery.click_router import Routes
from bot.ui.delivery.draft import Draft
from bot.ui.delivery.reply import Reply
from bot.ui.frames import errors, notices
from bot.ui.frames.buttons import RACING, Action, Click

ORDERS: dict[str, Order] = {
    Action.FLIP: Order.FLIP,
    Action.NEXT_WAR: Order.NEXT_WAR,
    Action.TO_THE_END: Order.TO_THE_END,
}
_TAKE_A_SEAT_BACK = (Action.FLIP, Action.NEXT_WAR, Action.SLAP)
_SEATING = ("accept", "decline", "join", "leave", "computer", "no-computer", "start", "cancel")


class TableClicks:
    def __init__(self, live: LiveMatches, presenter: Presenter, database: Database) -> None:
        self._live, self._presenter, self._database = live, presenter, database
        on_the_table = [*ORDERS, *map(Action, _SEATING), Action.SLAP, Action.PANEL, Action.LAY]
        self.routes: Routes = {
            **dict.fromkeys(on_the_table, self.table),
            Action.CARD: self.card,
            Action.REFRESH: self.refresh,
            Action.RESIGN: self.resign,
        }

    async def table(self, reply: Reply, click: Click) -> None:
        message = reply.interaction.message
        assert message
        match = await self._find(reply, click)
        if match is None:
            t = reply.in_public((await load_settings(self._database, reply.venue.guild_id)).table)
            await reply.edit(Draft(t, Screens().closed(t, None)))
            return
        if self._presenter.is_replaced(match, message.id):
            t = reply.languages.of(match.settings.language)
            await reply.edit(notices.table_moved(t, self._presenter.view(match)))
            return
        try:
            if click.action == Action.PANEL:
                await self._open_panel(match, reply)
            else:
                await self._presenter.present(await self._act(match, reply, click), reply)
        except Refused as refusal:
            await self._refuse(match, reply, click, refusal)

    async def _act(self, match: Match, reply: Reply, click: Click) -> MatchUpdate:
        act, person, prompt = self._live.act, reply.person, click.number
        match click.action:
            case Action.ACCEPT:
                return await act(match.id, seating.accept, person)
            case Action.DECLINE:
                return await act(match.id, seating.decline, person.id)
            case Action.JOIN:
                return await act(match.id, seating.join, person)
            case Action.LEAVE:
                return await act(match.id, seating.leave, person.id)
            case Action.ADD_COMPUTER:
                return await act(match.id, seating.add_computer, person.id, prompt)
            case Action.REMOVE_COMPUTER:
                return await act(match.id, seating.remove_computer, person.id, prompt)
            case Action.START:
                return await act(match.id, seating.start, person.id)
            case Action.CANCEL:
                return await act(match.id, seating.cancel, person.id)
            case Action.LAY:
                return await act(match.id, orders.lay_card, person.id, prompt, click.slot)
            case Action.SLAP:
                at = reply.interaction.created_at.timestamp()
                return await act(match.id, slaps.slap, person.id, at)
        return await act(match.id, orders.give_order, person.id, prompt, ORDERS[click.action])

    async def _refuse(self, match: Match, reply: Reply, click: Click, refusal: Refused) -> None:
        stale = refusal.reason in (Reason.STALE, Reason.LATE_SLAP)
        if stale and click.action in _TAKE_A_SEAT_BACK:
            async with self._showing_up(match, reply):
                await self._answer_refusal(match, reply, click, refusal)
        else:
            await self._answer_refusal(match, reply, click, refusal)

    async def _answer_refusal(
        self, match: Match, reply: Reply, click: Click, refusal: Refused
    ) -> None:
        """A stale click is answered with the table as it stands, any other with a private word."""
        reason = refusal.reason
        if reason in (Reason.STALE, Reason.OVER):
            outdated = click.action not in RACING and click.number != match.prompt
            await self._presenter.show(match, reply, doubt=outdated)
        elif reason is Reason.LATE_SLAP and self._presenter.is_behind(match):
            # Its response may be the only way left to show the flip, and so to go on.
            await self._presenter.show(match, reply)
            await reply.tell(errors.refusal(reply.t, reason, **refusal.holes))
        else:
            await reply.tell(errors.refusal(reply.t, reason, **refusal.holes))
            await self._presenter.catch_up(match, reply)

    async def _open_panel(self, match: Match, reply: Reply) -> None:
        if match.stage is not Stage.PLAYING:
            raise Refused(Reason.STALE)
        if match.seat_of(reply.person.id) is None:
            raise Refused(Reason.ONLOOKER)
        async with self._showing_up(match, reply):
            if match.in_chat:  # By the response, so that its token can show the panel's moves.
                await self._presenter.show(match, reply)
            await self._presenter.open_panel(match, reply)
            await self._presenter.catch_up(match, reply)

    @asynccontextmanager
    async def _showing_up(self, match: Match, reply: Reply) -> AsyncIterator[None]:
        """Give them their seat back before the click is answered, and end their ping after."""
        update = None
        with suppress(Refused):  # Usually there is nothing to change.
            update = await self._live.act(match.id, orders.show_up, reply.person.id)
        try:
            yield
        finally:
            if update:
                await self._presenter.announce(update, reply)

    async def refresh(self, reply: Reply, click: Click) -> None:
        match = await self._find(reply, click)
        if match is None:
            await reply.edit(errors.refusal(reply.t, Reason.OVER))
            return
        async with self._showing_up(match, reply):
            await self._presenter.answer_panel(match, reply, "")
            if match.live or _ended_unseen(match):
                await self._presenter.show(match, beside=reply)
        await self._presenter.repaint_panels(match)

    async def card(self, reply: Reply, click: Click) -> None:
        match = await self._find(reply, click)
        if match is None:
            await reply.edit(errors.refusal(reply.t, Reason.OVER))
            return
        update, note = None, ""
        try:
            update = await self._live.act(
                match.id, orders.play_card, reply.person.id, click.number, click.slot
            )
        except Refused as refusal:
            if refusal.reason in (Reason.STALE, Reason.CANNOT_PLAY_CARD):
                note = errors.refusal(reply.t, refusal.reason).content
        match = update.match if update else match
        await self._presenter.answer_panel(match, reply, note)
        if update:
            await self._presenter.present(update, beside=reply)
        elif match.live or not match.in_chat or _ended_unseen(match):
            await self._presenter.show(match, beside=reply)
        await self._presenter.repaint_panels(match)

    async def resign(self, reply: Reply, click: Click) -> None:
        match = await self._find(reply, click._replace(number=0))
        if match is None or not match.live:
            await reply.edit(errors.refusal(reply.t, Reason.OVER))
            if match and _ended_unseen(match):
                await self._presenter.show(match, beside=reply)
            return
        try:
            update = await self._live.act(
                match.id, seating.resign, reply.person.id, bool(click.number)
            )
        except Refused as refusal:
            if refusal.reason is not Reason.STALE:
                raise
            view = self._presenter.view(self._live.get(match.id) or match)
            await reply.edit(notices.confirm_resigning(reply.t, view))
            return
        try:
            await reply.edit(notices.resigned(reply.t))
        finally:
            await self._presenter.present(update, beside=reply)

    async def _find(self, reply: Reply, click: Click) -> Match | None:
        return await self._live.find_from(reply.venue, click.subject, click.number)


def _ended_unseen(match: Match) -> bool:
    """Any other end in a chat came with a click that showed it, so it is not posted again."""
    return match.in_chat and match.game is not None and match.game.time_up
