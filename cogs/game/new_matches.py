"""Opening the match that somebody asked for: here or, if the channel is busy, in a new thread."""

import discord

from bot.matches import seating
from bot.matches.channel_busy import Busy
from bot.matches.match import Label, Match, Person, Player, Stage
from bot.matches.settings import ServerSettings, load_settings
from bot.runtime.allowances import Allowance
from bot.runtime.refusals import Reason, Refused
from bot.tables.allowed_channels import may_play_here
from bot.tables.core import Core
from bot.ui.delivery.click_router import Routes
from bot.ui.delivery.reply import Reply
from bot.ui.frames import errors
from bot.ui.frames.buttons import Action, Click
from bot.ui.frames.request import Request
from bot.ui.i18n import N_
from cogs.game.thread_opener import ThreadOpener
from cogs.variants import variants

_THREAD, _REMATCH_IN_THREAD = "thread", "rematch-thread"
THREADS = Allowance(per_minute=4)
_NOT_A_MEMBER = N_("They are not in this server, so they could not accept.")


class NewMatches:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._opener = ThreadOpener(core)
        self.routes: Routes = {
            Action.REMATCH: self._rematch,
            _THREAD: self._play_in_a_thread,
            _REMATCH_IN_THREAD: self._rematch_in_a_thread,
        }

    async def play(
        self,
        reply: Reply,
        request: Request,
        opponent: discord.abc.User | None,
        variant: Label | None,
        settings: ServerSettings,
    ) -> None:
        match = _proposed(reply, request, opponent, settings)
        match.variant = variant
        try:
            await self._core.presenter.open(match, reply)
        except Busy as busy:
            await self._offer_a_thread(reply, busy, request.click(_THREAD))

    async def _rematch(self, reply: Reply, click: Click) -> None:
        """The first click proposes it on a new table. The others accept there, or here."""
        if (match := await self._proposed_again(reply, click)) is None:
            return
        try:
            await self._core.presenter.open(match, reply)
        except Busy as busy:
            if busy.match.rematch_of != click.subject or busy.match.stage is not Stage.CHALLENGE:
                await self._offer_a_thread(reply, busy, Click(_REMATCH_IN_THREAD, click.subject))
                return
            update = await self._core.live.act(busy.match.id, seating.accept, reply.person)
            await reply.acknowledge()
            await self._core.presenter.present(update)

    async def _offer_a_thread(self, reply: Reply, busy: Busy, click: Click) -> None:
        possible = self._core.threads.can_make(reply.venue, reply.allowed)
        await reply.tell(errors.busy(reply.t, busy.match, click if possible else None))

    async def _play_in_a_thread(self, reply: Reply, click: Click) -> None:
        if (request := Request.parse(click)) is None:
            raise Refused(Reason.UNKNOWN_BUTTON)
        settings = await load_settings(self._core.database, reply.venue.guild_id)
        if await may_play_here(reply, settings):
            opponent = await _look_up(reply, request.opponent_id)
            match = _proposed(reply, request, opponent, settings)
            if request.variant:
                database, guild_id = self._core.database, reply.venue.guild_id
                saved = await variants.with_code(database, guild_id, request.variant)
                match.variant = saved.label
            await self._open_in_a_thread(reply, match)

    async def _rematch_in_a_thread(self, reply: Reply, click: Click) -> None:
        if match := await self._proposed_again(reply, click):
            await self._open_in_a_thread(reply, match)

    async def _proposed_again(self, reply: Reply, click: Click) -> Match | None:
        venue = reply.venue
        old = await self._core.live.find(click.subject, venue.guild_id)
        if old is None:
            raise Refused(Reason.NO_REMATCH)
        settings = await load_settings(self._core.database, venue.guild_id)
        if not await may_play_here(reply, settings):
            return None
        return seating.propose_rematch(
            old, venue, settings.table_in(reply.servers_language), reply.person
        )

    async def _open_in_a_thread(self, reply: Reply, match: Match) -> None:
        if not self._opener.has_taken_up(reply):  # Or else it is a double click.
            self._core.allowances.spend(reply.person.id, THREADS)
            self._core.live.check_room_for(reply.person.id)
            await self._opener.open(reply, match)


def _proposed(
    reply: Reply, request: Request, opponent: discord.abc.User | None, settings: ServerSettings
) -> Match:
    mode, house, level, *_ = request
    guests = [_guest(reply, opponent)] if opponent else []
    return seating.propose(
        reply.venue,
        mode,
        house,
        settings.table_in(reply.servers_language),
        reply.person,
        guests,
        level,
    )


async def _look_up(reply: Reply, user_id: int | None) -> discord.abc.User | None:
    client, guild = reply.interaction.client, reply.interaction.guild
    if user_id is None or guild is None:
        return None
    if client.user and user_id == client.user.id:
        return client.user
    try:
        return await guild.fetch_member(user_id)
    except discord.NotFound:
        raise Refused(_NOT_A_MEMBER) from None


def _guest(reply: Reply, opponent: discord.abc.User) -> Player:
    if opponent.id == reply.person.id:
        raise Refused(
            "You cannot challenge yourself. Pick me as the opponent to play the computer."
        )
    if opponent == reply.interaction.client.user:
        return seating.computer()
    if opponent.bot:
        raise Refused("Other bots cannot play. Pick me as the opponent to play the computer.")
    if not isinstance(opponent, discord.Member):
        raise Refused(_NOT_A_MEMBER)
    if not _can_see(opponent, reply.interaction):
        raise Refused(
            "They cannot see this channel, so they could not accept. Try another channel."
        )
    return seating.invited(Person(opponent.id, opponent.display_name))


def _can_see(member: discord.Member, interaction: discord.Interaction) -> bool:
    """By Discord's word or, failing that, our own cache. In doubt, they can."""
    rights = member.resolved_permissions
    channel = member.guild.get_channel(interaction.channel_id or 0)
    if rights is None and channel:
        rights = channel.permissions_for(member)
    return rights is None or rights.view_channel
