"""Keeping each tournament's message current. One edit is in flight, and the newest state wins."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field

from bot.community.tournament import Tournament
from bot.community.tournaments import Tournaments
from bot.matches.refusals import Refused
from bot.ui.delivery.bulletins import Bulletin, Bulletins
from bot.ui.delivery.discord_errors import Failure
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.table_message import TableMessage
from bot.ui.screens import tournament as screens

_MOST_REPOSTS = 5  # Without a click in between. Any more would be a fight with whatever deletes it.


@dataclass(slots=True)
class _Message:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    id: int | None = None
    shown: Bulletin | None = None  # Or refused: a refusal is not tried again until it changes.
    reposts: int = 0


class BracketKeeper:
    def __init__(self, tournaments: Tournaments, bulletins: Bulletins) -> None:
        self._tournaments, self._bulletins = tournaments, bulletins
        self._messages: dict[str, _Message] = {}
        self.on_behind: Callable[[str], None] = lambda id: None

    def bulletin(self, tournament: Tournament) -> Bulletin:
        t = self._bulletins.t
        frames = [
            screens.tournament_frame(t, each)
            for each in (tournament, screens.without_names(tournament))
        ]
        scene = screens.scene(t, tournament) if tournament.plan.settings.pictures else None
        return Bulletin(frames[0], frames[1], scene, screens.alt_text(t))

    async def show(self, id: str, reply: Reply | None = None) -> Failure | None:
        """`reply` is the command that opened it, or a click on its message."""
        message = self._messages.setdefault(id, _Message())
        async with message.lock:
            if (tournament := await self._tournaments.find(id)) is None:
                self.discard(id)
                return None
            bulletin = self.bulletin(tournament)
            if bulletin == message.shown:
                return None
            message.shown = bulletin
            try:
                failure = await self._write(tournament, message, bulletin, reply)
            except BaseException:
                message.shown = None
                raise
            if failure is Failure.PASSING:
                message.shown = None
            return failure

    def distrust(self, id: str) -> None:
        """Somebody has asked for it, so whatever stood in the way may have gone."""
        if message := self._messages.get(id):
            message.shown, message.reposts = None, 0
        self.on_behind(id)

    def note_deleted(self, message_ids: Collection[int]) -> None:
        for id, message in self._messages.items():
            if message.id in message_ids:
                self._doubt(id)

    def discard(self, id: str) -> None:
        self._messages.pop(id, None)

    def _doubt(self, id: str) -> None:
        if message := self._messages.get(id):
            message.shown = None
            self.on_behind(id)

    async def _write(
        self, tournament: Tournament, message: _Message, bulletin: Bulletin, reply: Reply | None
    ) -> Failure | None:
        id, plan, bulletins = tournament.id, tournament.plan, self._bulletins
        clicked = reply and reply.interaction.message
        message.id = clicked.id if clicked else plan.message_id
        where = TableMessage(plan.venue, message.id)
        if message.id:
            failure = await bulletins.edit(
                where,
                bulletin,
                reply,
                lambda late: late.add_done_callback(lambda _: self._doubt(id)),
            )
            if failure is not Failure.MESSAGE_GONE:
                return failure
            message.reposts += 1
            if message.reposts > _MOST_REPOSTS:
                return Failure.BLOCKED
        if reply and not clicked:
            posted = await bulletins.post(where, bulletin, reply)
        else:
            nonce = f"{id}-{(message.id or 0) % 10**12}"
            posted = await bulletins.post_once(
                plan.venue, bulletin, screens.mark(tournament), nonce
            )
        if isinstance(posted, Failure):
            return posted
        message.id = posted
        with suppress(Refused):
            await self._tournaments.change(id, lambda fresh: fresh.move_to(posted))
        return None
