"""What each tournament's message shows, and recording where that message is."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field

from bot.runtime.refusals import Refused
from bot.tables.core import Core
from bot.ui.delivery.content import Content, Picture
from bot.ui.delivery.discord_errors import Failure
from bot.ui.delivery.keeper import Keeper
from bot.ui.delivery.kept import State
from bot.ui.delivery.reply import Reply
from bot.ui.frames.frame import Frame
from bot.ui.i18n import Translator
from cogs.tournaments import screens
from cogs.tournaments.store import TournamentStore
from cogs.tournaments.tournament import Tournament

_RETRY, _MOST_REPOSTS = "bracket-retry", 5


@dataclass(slots=True)
class _Readings:
    """A tournament is also changed by other tables' rows, so its states are numbered as read."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    asked: int = 0  # How many have asked for a reading,
    served: int = 0  # and how many of them had asked when the last one began.
    seq: int = 0
    looks: tuple[object, ...] = ()
    last: State[Tournament] | None = None


class BracketMessages:
    def __init__(self, core: Core, tournaments: TournamentStore) -> None:
        self._core, self._tournaments = core, tournaments
        self._readings = defaultdict[str, _Readings](_Readings)
        self._keeper = Keeper[Tournament](
            core.sender,
            core.transport,
            core.timers,
            retry=_RETRY,
            most_reposts=_MOST_REPOSTS,
            reopens_threads=True,
        )
        core.timers.handlers[_RETRY] = self._retry

    def content(
        self,
        t: Translator,
        tournament: Tournament,
        screen: Callable[[Translator, Tournament], Frame],
    ) -> Content:
        picture, plan = None, tournament.plan
        if plan.settings.pictures:
            user_ids = [entrant.user_id for entrant in tournament.entrants.values()]
            portraits = self._core.avatars.of(plan.venue.guild_id, user_ids)
            if scene := screens.scene(t, tournament, portraits):
                picture = Picture(scene, screens.alt_text(t))
        return Content(
            t,
            screen(t, tournament),
            picture,
            nameless=lambda: self.content(t, screens.without_names(tournament), screen),
        )

    async def show(
        self, id: str, reply: Reply | None = None
    ) -> tuple[Tournament | None, Failure | None]:
        """`reply` is the command that opened it, or a click on its message.

        Returns the tournament as it was read. Unless it failed, the bracket is at least that new.
        """
        if (state := await self._read(id)) is None:
            return None, None
        failure = (await self._keeper.show(state, reply)).failure
        await self._record(state)
        return state.subject, failure

    def distrust(self, id: str) -> None:
        """Somebody has asked for it, so whatever stood in the way may have gone."""
        self._keeper.start_afresh(id)

    def lost_among(self, message_ids: Collection[int]) -> list[str]:
        """The tournaments whose message is one of these, for `show` to post anew."""
        states = [each.last for each in self._readings.values() if each.last]
        return [state.key for state in states if self._keeper.note_lost(state, message_ids)]

    def discard(self, id: str) -> None:
        self._readings.pop(id, None)
        self._keeper.discard(id)

    async def _retry(self, id: str) -> None:
        if state := await self._read(id):
            await self._keeper.retry(id, state)
            await self._record(state)

    async def _read(self, id: str) -> State[Tournament] | None:
        """Those who wait together share one reading, which began after they asked."""
        readings = self._readings[id]
        readings.asked = turn = readings.asked + 1
        async with readings.lock:
            if turn <= readings.served:
                return readings.last
            asked, tournament = readings.asked, await self._tournaments.find(id)
        if tournament is None:
            self.discard(id)
            return None
        plan = tournament.plan
        t = self._core.languages.of(plan.settings.language)
        content = self.content(t, tournament, screens.tournament_frame)
        if (looks := (content.frame, content.attachment)) != readings.looks:
            readings.seq, readings.looks = readings.seq + 1, looks
            self._keeper.unblock(id)  # A bracket may never be clicked again.

        async def as_read() -> Content:
            return content

        readings.served = asked
        readings.last = State(
            id,
            readings.seq,
            tournament,
            as_read,
            plan.venue,
            plan.message_id,
            mark=screens.mark(tournament),
        )
        return readings.last

    async def _record(self, state: State[Tournament]) -> None:
        message_id = self._keeper.message_id(state.key, state.message_id)
        if message_id and message_id != state.message_id:
            with suppress(Refused):
                await self._tournaments.change(state.key, lambda fresh: fresh.move_to(message_id))
