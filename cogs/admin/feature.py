"""Ending a match, a server's settings, and taking results off its boards."""

from functools import partial

import discord

from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode
from bot.feature import Feature
from bot.matches.match import Closure
from bot.matches.view import MatchView
from bot.runtime.refusals import Reason, Refused
from bot.storage.damage import LARGEST_ID
from bot.tables.core import Core
from bot.ui.delivery.commands import Option, command, require_manage_server
from bot.ui.delivery.content import Content, naming
from bot.ui.delivery.reply import Reply
from bot.ui.frames import errors
from bot.ui.frames.buttons import Click
from bot.ui.frames.frame import Frame
from bot.ui.i18n import N_
from cogs.admin import recent_matches, screens, settings_screen, time_zones
from cogs.admin.settings_change import Change
from cogs.admin.settings_options import OPTIONS
from cogs.admin.settings_panel import SettingsPanel
from cogs.morning.feature import MorningPost
from cogs.seasons.feature import Seasons
from cogs.seasons.queries import holders
from cogs.standings.queries import reset
from cogs.tournaments import table_screens
from cogs.tournaments.feature import Tournaments
from cogs.tournaments.fixture import tournament_of

_Channel = discord.TextChannel | discord.ForumChannel | discord.VoiceChannel


def _require_moderator(reply: Reply) -> None:
    rights = reply.interaction.permissions
    if not (rights.manage_messages or rights.manage_guild):
        raise Refused("You need the Manage Messages permission to do that.")


def user_in(click: Click) -> int:
    if not click.subject.isdecimal() or int(click.subject) > LARGEST_ID:
        raise Refused(Reason.UNKNOWN_BUTTON)
    return int(click.subject)


