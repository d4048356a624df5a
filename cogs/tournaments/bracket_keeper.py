"""Keeping each tournament's message current. One edit is in flight, and the newest state wins."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field

from bot.runtime.refusals import Refused
from bot.ui.delivery.avatars import Avatars
from bot.ui.delivery.bulletins import Bulletin, Bulletins
from bot.ui.delivery.discord_errors import Failure
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.table_message import TableMessage
from bot.ui.i18n import Translator
from bot.ui.pictures import Scene
from cogs.tournaments import screens
from cogs.tournaments.store import TournamentStore
from cogs.tournaments.tournament import Tournament

_MOST_REPOSTS = 5  # Without a click in between. Any more would be a fight with whatever deletes it.


@dataclass(slots=True)
class _Message:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    id: int | None = None
    shown: Bulletin | None = None  # Or refused: a refusal is not tried again until it changes.
    reposts: int = 0
    stripped: int | None = None  # A message whose embed was removed. No edit brings that back.


class BracketKeeper:
    def __init__(
        self, tournaments: TournamentStore, bulletins: Bulletins, avatars: Avatars
    ) -> None:
        self._tournaments, self._bulletins, self._avatars = tournaments, bulletins, avatars
        self._messages: dict[str, _Message] = {}
        self.on_behind: Callable[[str], None] = lambda id: None

    def bulletin(self, tournament: Tournament) -> Bulletin:
        t = self._bulletins.languages.of(tournament.plan.settings.language)
        frames = [
            screens.tournament_frame(t, each)
            for each in (tournament, screens.without_names(tournament))
        ]
        scene = self.scene(t, tournament)
        return Bulletin(t, frames[0], frames[1], scene, screens.alt_text(t))

    def scene(self, t: Translator, tournament: Tournament) -> Scene | None:
        if not tournament.plan.settings.pictures:
            return None
        user_ids = [entrant.user_id for entrant in tournament.entrants.values()]
        return screens.scene(
            t, tournament, self._avatars.of(tournament.plan.venue.guild_id, user_ids)
        )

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

    def note_stripped(self, message_id: int) -> None:
        for id, message in self._messages.items():
            if message.id == message_id != message.stripped:
                message.stripped = message_id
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
        id, plan = tournament.id, tournament.plan
        clicked = reply and reply.interaction.message
        message.id = clicked.id if clicked else plan.message_id
        old = TableMessage(plan.venue, message.id)
        if old.id:
            gone = old.id == message.stripped or (clicked and clicked.flags.suppress_embeds)
            failure = Failure.MESSAGE_GONE if gone else await self._edit(id, old, bulletin, reply)
            # An archived thread refuses an edit, and a post opens it again.
            archived = failure is Failure.BLOCKED and plan.venue.parent_id
            if failure is not Failure.MESSAGE_GONE and not archived:
                return failure
            message.reposts += 1
            if message.reposts > _MOST_REPOSTS:
                return Failure.BLOCKED
        if reply and not clicked:
            posted = await self._bulletins.post(old, bulletin, reply)
        else:
            posted = await self._post_once(tournament, old, bulletin)
        if isinstance(posted, Failure):
            return posted
        message.id = posted
        with suppress(Refused):
            await self._tournaments.change(id, lambda fresh: fresh.move_to(posted))
        await self._bulletins.delete(old)
        return None

    async def _post_once(
        self, tournament: Tournament, old: TableMessage, bulletin: Bulletin
    ) -> int | Failure:
        """One that got through before a restart is brought up to date instead."""
        found = await self._bulletins.find(old.venue, screens.mark(tournament), old.id or 0)
        if isinstance(found, int):
            return await self._edit(tournament.id, old._replace(id=found), bulletin, None) or found
        new = TableMessage(old.venue, None, nonce=f"{tournament.id}-{(old.id or 0) % 10**12}")
        return found or await self._bulletins.post(new, bulletin, None)

    async def _edit(
        self, id: str, where: TableMessage, bulletin: Bulletin, reply: Reply | None
    ) -> Failure | None:
        return await self._bulletins.edit(
            where, bulletin, reply, lambda late: late.add_done_callback(lambda _: self._doubt(id))
        )
