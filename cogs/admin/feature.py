"""The /war-admin commands. Discord's default permissions only hide them, so each checks again."""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode
from bot.matches.live import LiveMatches
from bot.matches.match import Closure
from bot.matches.settings import ServerSettings, examine_settings, save_settings
from bot.runtime.refusals import Reason, Refused
from bot.tables.allowed_channels import deleted
from bot.tables.presenter import Presenter
from bot.ui.delivery.click_router import Route, Routes
from bot.ui.delivery.error_boundary import ErrorBoundary
from bot.ui.delivery.options import AUTOMATIC, COMMANDS, with_house_rules
from bot.ui.delivery.reply import Reply
from bot.ui.frames import errors, notices
from bot.ui.frames.buttons import Action, Click
from cogs.admin.moderation import CommunityAdmin
from cogs.admin.settings_screen import settings_frame
from cogs.tournaments import table_screens as fixtures
from cogs.tournaments.feature import TournamentCommands
from cogs.variants.rules_asked_for import suggest_variants

_Channel = discord.TextChannel | discord.ForumChannel | discord.VoiceChannel


@app_commands.guild_only()
@app_commands.default_permissions(manage_messages=True)
class Admin(commands.GroupCog, name="war-admin", description=COMMANDS["war-admin"]):
    def __init__(
        self,
        live: LiveMatches,
        presenter: Presenter,
        boundary: ErrorBoundary,
        community: CommunityAdmin,
        tournaments: TournamentCommands,
    ) -> None:
        self._live, self._presenter, self._boundary = live, presenter, boundary
        self._community, self._tournaments = community, tournaments
        confirmed = {
            Action.RESET: community.reset,
            Action.REMOVE_PLAYER: community.remove,
            Action.VOID: community.void,
            Action.REPLACE_VARIANT: community.replace_variant,
        }
        self.routes: Routes = {
            Action.REALLY_END: self._really_end,
            **{action: partial(_for_admins, do) for action, do in confirmed.items()},
        }

    @app_commands.command(description=COMMANDS["war-admin end"])
    async def end(self, interaction: discord.Interaction) -> None:
        async with self._boundary.answering(interaction) as reply:
            _require_moderator(reply)
            if (match := self._live.in_channel(reply.venue.channel_id)) is None:
                await self._tournaments.offer_to_cancel(reply)
            elif match.fixture:
                await reply.tell(fixtures.confirm_ending(reply.t, self._presenter.view(match)))
            else:
                await self._presenter.close(match, Closure.ADMIN)
                await reply.tell(notices.ended(reply.t))

    async def _really_end(self, reply: Reply, click: Click) -> None:
        """If play has since changed who would go through, it asks again."""
        _require_moderator(reply)
        match_id, _, promised = click.subject.partition(".")
        match = self._live.get(match_id)
        if match is None or match.venue.guild_id != reply.venue.guild_id:
            await reply.edit(errors.refusal(reply.t, Reason.OVER))
        elif fixtures.outcome_code(view := self._presenter.view(match)) != promised:
            await reply.edit(fixtures.confirm_ending(reply.t, view))
        else:
            await self._presenter.close(match, Closure.ADMIN)
            await reply.edit(fixtures.ended(reply.t))

    @app_commands.command(description=COMMANDS["war-admin settings"])
    @with_house_rules
    async def settings(
        self,
        interaction: discord.Interaction,
        mode: str | None = None,
        language: str | None = None,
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
        async with self._boundary.answering(interaction) as reply:
            _require_manage_server(reply)
            database, guild_id = self._live.database, reply.venue.guild_id
            before, damaged = await examine_settings(database, guild_id)
            kept = ServerSettings() if reset else before
            if language:
                kept = kept.speaking(None if language == AUTOMATIC else language)
            after = (kept.without(clear) if clear else kept).changed(
                mode=Mode(mode) if mode else None,
                house=house,
                allow=allow_channel.id if allow_channel else None,
                remove=deleted(interaction, before)
                + ([remove_channel.id] if remove_channel else []),
                pictures=pictures,
                keep_wars=keep_wars,
                ping_after=ping_after,
                sit_in_after=sit_in_after,
                close_after=close_after,
                shot_clock=shot_clock,
            )
            # With no option given, damaged settings stay, so that other admins see the warning too.
            if changed := after != before or bool(damaged and list(interaction.namespace)):
                await save_settings(database, guild_id, after)
            await reply.tell(
                settings_frame(reply.t, after, changed, damaged, reply.in_public(after.table).code)
            )

    @app_commands.command(
        name="reset-leaderboard", description=COMMANDS["war-admin reset-leaderboard"]
    )
    async def reset_leaderboard(self, interaction: discord.Interaction) -> None:
        async with self._boundary.answering(interaction) as reply:
            _require_manage_server(reply)
            await self._community.ask_to_reset(reply)

    @app_commands.command(name="remove-player", description=COMMANDS["war-admin remove-player"])
    async def remove_player(self, interaction: discord.Interaction, player: discord.User) -> None:
        async with self._boundary.answering(interaction) as reply:
            _require_manage_server(reply)
            await self._community.ask_to_remove(reply, player)

    @app_commands.command(description=COMMANDS["war-admin void"])
    async def void(self, interaction: discord.Interaction, match: str) -> None:
        async with self._boundary.answering(interaction) as reply:
            _require_manage_server(reply)
            await self._community.ask_to_void(reply, match)

    @app_commands.command(description=COMMANDS["war-admin seasons"])
    async def seasons(
        self,
        interaction: discord.Interaction,
        channel: discord.TextChannel | None = None,
        role: discord.Role | None = None,
        off: bool = False,
    ) -> None:
        async with self._boundary.answering(interaction) as reply:
            _require_manage_server(reply)
            await self._community.seasons(reply, channel, role, off)

    @app_commands.command(name="save-variant", description=COMMANDS["war-admin save-variant"])
    async def save_variant(self, interaction: discord.Interaction, name: str) -> None:
        async with self._boundary.answering(interaction) as reply:
            _require_manage_server(reply)
            await self._community.save_variant(reply, name)

    @app_commands.command(name="delete-variant", description=COMMANDS["war-admin delete-variant"])
    async def delete_variant(self, interaction: discord.Interaction, name: str) -> None:
        async with self._boundary.answering(interaction) as reply:
            _require_manage_server(reply)
            await self._community.delete_variant(reply, name)

    @delete_variant.autocomplete("name")
    async def _variants(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await suggest_variants(self._live.database, interaction, typed)


async def _for_admins(do: Route, reply: Reply, click: Click) -> None:
    _require_manage_server(reply)
    await do(reply, click)


def _require_moderator(reply: Reply) -> None:
    rights = reply.interaction.permissions
    if not (rights.manage_messages or rights.manage_guild):
        raise Refused(Reason.NEEDS_MANAGE_MESSAGES)


def _require_manage_server(reply: Reply) -> None:
    if not reply.interaction.permissions.manage_guild:
        raise Refused(Reason.NEEDS_MANAGE_SERVER)
