"""What happens to a contest by itself. It lives in the database, and a pass does what it lacks."""

from dataclasses import replace
from functools import partial

from bot.matches import seating
from bot.matches.settings import load_settings
from bot.runtime.calendar import HOUR, Calendar
from bot.tables.core import Core
from bot.ui.delivery.discord_errors import Failure
from bot.ui.delivery.reply import Reply
from cogs.contests import queries, screens
from cogs.contests.cards import Cards
from cogs.contests.contest import MOST_QUIET_WEEKS, Contest, Stage

_AFTER_A_FAILURE, _AT_LEAST_EVERY = 30, 6 * HOUR  # What we know of Discord's clock may change.


class Runner:
    def __init__(self, core: Core) -> None:
        job = core.timers.job("contest", self._run)
        self._core, self.cards = core, Cards(core, job)
        self.wake, self.wake_within = job.wake, job.wake_within

    def wait_for(self, due: float) -> float:
        return min(max(due - self._core.clock.on_discord(), 0), _AT_LEAST_EVERY)

    async def current(self, id: str, only: int | None = None) -> Contest | None:
        """Opened or ended first, if it is time. So no slow call to Discord holds up its end."""
        database, now = self._core.database, self._core.clock.on_discord()
        if (contest := await queries.find(database, id, only)) is None:
            return None
        if contest.stage is Stage.WAITING and now >= contest.plan.opens_at:
            await queries.open_now(database, id)
        elif contest.is_due(now):
            settings = await load_settings(database, contest.plan.venue.guild_id)
            await queries.end(database, id, partial(_next_week, settings.calendar, now))
        else:
            return contest
        self.wake(id)
        if following := await queries.going_in(database, contest.series):
            self.wake(following.id)
        return await self.current(id, only)

    async def stop(self, series: str, at_once: bool = True) -> None:
        for id in await queries.stop(self._core.database, series, at_once):
            self.wake(id)

    async def catch_up(self, contest: Contest, reply: Reply) -> None:
        """After a click has been answered: tell what no timer could."""
        beyond_the_timer = contest.settled or contest.plan.venue.is_chat
        if beyond_the_timer and contest.told < screens.results_to_tell(contest):
            await self.cards.tell_result(contest.id, reply)

    async def _run(self, id: str) -> float | None:
        if (contest := await self.current(id)) is None:
            await queries.change(self._core.database, id, settled=True)  # If it is only damaged.
            self.cards.discard(id)
            return None
        unseen = (
            contest.message_id is None and contest.stage is not Stage.OPEN and not contest.played
        )
        # An open one's card may have been deleted, even while the bot was down.
        final = contest.over and contest.shown == contest.seq and not self.cards.awaits_retry(id)
        if contest.over:  # It may never be clicked again.
            self.cards.unblock(id)
        failures = [] if unseen or final else [await self.cards.refresh(self.cards.state(contest))]
        if Failure.CHANNEL_GONE in failures and not contest.plan.venue.is_chat:
            await self.stop(contest.series)
        elif contest.over:
            failures.append(await self.cards.tell_result(id))
        if not contest.over:
            plan = contest.plan
            due = plan.opens_at if contest.stage is Stage.WAITING else plan.ends_at
            return self.wait_for(due) + 0.01
        if Failure.PASSING in failures:
            return _AFTER_A_FAILURE
        await queries.settle(self._core.database, contest)
        self.cards.discard(id)
        return None


def _next_week(calendar: Calendar, now: float, ended: Contest) -> Contest | None:
    quiet = 0 if ended.played else ended.plan.quiet_weeks + 1
    if not ended.plan.repeats or quiet >= MOST_QUIET_WEEKS:
        return None
    seeds = tuple(seating.new_scored_seed(ended.plan.rules) for _ in ended.plan.seeds)
    plan = replace(ended.plan.a_week_on(calendar, now), seeds=seeds, quiet_weeks=quiet)
    id = f"{ended.series}-{plan.week}"
    return Contest(id, ended.series, plan, ended.host_id, ended.guest_id, Stage.WAITING)
