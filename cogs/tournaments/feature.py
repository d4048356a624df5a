"""/war tournament, its buttons, and the events that bear on one."""

from contextlib import suppress
from functools import partial

import discord
from discord.ext import commands

from bot.feature import Feature
from bot.matches.match import Match
from bot.matches.settings import ServerSettings, load_settings
from bot.matches.view import MatchView
from bot.runtime.refusals import Reason, Refused
from bot.storage.matches import Write
from bot.storage.user_data import UserData
from bot.tables.allowed_channels import may_play_here
from bot.tables.core import Core
from bot.tables.screens.match_screens import Screens
from bot.ui.delivery import rights
from bot.ui.delivery.commands import MODE, Option, command
from bot.ui.delivery.discord_errors import DISCORD_ERRORS
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.slow_calls import if_slow
from bot.ui.frames.buttons import Click
from bot.ui.i18n import N_
from cogs.contests.opening import check_name
from cogs.tournaments import queries, screens, start_time
from cogs.tournaments.fixture import OWNER, tournament_of
from cogs.tournaments.runner import TournamentRunner
from cogs.tournaments.table_screens import FixtureScreens
from cogs.tournaments.tournament import (
    LONGEST_SIGN_UP_MINUTES,
    REMINDER_AHEAD,
    TOURNAMENT_OVER,
    Plan,
    Status,
    Tournament,
    record_verdict,
)
from cogs.variants.feature import VARIANT
from cogs.variants.rules_asked_for import rules_asked_for


