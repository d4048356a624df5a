"""The /war-admin commands. Discord's default permissions only hide them, so each checks again."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode
from bot.matches.live import LiveMatches
from bot.matches.match import Closure
from bot.matches.refusals import Reason, Refused
from bot.matches.settings import ServerSettings, examine_settings, save_settings
from bot.presenter import Presenter
from bot.storage.reset import reset_leaderboard
from bot.ui.delivery.error_boundary import ErrorBoundary
from bot.ui.delivery.reply import Reply
from bot.ui.screens import notices
from bot.ui.screens.buttons import Action, Click
from bot.ui.screens.settings import settings_frame
from cogs.allowed_channels import deleted
from cogs.click_router import Routes
from cogs.options import COMMANDS, with_house_rules

_Channel = discord.TextChannel | discord.ForumChannel | discord.VoiceChannel


@app_commands.guild_only()
@app_commands.default_permissions(manage_messages=True)
class Admin(commands.GroupCog, name="war-admin", description=COMMANDS["war-admin"]):
    def __init__(self, live: LiveMatches, presenter: Presenter, boundary: ErrorBoundary) -> None:
        self._live, self._presenter, self._boundary = live, presenter, boundary
        self.routes: Routes = {Action.RESET: self._reset}

    @app_commands.command(description=COMMANDS["war-admin end"])
    async def end(self, interaction: discord.Interaction) -> None:
        async with self._boundary.answering(interaction) as reply:
            if not (
                interaction.permissions.manage_messages or interaction.permissions.manage_guild
            ):
                raise Refused(Reason.NEEDS_MANAGE_MESSAGES)
            match = self._live.required_in(reply.venue.channel_id)
            await self._presenter.close(match, Closure.ADMIN)
            await reply.tell(notices.ended(reply.t))

    @app_commands.command(description=COMMANDS["war-admin settings"])
    @with_house_rules
    async def settings(
        self,
        interaction: discord.Interaction,
        mode: str | None = None,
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
            await reply.tell(settings_frame(reply.t, after, changed, damaged))

    @app_commands.command(
        name="reset-leaderboard", description=COMMANDS["war-admin reset-leaderboard"]
    )
    async def reset_leaderboard(self, interaction: discord.Interaction) -> None:
        async with self._boundary.answering(interaction) as reply:
            _require_manage_server(reply)
            await reply.tell(notices.confirm_reset(reply.t, reply.person.id))

    async def _reset(self, reply: Reply, click: Click) -> None:
        _require_manage_server(reply)
        await reset_leaderboard(self._live.database, reply.venue.guild_id)
        await reply.edit(notices.leaderboard_reset(reply.t))


def _require_manage_server(reply: Reply) -> None:
    if not reply.interaction.permissions.manage_guild:
        raise Refused(Reason.NEEDS_MANAGE_SERVER)