class Admin(Feature):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._runner = self.other(Tournaments).runner
        self._announcer = self.other(Seasons).announcer
        self._settings = SettingsPanel(core, self._reschedule)
        self.routes = {
            settings_screen.SETTINGS: self._settings.click,
            table_screens.REALLY_END: self._really_end,
            screens.END_SOLOS: self._end_solos,
            screens.RESET: self._reset,
            screens.REMOVE_PLAYER: self._remove,
            screens.VOID: self._void,
        }

    def _reschedule(self) -> None:
        self._announcer.wake()
        self.other(MorningPost).announcer.wake()

    @command(
        "war-admin end", N_("Close this channel's match, with no result"), check=_require_moderator
    )
    async def end(self, reply: Reply) -> None:
        """Matches against the computer are in nobody's way, so they are the last to go."""
        solos = await self.core.store.solos_in(reply.venue.channel_id)
        if (match := await self.core.live.at(reply.venue)) is None:
            offered = await self.other(Tournaments).offer_to_cancel(reply)
            resting = len(solos) > len(self.core.live.awake_in(reply.venue.channel_id))
            if solos and (offered or resting):  # They may not have meant these.
                await reply.tell(screens.confirm_ending_solos(reply.t))
            elif solos:
                await self._end_solos(reply, None)
            elif not offered:
                raise Refused(Reason.NO_MATCH)
        elif tournament_of(match.terms):
            await self.core.sender.answer(
                reply, reply.tell, _ending(reply, self.core.presenter.view(match))
            )
        else:
            await self.core.presenter.close(match, Closure.ADMIN)
            await reply.tell(screens.ended(reply.t, solos_go_on=bool(solos)))

    async def _end_solos(self, reply: Reply, click: Click | None) -> None:
        _require_moderator(reply)
        live, ended = self.core.live, 0
        for match_id in await self.core.store.solos_in(reply.venue.channel_id):
            if match := await live.find_from(reply.venue, match_id):
                await self.core.presenter.close(match, Closure.ADMIN)
                ended += 1
        await (reply.edit if click else reply.tell)(screens.solos_ended(reply.t, ended))

    async def _really_end(self, reply: Reply, click: Click) -> None:
        """If play has since changed who would go through, it asks again."""
        _require_moderator(reply)
        match_id, _, promised = click.subject.partition(".")
        match = self.core.live.get(match_id)
        if match is None or match.place != reply.venue.guild_id:
            await reply.edit(errors.refusal(reply.t, Reason.OVER))
        elif table_screens.outcome_code(view := self.core.presenter.view(match)) != promised:
            await self.core.sender.answer(reply, reply.edit, _ending(reply, view))
        else:
            await self.core.presenter.close(match, Closure.ADMIN)
            await reply.edit(table_screens.ended(reply.t))

    @command("war-admin settings", N_("Show or change this server's settings"), **OPTIONS)
    async def settings(
        self,
        reply: Reply,
        mode: str | None = None,
        language: str | None = None,
        time_zone: str | None = None,
        allow_channel: _Channel | None = None,
        remove_channel: _Channel | None = None,
        pictures: bool | None = None,
        keep_wars: bool | None = None,
        ping_after: int | None = None,
        sit_in_after: int | None = None,
        close_after: int | None = None,
        shot_clock: int | None = None,
        *,
        house: HouseRules,
        clear: str | None = None,
        reset: bool = False,
    ) -> None:
        change = Change(
            reset=reset,
            clear=(clear,) if clear else (),
            mode=Mode(mode) if mode else None,
            house=house,
            language=language,
            time_zone=time_zones.named(time_zone, reply.t.code) if time_zone else None,
            allow=allow_channel.id if allow_channel else None,
            remove=remove_channel.id if remove_channel else None,
            table={
                "pictures": pictures,
                "keep_wars": keep_wars,
                "ping_after": ping_after,
                "sit_in_after": sit_in_after,
                "close_after": close_after,
                "shot_clock": shot_clock,
            },
        )
        await self._settings.open(reply, change if list(reply.interaction.namespace) else None)

    @command("war-admin reset-leaderboard", N_("Delete all of this server's results and ratings"))
    async def ask_to_reset(self, reply: Reply) -> None:
        crowned = await holders(self.core.database, reply.venue.guild_id, None)
        question = screens.confirm_reset(reply.t, reply.person.id)
        await reply.tell(screens.with_what_else_goes(reply.t, question, crowned))

    async def _reset(self, reply: Reply, _: Click) -> None:
        require_manage_server(reply)
        await self._take_off_boards(reply, None, screens.leaderboard_reset(reply.t))

    @command(
        "war-admin remove-player",
        N_("Take one member off this server's boards"),
        player=N_("Who to remove. For someone who has left, paste their user id"),
    )
    async def ask_to_remove(self, reply: Reply, player: discord.User) -> None:
        member = (self.core.database, reply.venue.guild_id, player.id)
        crowned = await holders(*member)
        entered = bool(await self._runner.entered_by(reply.venue.guild_id, player.id))
        if not (crowned or entered or await reset.counts_for_anything(*member)):
            raise Refused("They have no result in this server, so there is nothing to remove.")

        def ask(name: str) -> Frame:
            question = screens.confirm_removing(reply.t, player.id, name)
            return screens.with_what_else_goes(reply.t, question, crowned, entered)

        content = naming(reply.t, ask, player.display_name, reply.t("Player"))
        await self.core.sender.answer(reply, reply.tell, content)

    async def _remove(self, reply: Reply, click: Click) -> None:
        require_manage_server(reply)
        user_id = user_in(click)
        await self._runner.withdraw_from_all(reply.venue.guild_id, user_id)
        await self._take_off_boards(reply, user_id, screens.removed(reply.t))

    async def _take_off_boards(self, reply: Reply, user_id: int | None, done: Frame) -> None:
        """One member or, with none, everyone."""
        await reset.reset_leaderboard(self.core.database, reply.venue.guild_id, user_id)
        kept = await self._announcer.take_roles_from(user_id, reply.venue.guild_id)
        await reply.edit(screens.with_role_left_on(reply.t, done, kept))

    @command(
        "war-admin void",
        N_("Take one match off this server's boards"),
        match=Option(N_("Type a player's name, or the match's id"), suggest=recent_matches.suggest),
    )
    async def ask_to_void(self, reply: Reply, match: str) -> None:
        match_id = recent_matches.picked(match)
        if not (
            found := await reset.counted_match(self.core.database, reply.venue.guild_id, match_id)
        ):
            raise Refused(
                "No such match counts in this server. A match's id is at the foot of its summary."
            )
        ask = partial(screens.confirm_voiding, reply.t, match_id)
        content = naming(reply.t, ask, found, found._replace(names=[""] * len(found.names)))
        await self.core.sender.answer(reply, reply.tell, content)

    async def _void(self, reply: Reply, click: Click) -> None:
        require_manage_server(reply)
        await reset.void_match(self.core.database, reply.venue.guild_id, click.subject)
        await reply.edit(screens.voided(reply.t))


def _ending(reply: Reply, match: MatchView) -> Content:
    return naming(
        reply.t, partial(table_screens.confirm_ending, reply.t), match, match.without_names()
    )