class Tournaments(Feature):
    user_data = UserData(queries.USER_IDS, queries.erase, queries.overtake)

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.runner = TournamentRunner(core)
        self._tournaments, self._brackets = self.runner.tournaments, self.runner.brackets
        core.contents.owners[OWNER] = _screens
        self.routes = {
            screens.ENTER: self._join,
            screens.WITHDRAW: self._leave,
            screens.REALLY_WITHDRAW: self._really_withdraw,
            screens.BEGIN: self._start,
            screens.CALL_OFF: self._cancel,
            screens.REALLY_CALL_OFF: self._really_cancel,
        }

    def at_end(self, match: Match, now: float) -> list[Write]:
        return record_verdict(match)

    def after_end(self, match: Match) -> None:
        """Its verdict has been saved with it, so the next pass moves the winner on."""
        if id := tournament_of(match.terms):
            self.runner.wake(id)

    async def forget(self, user_id: int, guild_id: int, subject: str) -> None:
        self.runner.wake(subject)  # It finds nothing if that is no tournament.

    async def _suggest_start(self, interaction: discord.Interaction, typed: str) -> dict[str, str]:
        if interaction.guild_id is None:
            return {}
        settings = await load_settings(self.core.database, interaction.guild_id)
        locale, now = interaction.locale.value, self.core.clock.on_discord()
        language = self.core.languages.of(locale).code
        return await start_time.suggestions(typed, locale, language, settings.calendar, now)

    @command(
        "war tournament",
        N_("Open a knockout tournament, or see this channel's bracket"),
        public=True,
        mode=MODE,
        variant=VARIANT,
        starts_in=N_("Minutes until it starts by itself, up to a week"),
        starts_at=Option(
            N_("The day and time when it starts by itself, such as Friday 20:00"),
            suggest=_suggest_start,
        ),
        name=N_("What the tournament is called"),
    )
    async def open(
        self,
        reply: Reply,
        mode: str | None = None,
        variant: str | None = None,
        starts_in: int | None = None,
        starts_at: str | None = None,
        name: str | None = None,
    ) -> None:
        venue, database = reply.venue, self.core.database
        if venue.is_chat:
            raise Refused(Reason.SERVERS_ONLY)
        if await self._show_the_one_here(reply):
            return
        if not rights.may_organise(reply.interaction):
            raise Refused(
                "You need the Manage Events or Manage Messages permission to open a tournament."
            )
        check_name(name := (name or "").strip())
        settings, now = await load_settings(database, venue.guild_id), self.core.clock.on_discord()
        start = await _start_asked_for(reply, settings, now, starts_in, starts_at)
        if not await may_play_here(reply, settings):
            return
        if not rights.can_post_unasked(reply.interaction, venue):
            raise Refused(Reason.CANNOT_ANNOUNCE)
        plan = Plan(
            venue,
            *await rules_asked_for(database, venue.guild_id, settings, mode, variant),
            settings.table_in(reply.servers_language),
            threads=self.core.threads.can_make(venue, reply.allowed),
            opened_as=reply.interaction.id,
            starts_at=start,
            name=name,
            reminded=start is not None and start - now <= REMINDER_AHEAD,
        )
        if (id := await self._tournaments.create(plan, reply.person.id)) is None:
            await self._show_the_one_here(reply)
            return
        if not await self._brackets.open(await self._brackets.state(id), reply):
            await queries.remove(database, id)
            self.runner.wake(id)
            raise Refused(Reason.CANNOT_POST)

    async def offer_to_cancel(self, reply: Reply) -> bool:
        """For /war-admin end in a channel that has no match. False if it has no tournament."""
        tournament = await self._tournaments.in_channel(reply.venue.channel_id)
        if tournament is None or tournament.over:
            return False
        await reply.tell(screens.confirm_cancelling(reply.t, tournament))
        return True

    async def offer_to_withdraw(self, reply: Reply) -> bool:
        """For /war resign between two matches. False if they are in no tournament here."""
        tournament = await self._the_one_here(reply)
        if not (tournament and tournament.plan.bracket and tournament.is_in(reply.person.id)):
            return False
        await reply.tell(screens.confirm_withdrawing(reply.t, tournament))
        return True

    async def _the_one_here(self, reply: Reply) -> Tournament | None:
        """From a pairing's thread, that is its channel's."""
        _, channel_id, parent_id = reply.venue
        if (tournament := await self._tournaments.in_channel(channel_id)) or not parent_id:
            return tournament
        above = await self._tournaments.in_channel(parent_id)
        return above if above and above.has_thread(channel_id) else None

    async def _show_the_one_here(self, reply: Reply) -> bool:
        if (tournament := await self._the_one_here(reply)) is None:
            return False
        t = reply.beside(tournament.plan.settings)
        content = self._brackets.content(t, tournament, screens.private_copy)
        await self.core.sender.answer(reply, reply.tell, content)
        self._brackets.start_afresh(tournament.id)
        self.runner.wake(tournament.id)
        return True

    async def _join(self, reply: Reply, click: Click) -> None:
        # With no read of its own, because a whole server may click at once.
        await self._tournaments.change(
            click.subject, lambda it: _ours(it, reply).join(reply.person)
        )
        await self._answer(reply, click)

    async def _leave(self, reply: Reply, click: Click) -> None:
        tournament, user_id = await self._find(reply, click), reply.person.id
        if tournament.plan.status is Status.RUNNING and tournament.is_in(user_id):
            await reply.tell(screens.confirm_withdrawing(reply.t, tournament))
            return
        await self._tournaments.change(click.subject, partial(Tournament.leave, user_id=user_id))
        await self._answer(reply, click)

    async def _really_withdraw(self, reply: Reply, click: Click) -> None:
        tournament = _ours(await self._tournaments.latest(click.subject), reply)
        await self.runner.withdraw(tournament.id, reply.person.id)
        await reply.edit(screens.withdrawn(reply.t))

    async def _start(self, reply: Reply, click: Click) -> None:
        await self._tournaments.start(await self._find(reply, click, to_run_it=True))
        await self._answer(reply, click)

    async def _cancel(self, reply: Reply, click: Click) -> None:
        tournament = await self._find(reply, click, to_run_it=True)
        if tournament.over:
            raise Refused(TOURNAMENT_OVER)
        await reply.tell(screens.confirm_cancelling(reply.t, tournament))

    async def _really_cancel(self, reply: Reply, click: Click) -> None:
        await self.runner.cancel((await self._find(reply, click, to_run_it=True)).id)
        await reply.edit(screens.cancelled(reply.t))

    async def _answer(self, reply: Reply, click: Click) -> None:
        try:
            async with if_slow(partial(self._go_on_without_it, reply, click.subject)):
                await self._brackets.refresh(await self._brackets.state(click.subject), reply)
        finally:
            self.runner.wake(click.subject)

    async def _go_on_without_it(self, reply: Reply, id: str) -> None:
        self.runner.wake(id)
        with suppress(*DISCORD_ERRORS):
            await reply.tell(screens.slow_to_show(reply.t))

    async def _find(self, reply: Reply, click: Click, to_run_it: bool = False) -> Tournament:
        tournament = _ours(await self._tournaments.find(click.subject), reply)
        if (
            to_run_it
            and reply.person.id != tournament.host_id
            and not rights.may_organise(reply.interaction)
        ):
            raise Refused(
                "That is for the tournament's host, "
                "or anyone with Manage Events or Manage Messages."
            )
        return tournament

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.core.timers.chore(self._wake_all)

    async def _wake_all(self) -> None:
        for id in await queries.of_shards(self.core.database, self.core.shards):
            self.runner.wake(id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.core.timers.chore(self._cancel_within, channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self.core.timers.chore(self._cancel_within, event.guild_id, event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.core.timers.chore(self._cancel_within, guild.id, None)

    async def _cancel_within(self, guild_id: int, channel_id: int | None) -> None:
        """None is every channel."""
        for tournament in await self._tournaments.in_server(guild_id):
            venue = tournament.plan.venue
            if channel_id in (None, venue.channel_id, venue.parent_id):
                with suppress(Refused):  # It has just ended.
                    await self.runner.cancel(tournament.id)


def _ours(tournament: Tournament | None, reply: Reply) -> Tournament:
    if tournament is None or tournament.plan.venue.guild_id != reply.venue.guild_id:
        raise Refused(TOURNAMENT_OVER)
    return tournament


async def _start_asked_for(
    reply: Reply, settings: ServerSettings, now: float, minutes: int | None, typed: str | None
) -> float | None:
    if minutes is not None and typed is not None:
        raise Refused("Give `starts-at` or `starts-in`, not both.")
    if typed is not None:
        return await start_time.read(typed, reply.interaction.locale.value, settings.calendar, now)
    if minutes is not None and not 1 <= minutes <= LONGEST_SIGN_UP_MINUTES:
        raise Refused(
            "`starts-in` must be from 1 to {longest_sign_up} minutes, which is a week.",
            longest_sign_up=LONGEST_SIGN_UP_MINUTES,
        )
    return now + 60 * minutes if minutes else None


async def _screens(_: MatchView, reader: Reply | None) -> Screens:
    return FixtureScreens()
