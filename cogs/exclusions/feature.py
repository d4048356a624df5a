"""/war-admin exclude, and telling a member of it once."""

from contextlib import suppress
from functools import partial

import discord

from bot.feature import Feature
from bot.matches.match import Match
from bot.matches.update import MatchUpdate, operation
from bot.runtime.refusals import Refused
from bot.storage import exclusions, schema
from bot.storage.errors import Unavailable
from bot.storage.user_data import UserData
from bot.tables.core import Core
from bot.ui.delivery.commands import command, require_manage_server
from bot.ui.delivery.content import naming
from bot.ui.delivery.reply import Reply
from bot.ui.frames.buttons import Click
from bot.ui.frames.frame import Frame
from bot.ui.i18n import N_
from cogs.admin.feature import user_in
from cogs.admin.screens import removed, with_role_left_on, with_what_else_goes
from cogs.exclusions import queries, screens
from cogs.seasons.feature import Seasons
from cogs.seasons.queries import holders
from cogs.tournaments.feature import Tournaments


class Exclusions(Feature):
    user_data = UserData([schema.exclusions.c.user_id], queries.erase)

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._runner = self.other(Tournaments).runner
        self.routes = {screens.EXCLUDE: self._exclude, screens.LIFT: self._lift}
        core.boundary.after_answer.append(self._tell_once)

    async def cog_load(self) -> None:
        await self._load_untold()

    async def _load_untold(self) -> None:
        """They are held in memory, so that no click pays for a query."""
        self._key, self._untold = await queries.untold(self.core.database, self.core.shards)

    async def _tell_once(self, reply: Reply) -> None:
        database, guild_id = self.core.database, reply.interaction.guild_id or 0
        if not (untold := self._untold.get(guild_id)):
            return
        if (filed := exclusions.token(self._key, guild_id, reply.person.id)) not in untold:
            return
        await reply.acknowledge()
        with suppress(Unavailable):
            if await queries.mark_told(database, guild_id, filed):
                try:
                    await reply.tell(screens.notice(reply.t))
                except Exception:
                    await queries.mark_told(database, guild_id, filed, told=False)
                    raise
            untold.discard(filed)

    async def at_deal(self, match: Match) -> None:
        """Noted now, as a player who uses /forget-me before the end leaves no id to look up."""
        if match.place and len(match.people) > 1:
            async with self.core.database.read() as connection:
                _mark(match, *await exclusions.among(connection, match.place, match.user_ids))

    @command(
        "war-admin exclude",
        N_("Keep a member off this server's boards, titles and prizes"),
        player=N_("Who to exclude. Leave it out to see who is excluded"),
        off=N_("Lift their exclusion"),
    )
    async def ask(
        self, reply: Reply, player: discord.User | None = None, off: bool = False
    ) -> None:
        database, guild_id, t = self.core.database, reply.venue.guild_id, reply.t
        if player is None:
            listed = await queries.listed(database, guild_id)
            nameless = [(user_id, "") for user_id, _ in listed]
            content = naming(t, partial(screens.listing, t), listed, nameless)
        elif off:
            if not await exclusions.is_excluded(database, guild_id, player.id):
                raise Refused("They are not excluded, so there is nothing to lift.")
            lifting = partial(screens.confirm_lifting, t, player.id)
            content = naming(t, lifting, player.display_name, t("Player"))
        elif player.bot:
            raise Refused("Bots are on no board, so there is nothing to exclude.")
        else:
            crowned = await holders(database, guild_id, player.id)
            entered = bool(await self._runner.entered_by(guild_id, player.id))

            def excluding(name: str) -> Frame:
                question = screens.confirm_excluding(t, player.id, name)
                return with_what_else_goes(t, question, crowned, entered)

            content = naming(t, excluding, player.display_name, t("Player"))
        await self.core.sender.answer(reply, reply.tell, content)

    async def _exclude(self, reply: Reply, click: Click) -> None:
        """Each step can be done again, so using the command twice finishes what once did not."""
        require_manage_server(reply)
        core, guild_id, user_id = self.core, reply.venue.guild_id, user_in(click)
        await queries.add(core.database, guild_id, user_id)
        await self._load_untold()
        for match in core.live.of_member(user_id):
            if match.place == guild_id and match.game and len(match.people) > 1:
                with suppress(Refused):  # It has just ended.
                    update = await core.live.insist(match.id, _mark_in_play, user_id)
                    await core.presenter.present(update)
        await self._runner.withdraw_from_all(guild_id, user_id)
        kept = await self.other(Seasons).announcer.take_roles_from(user_id, guild_id)
        await reply.edit(with_role_left_on(reply.t, removed(reply.t), kept))

    async def _lift(self, reply: Reply, click: Click) -> None:
        require_manage_server(reply)
        await queries.lift(self.core.database, reply.venue.guild_id, user_in(click))
        await self._load_untold()
        await reply.edit(screens.lifted(reply.t))


@operation("exclude")
def _mark_in_play(update: MatchUpdate, user_id: int) -> None:
    _mark(update.match, user_id)


def _mark(match: Match, *user_ids: int) -> None:
    seats = {seat for seat, player in enumerate(match.players) if player.user_id in user_ids}
    match.excluded = tuple(sorted(seats.union(match.excluded)))
