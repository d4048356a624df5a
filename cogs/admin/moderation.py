"""What /war-admin does for a server's variants, seasons and standings. The caller checks rights."""

from contextlib import suppress

import discord

from bot.engine.modes import make_rules
from bot.engine.rules import MIN_SEATS
from bot.matches import verification
from bot.matches.live import LiveMatches
from bot.matches.reviewer import Reviewer
from bot.runtime.allowances import Allowances, Costly
from bot.runtime.refusals import Reason, Refused
from bot.storage.damage import LARGEST_ID
from bot.ui.delivery.reply import Reply
from bot.ui.frames import notices
from bot.ui.frames.buttons import Click
from bot.ui.frames.frame import Frame
from bot.ui.frames.request import Request
from cogs.admin import screens
from cogs.seasons import queries as seasons
from cogs.seasons import roles
from cogs.seasons import screens as season_screens
from cogs.seasons.announcer import SeasonAnnouncer, faults_of
from cogs.standings.boards import Season
from cogs.standings.queries import reset
from cogs.tournaments.runner import TournamentRunner
from cogs.variants import screens as variant_screens
from cogs.variants import variants
from cogs.variants.variants import Variant


class CommunityAdmin:
    def __init__(
        self,
        live: LiveMatches,
        reviewer: Reviewer,
        allowances: Allowances,
        announcer: SeasonAnnouncer,
        runner: TournamentRunner,
    ) -> None:
        self._live, self._database, self._announcer = live, live.database, announcer
        self._reviewer, self._allowances, self._runner = reviewer, allowances, runner

    async def save_variant(self, reply: Reply, typed: str) -> None:
        name, venue = variants.checked_name(typed), reply.venue
        match = self._live.in_channel(venue.channel_id)
        if (match := match or await verification.last_finished(self._live, venue)) is None:
            raise Refused(Reason.NO_RULES_TO_SAVE)
        new, seats = Variant(name, match.mode, match.house), max(len(match.players), MIN_SEATS)
        old = await variants.using_name(self._database, venue.guild_id, name)
        if old and (old.mode, old.house) != (new.mode, new.house):
            await reply.tell(variant_screens.confirm_replacing(reply.t, old, new, seats))
        else:
            variant = old.respelt(name) if old else new
            await reply.tell(await self._save(reply, variant, seats, replaced=bool(old)))

    async def replace_variant(self, reply: Reply, click: Click) -> None:
        if not (asked := Request.parse(click)) or not asked.variant:
            raise Refused(Reason.UNKNOWN_BUTTON)
        old = await variants.with_code(
            self._database, reply.venue.guild_id, asked.variant, otherwise=Reason.VARIANT_CHANGED
        )
        new = Variant(old.name, asked.mode, asked.house)
        await reply.edit(await self._save(reply, new, seats=click.number, replaced=True))

    async def _save(self, reply: Reply, variant: Variant, seats: int, replaced: bool) -> Frame:
        self._allowances.spend(reply.person.id, Costly.SIMULATION)
        rules = make_rules(variant.mode, variant.house, seats)
        await variants.save(self._database, reply.venue.guild_id, variant)
        length = await self._reviewer.usual_length(rules, seats)
        return variant_screens.saved(reply.t, variant, seats, length, replaced)

    async def delete_variant(self, reply: Reply, name: str) -> None:
        await variants.remove(self._database, reply.venue.guild_id, name)
        await reply.tell(variant_screens.deleted(reply.t))

    async def seasons(
        self,
        reply: Reply,
        channel: discord.TextChannel | None,
        role: discord.Role | None,
        off: bool,
    ) -> None:
        """A role by itself keeps the channel.

        A channel by itself means no role, unless it stands in for one that is broken.
        """
        guild_id, now = reply.venue.guild_id, self._live.clock.on_discord()
        guild, admin = reply.interaction.client.get_guild(guild_id), reply.interaction.user
        old = await seasons.arrangement(self._database, guild_id)
        if off:
            await seasons.call_off(self._database, guild_id)
        elif channel or role:
            if not (channel_id := channel.id if channel else old and old.channel_id):
                raise Refused(Reason.SEASON_NEEDS_CHANNEL)
            if not guild or not isinstance(admin, discord.Member) or not _can_announce(channel):
                raise Refused(Reason.CANNOT_ANNOUNCE)
            if role and (reason := roles.why_unfit(role, admin)):
                hidden = roles.hidden_channels(guild)
                await reply.tell(season_screens.role_refused(reply.t, reason, hidden))
                return
            kept = old.role_id if old and faults_of(guild, old).in_channel else None
            role_id = role.id if role else kept
            wanted = seasons.Arrangement(guild_id, channel_id, role_id, Season.at(now).month)
            await seasons.arrange(self._database, wanted)
        arranged = await seasons.arrangement(self._database, guild_id)
        not_a_member = season_screens.Faults(cannot_post=bool(arranged))
        faults = faults_of(guild, arranged) if guild and arranged else not_a_member
        self._announcer.try_again(guild_id)
        await reply.tell(season_screens.arrangement_frame(reply.t, arranged, faults, now))

    async def ask_to_reset(self, reply: Reply) -> None:
        holders = await seasons.holders(self._database, reply.venue.guild_id, None)
        question = notices.confirm_reset(reply.t, reply.person.id)
        await reply.tell(screens.with_role_to_go(reply.t, question, holders))

    async def reset(self, reply: Reply, _: Click) -> None:
        await self._take_off_boards(reply, None, notices.leaderboard_reset(reply.t))

    async def ask_to_remove(self, reply: Reply, player: discord.abc.User) -> None:
        member = (self._database, reply.venue.guild_id, player.id)
        holders = await seasons.holders(*member)
        entered = bool(await self._runner.entered_by(reply.venue.guild_id, player.id))
        if not (holders or entered or await reset.counts_for_anything(*member)):
            raise Refused(Reason.NO_STANDING)
        question = screens.confirm_removing(reply.t, player.id, player.display_name, entered)
        await reply.tell(screens.with_role_to_go(reply.t, question, holders))

    async def remove(self, reply: Reply, click: Click) -> None:
        if not click.subject.isdecimal() or int(click.subject) > LARGEST_ID:
            raise Refused(Reason.UNKNOWN_BUTTON)
        user_id = int(click.subject)
        for tournament in await self._runner.entered_by(reply.venue.guild_id, user_id):
            with suppress(Refused):  # It has just ended.
                await self._runner.withdraw(tournament.id, user_id)
        await self._take_off_boards(reply, user_id, screens.removed(reply.t))

    async def _take_off_boards(self, reply: Reply, user_id: int | None, done: Frame) -> None:
        """One member or, with none, everyone."""
        await reset.reset_leaderboard(self._database, reply.venue.guild_id, user_id)
        kept = await self._announcer.take_roles_from(user_id, reply.venue.guild_id)
        await reply.edit(screens.with_role_left_on(reply.t, done, kept))

    async def ask_to_void(self, reply: Reply, typed: str) -> None:
        match_id = verification.as_typed(typed)
        if not (match := await reset.counted_match(self._database, reply.venue.guild_id, match_id)):
            raise Refused(Reason.NOT_COUNTED)
        await reply.tell(screens.confirm_voiding(reply.t, match_id, match))

    async def void(self, reply: Reply, click: Click) -> None:
        await reset.void_match(self._database, reply.venue.guild_id, click.subject)
        await reply.edit(screens.voided(reply.t))


def _can_announce(channel: discord.TextChannel | None) -> bool:
    if channel is None:
        return True
    allowed = channel.permissions_for(channel.guild.me)
    return allowed.view_channel and allowed.send_messages and allowed.embed_links
