"""A contest's public messages: its card, kept current, and its result, told once."""

import asyncio
from collections.abc import Callable, Collection
from functools import partial
from weakref import WeakValueDictionary

from bot.engine.rules import MIN_SEATS
from bot.engine.tally import Tally
from bot.runtime.jobs import Job
from bot.tables.core import Core
from bot.tables.feature_keeper import FeatureKeeper
from bot.ui.delivery.address import Address
from bot.ui.delivery.content import Content, Picture, naming
from bot.ui.delivery.discord_errors import Failure
from bot.ui.delivery.kept import Report, State
from bot.ui.delivery.reply import Reply
from bot.ui.frames import text
from bot.ui.frames.buttons import Click
from bot.ui.frames.frame import Frame
from bot.ui.i18n import Translator
from cogs.contests import picture, queries, screens
from cogs.contests.contest import Contest, Stage, Standing


class Cards(FeatureKeeper[int]):
    def __init__(self, core: Core, job: Job) -> None:
        super().__init__(core, job)
        self._telling: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def content(
        self, t: Translator, contest: Contest, screen: Callable[[Contest, list[Standing]], Frame]
    ) -> Content:
        """The card or the ranking, with the league and the chart where there is one."""
        table: list[Standing] = []
        if contest.stage is Stage.ENDED and contest.plan.week > 1:
            table = await queries.league_leaders(self._core.database, contest)

        def nameless() -> Content:
            return Content(t, screen(contest.without_names(), [s._replace(name="") for s in table]))

        return Content(t, screen(contest, table), await self._chart(t, contest), nameless)

    async def tell_result(self, id: str, reply: Reply | None = None) -> Failure | None:
        """Whatever of it is still untold. `reply` is a click that has been answered."""
        database = self._core.database
        async with self._telling.setdefault(id, asyncio.Lock()):
            if (contest := await queries.find(database, id)) is None:
                return None
            for part in range(contest.told, screens.results_to_tell(contest)):
                if failure := await self._tell(contest, part, reply):
                    return failure
        return None

    async def _tell(self, contest: Contest, part: int, reply: Reply | None) -> Failure | None:
        """A channel's history shows whether it was posted. Without one, it is counted first."""
        core, id, venue, t = self._core, contest.id, contest.plan.venue, self._language(contest)
        count = partial(queries.count_told, core.database, id)
        content = naming(t, partial(screens.result, t, part=part), contest, contest.without_names())
        if reply is None and not venue.is_chat:
            mark = Click(screens.RESULT, id, part).custom_id
            if not (failure := await core.sender.post_once(venue, content, mark, f"{id}-{part}")):
                await count(part, part + 1)
            return failure
        beside = Address(venue) if reply else self.address(id, Address(venue))
        if beside is None or not (reply or beside.live_token) or not await count(part, part + 1):
            return Failure.BLOCKED
        if failure := (await core.sender.post(beside, content, reply)).failure:
            await count(part + 1, part)
        return failure

    def _language(self, contest: Contest) -> Translator:
        return self._core.languages.of(contest.plan.settings.language)

    def state(self, contest: Contest) -> State[int]:
        async def content() -> Content:
            t, database = self._language(contest), self._core.database
            repeats = contest.over and contest.plan.repeats
            sequel = await queries.going_in(database, contest.series) if repeats else None
            return await self.content(t, contest, partial(screens.card, t, sequel=sequel))

        venue = contest.plan.venue
        mark = None if venue.is_chat else Click(screens.PLAY, contest.id).custom_id
        return State(
            contest.id, contest.seq, contest.seq, content, venue, contest.message_id, mark=mark
        )

    async def _record(self, state: State[int], report: Report[int]) -> None:
        if report.shown is not None and report.message_id:
            await queries.note_shown(
                self._core.database, state.key, report.shown, report.message_id
            )

    async def _chart(self, t: Translator, contest: Contest) -> Picture | None:
        pair, plan = contest.ranking, contest.plan
        if not (contest.stage is Stage.ENDED and len(pair) == MIN_SEATS and plan.settings.pictures):
            return None
        theirs = [await self._tallies(contest, each.user_id) for each in pair]
        if not (deals := [*zip(*theirs, strict=False)]):
            return None
        portraits = self._core.avatars.of(plan.venue.guild_id, [each.user_id for each in pair])
        names = text.raw_distinct(t, [each.name for each in pair])
        scene = picture.scene(pair, names, portraits, deals)
        return Picture(scene, t("A chart of everyone's cards, round by round."))

    async def _tallies(self, contest: Contest, user_id: int) -> Collection[Tally]:
        ids = [
            a.match_id for a in contest.attempts_of(user_id) if a.match_id and a.cards is not None
        ]
        matches = [await self._core.live.read(id) for id in ids]
        return [match.story for match in matches if match and match.story]
