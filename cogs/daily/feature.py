"""/war daily and its buttons."""

from functools import partial

from discord.ext import commands

from bot.feature import Feature
from bot.matches.match import Match, Stage
from bot.matches.settings import load_settings
from bot.matches.view import MatchView
from bot.runtime.refusals import Reason, Refused
from bot.runtime.sweeper import SWEEP_EVERY
from bot.storage.matches import Write
from bot.storage.schema import daily_attempts
from bot.storage.user_data import UserData
from bot.tables.allowed_channels import may_play_here
from bot.tables.core import Core
from bot.tables.screens.match_screens import Screens
from bot.ui.delivery.commands import command
from bot.ui.delivery.content import naming
from bot.ui.delivery.reply import Reply
from bot.ui.frames.buttons import Action, Click
from bot.ui.i18n import N_
from cogs.daily import queries, screens
from cogs.daily.deals import DAILY_SPENT, OWNER, Daily, ScoreNotes, day_in
from cogs.daily.streaks import Visit, streak

_ACTIONS = {slot: action for action, slot in screens.SLOTS.items()}


class DailyDeal(Feature):
    user_data = UserData([daily_attempts.c.user_id], queries.erase)

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.daily = Daily(core)
        core.contents.owners[OWNER] = self._screens
        self.routes = {
            screens.DAILY: self._play,
            screens.SHARE: self._share,
            screens.TODAYS: lambda reply, _: self.open(reply),
        }
        self._pruning = core.timers.job("prune daily deals", self._prune)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._pruning.wake()

    async def _prune(self, _: str) -> float:
        now = self.core.clock.on_discord()
        await queries.prune(self.core.database, now, self.core.config.keep_moves_days)
        return SWEEP_EVERY

    def at_end(self, match: Match, now: float) -> list[Write]:
        if match.terms.owner != OWNER or match.stage is not Stage.FINISHED:
            return []
        skill = match.skill.score if match.skill else None
        return [partial(queries.finish, match.id, match.view().seats[0].cards, skill, now)]

    async def recall_players(self, match: Match) -> None:
        database, player = self.core.database, match.players[0]
        if match.terms.owner == OWNER and (attempt := await queries.attempt_in(database, match.id)):
            player.user_id = attempt.user_id
            player.name = await queries.latest_name(database, attempt.user_id)

    async def _screens(self, match: MatchView, reader: Reply | None) -> Screens:
        """The date and the rank are those of the server in which it is read."""
        guild_id = reader.venue.guild_id if reader else 0
        now = await self.daily.now_in(guild_id)
        attempt = None if match.live else await queries.attempt_in(self.core.database, match.id)
        notes = await self.daily.score_notes(attempt, guild_id, now) if attempt else ScoreNotes()
        return screens.AttemptScreens(day_in(match.terms.subject) or 0, now, notes)

    @command("war daily", N_("Play today's deal, which is the same for everyone"))
    async def open(self, reply: Reply) -> None:
        database, guild_id = self.core.database, reply.venue.guild_id
        settings = await load_settings(database, guild_id)
        now = Visit.at(self.core.clock.on_discord(), settings.calendar)
        day = now.day
        await self.daily.begin(now, reply.person, settings.table)
        await queries.enter(database, guild_id, day, *reply.person)
        match = await self.daily.find(day, reply.person.id, otherwise=DAILY_SPENT)
        await self.core.presenter.post(match, reply)
        yesterdays = await queries.attempt(database, day - 1, reply.person.id)
        if yesterdays and yesterdays.score is None:
            await reply.tell(screens.unfinished_frame(reply.t, day - 1))

    async def _play(self, reply: Reply, click: Click) -> None:
        """Say which match and button are meant. From there on it is a click like any other."""
        match = await self.daily.find(_day(click), reply.person.id)
        if click.slot == screens.REOPEN:
            await self.core.presenter.show(match, reply)
            return
        action = _ACTIONS.get(click.slot, Action.LAY)
        await self.core.clicks.table(reply, click._replace(action=action, subject=match.id))

    async def _share(self, reply: Reply, click: Click) -> None:
        database, guild_id, day = self.core.database, reply.venue.guild_id, _day(click)
        match = await self.daily.find(day, reply.person.id)
        if match.live:
            raise Refused(Reason.STALE)
        entry = (database, guild_id, day, reply.person.id)
        if (late := await queries.is_late(*entry)) is None:
            raise Refused("That result was taken off this server's board.")
        if late:
            raise Refused(
                "You finished after the day was over, so that result cannot be shared. "
                "`/war daily` opens today's deal."
            )
        settings = await load_settings(database, guild_id)
        if not await may_play_here(reply, settings):
            return
        now = Visit.at(self.core.clock.on_discord(), settings.calendar)
        days = await streak(database, reply.person.id, now)
        if not await queries.mark_shared(*entry):
            raise Refused("You have already shared that result here.")
        try:
            match.players[0].name = reply.person.name  # As this server knows them.
            t, view = reply.in_public(settings.table), self.core.presenter.view(match)
            shared = partial(screens.shared_frame, t, day=day, streak=days)
            content = naming(t, shared, view, view.without_names())
            await self.core.sender.answer(reply, reply.post, content)
        except Exception:
            await queries.mark_shared(*entry, shared=False)
            raise


def _day(click: Click) -> int:
    if (day := day_in(click.subject)) is None:
        raise Refused(Reason.UNKNOWN_BUTTON)
    return day
