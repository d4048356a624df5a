"""What each tournament's message shows, and recording where that message is."""

from collections.abc import Callable
from contextlib import suppress

from bot.runtime.jobs import Job
from bot.runtime.refusals import Refused
from bot.tables.core import Core
from bot.tables.feature_keeper import FeatureKeeper
from bot.ui.delivery.content import Content, Picture
from bot.ui.delivery.kept import Report, State
from bot.ui.frames.frame import Frame
from bot.ui.i18n import Translator
from cogs.tournaments import bracket_views, screens
from cogs.tournaments.names import without_names
from cogs.tournaments.store import TournamentStore
from cogs.tournaments.tournament import Tournament


class BracketMessages(FeatureKeeper[Tournament]):
    def __init__(self, core: Core, job: Job, tournaments: TournamentStore) -> None:
        super().__init__(core, job)
        self._tournaments = tournaments
        self._last: dict[str, tuple[State[Tournament], object]] = {}  # And how each looked.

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
            if scene := bracket_views.scene(t, tournament, portraits):
                picture = Picture(scene, t("The bracket, which the text above also gives."))
        return Content(
            t,
            screen(t, tournament),
            picture,
            nameless=lambda: self.content(t, without_names(tournament), screen),
        )

    async def state(self, id: str) -> State[Tournament]:
        """Other tables' rows change a tournament too, so its states are numbered as they are seen.

        Raises Refused if it has gone.
        """
        tournament = await self._tournaments.latest(id)
        last, looked = self._last.get(id, (None, None))
        if last and last.subject is tournament:
            return last
        plan, seq = tournament.plan, last.seq if last else 0
        t = self._core.languages.of(plan.settings.language)
        content = self.content(t, tournament, screens.tournament_frame)
        if (looks := (content.frame, content.attachment)) != looked:
            seq += 1
            self.unblock(id)  # A bracket may never be clicked again.

        async def as_seen() -> Content:
            return content

        mark = screens.mark(tournament)
        state = State(id, seq, tournament, as_seen, plan.venue, plan.message_id, mark=mark)
        self._last[id] = state, looks
        return state

    def discard(self, key: str) -> None:
        super().discard(key)
        self._last.pop(key, None)

    async def _record(self, state: State[Tournament], report: Report[Tournament]) -> None:
        message_id = self.message_id(state.key, state.message_id)
        if message_id and message_id != state.message_id:
            with suppress(Refused):
                await self._tournaments.change(state.key, lambda fresh: fresh.move_to(message_id))
