"""What the buttons of a match do: on its table, in a private panel, and on its summary."""

from contextlib import suppress
from typing import TYPE_CHECKING

from bot.matches import orders, seating, slaps
from bot.matches.hall import Busy
from bot.matches.match import Match, Order, Stage
from bot.matches.refusals import Reason, Refused
from bot.matches.settings import load_settings
from bot.matches.step import Step
from bot.ui import apologies, invitation, notices
from bot.ui.buttons import RACING, Action, Click
from bot.ui.delivery.reply import Reply
from bot.ui.frame import Frame
from cogs.clicks import Routes

if TYPE_CHECKING:
    from bot.client import WarBot

_ORDERS = {
    Action.FLIP: Order.FLIP,
    Action.NEXT_WAR: Order.NEXT_WAR,
    Action.TO_THE_END: Order.TO_THE_END,
}
_TAKE_A_SEAT_BACK = (Action.FLIP, Action.NEXT_WAR, Action.SLAP)
_SEATING = ("accept", "decline", "join", "leave", "computer", "start", "cancel")


class MatchButtons:
    def __init__(self, bot: "WarBot") -> None:
        self.hall, self.presenter = bot.hall, bot.presenter
        on_the_table = [*_ORDERS, *map(Action, _SEATING), Action.SLAP, Action.PANEL]
        self.routes: Routes = {
            **dict.fromkeys(on_the_table, self.table),
            Action.CARD: self.card,
            Action.RESIGN: self.resign,
            Action.REMATCH: self.rematch,
        }

    async def table(self, reply: Reply, click: Click) -> None:
        message = reply.interaction.message
        assert message
        match = await self._find(reply, click)
        if match is None:
            await reply.edit(invitation.closed_frame(None))
            return
        if self.presenter.is_replaced(match, message.id):
            await reply.edit(notices.table_moved(match))
            return
        try:
            if click.action is Action.PANEL:
                await self._open_panel(match, reply)
            else:
                await self.presenter.present(await self._act(match, reply, click), reply)
        except Refused as refusal:
            await self._refuse(match, reply, click, refusal.reason)
        if message.flags.suppress_embeds:  # It was stripped while the bot was down.
            await self.presenter.revive(match.venue.channel_id, [message.id])

    async def _act(self, match: Match, reply: Reply, click: Click) -> Step:
        act, person, prompt = self.hall.act, reply.person, click.number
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
            case Action.START:
                return await act(match.id, seating.start, person.id)
            case Action.CANCEL:
                return await act(match.id, seating.cancel, person.id)
            case Action.SLAP:
                at = reply.interaction.created_at.timestamp()
                return await act(match.id, slaps.slap, person.id, at)
        return await act(match.id, orders.give_order, person.id, prompt, _ORDERS[click.action])

    async def _refuse(self, match: Match, reply: Reply, click: Click, reason: Reason) -> None:
        """A stale click is answered with the table as it stands, any other with a private word."""
        if reason in (Reason.STALE, Reason.LATE_SLAP) and click.action in _TAKE_A_SEAT_BACK:
            await self._show_up(match, reply)
        if reason in (Reason.STALE, Reason.OVER):
            outdated = click.action not in RACING and click.number != match.prompt
            await self.presenter.show(match, reply, doubt=outdated)
        elif reason is Reason.LATE_SLAP and self.presenter.is_behind(match):
            # Its response may be the only way left to show the flip, and so to go on.
            await self.presenter.show(match, reply)
            await reply.tell(Frame(apologies.REFUSALS[reason]))
        else:
            await reply.tell(Frame(apologies.REFUSALS[reason]))
            await self.presenter.catch_up(match, reply)

    async def _open_panel(self, match: Match, reply: Reply) -> None:
        if match.stage is not Stage.PLAYING:
            raise Refused(Reason.STALE)
        if match.seat_of(reply.person.id) is None:
            raise Refused(Reason.ONLOOKER)
        await self._show_up(match, reply)
        await self.presenter.open_panel(match, reply)
        await self.presenter.catch_up(match, reply)

    async def _show_up(self, match: Match, reply: Reply) -> None:
        with suppress(Refused):  # Usually there is nothing to change.
            await self.hall.act(match.id, orders.show_up, reply.person.id)

    async def card(self, reply: Reply, click: Click) -> None:
        match = await self._find(reply, click)
        if match is None:
            await reply.edit(Frame(apologies.REFUSALS[Reason.OVER]))
            return
        step, note = None, ""
        try:
            step = await self.hall.act(
                match.id, orders.play_card, reply.person.id, click.number, click.slot
            )
        except Refused as refusal:
            if refusal.reason in (Reason.STALE, Reason.CANNOT_PLAY_CARD):
                note = apologies.REFUSALS[refusal.reason]
        await self.presenter.answer_panel(match, reply, note)
        self.presenter.note_click(match, reply)
        await (self.presenter.present(step) if step else self.presenter.show(match))
        await self.presenter.repaint_panels(match)

    async def resign(self, reply: Reply, click: Click) -> None:
        match = await self.hall.find(click.subject, reply.venue.guild_id)
        if match is None or not match.live:
            await reply.edit(Frame(apologies.REFUSALS[Reason.OVER]))
            return
        try:
            step = await self.hall.act(
                match.id, seating.resign, reply.person.id, bool(click.number)
            )
        except Refused as refusal:
            if refusal.reason is not Reason.STALE:
                raise
            await reply.edit(notices.confirm_resigning(self.hall.get(match.id) or match))
            return
        self.presenter.note_click(match, reply)
        try:
            await reply.edit(notices.RESIGNED)
        finally:
            await self.presenter.present(step)

    async def rematch(self, reply: Reply, click: Click) -> None:
        """The first click proposes it on a new table. The others accept there, or here."""
        try:
            await self._propose_rematch(reply, click)
        except Busy as busy:
            if busy.match.rematch_of != click.subject or busy.match.stage is not Stage.CHALLENGE:
                raise
            step = await self.hall.act(busy.match.id, seating.accept, reply.person)
            await reply.acknowledge()
            await self.presenter.present(step)

    async def _propose_rematch(self, reply: Reply, click: Click) -> None:
        venue = reply.venue
        old = await self.hall.find(click.subject, venue.guild_id)
        if old is None:
            raise Refused(Reason.NO_REMATCH)
        settings = await load_settings(self.hall.database, venue.guild_id)
        if settings.allows(venue.channel_id, venue.parent_id):
            await self.presenter.open(
                seating.propose_rematch(old, settings.table, reply.person), reply
            )
        else:
            await reply.tell(notices.not_here(settings))

    async def _find(self, reply: Reply, click: Click) -> Match | None:
        return await self.hall.find(click.subject, reply.venue.guild_id, click.number)
