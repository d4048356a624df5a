"""Closing seasons: each month's winners are announced once, and the champion's role moves."""

import logging
from collections.abc import Collection

import discord

from bot.community.boards import Board, Season
from bot.matches.deadlines import Deadline, Kind
from bot.matches.live import LiveMatches
from bot.matches.match import Venue
from bot.matches.settings import load_settings
from bot.storage import members, seasons
from bot.storage.leaderboard import Measure, Standing
from bot.storage.seasons import Arrangement, Holder
from bot.ui.delivery.bulletins import Bulletin, Bulletins
from bot.ui.delivery.discord_errors import Failure
from bot.ui.delivery.roles import Roles
from bot.ui.screens import seasons as screens

_log = logging.getLogger(__name__)
_DUE = Deadline(Kind.SEASONS)
_CLAIM_LASTS = 60
_AT_LEAST_EVERY = 6 * 3_600  # What we know of Discord's clock may change.
_LAST_RESULTS_LAND = 2
_PODIUM = 3
_MOST_PAGES = 5  # Of champions. One message can name no more.


class Crier:
    def __init__(
        self, client: discord.Client, live: LiveMatches, bulletins: Bulletins, roles: Roles
    ) -> None:
        self._client, self._live, self._database = client, live, live.database
        self._bulletins, self._roles = bulletins, roles

    def wake(self, after: float = 0) -> None:
        self._live.deadlines.set(_DUE, self._live.clock.now() + after)

    async def run(self, _: str) -> None:
        """For when its deadline is due. If this fails, or is killed, its claims soon lapse."""
        clock = self._live.clock
        self.wake(_CLAIM_LASTS + 1)
        season = Season.at(clock.on_discord() - _LAST_RESULTS_LAND)
        overdue = await seasons.overdue(self._database, self._live.shards, season.month)
        left = [due for due in overdue if not await self._catch_up(due, season)]
        if not left:
            next_one = season.span().until + _LAST_RESULTS_LAND - clock.on_discord()
            self.wake(min(max(next_one, 0) + 0.01, _AT_LEAST_EVERY))

    async def take_roles_from(
        self, user_id: int | None, guild_id: int | None = None
    ) -> list[Holder]:
        """None is every user, or every server. Returns those whom Discord left their role."""
        holders = await seasons.holders(self._database, guild_id, user_id)
        return [holder for holder in holders if await self._take_role(holder)]

    async def _take_role(self, holder: Holder) -> Failure | None:
        if (failure := await self._roles.set(*holder, held=False)) is None:
            await seasons.drop_holder(self._database, holder)
        return failure

    async def _catch_up(self, arranged: Arrangement, now: Season) -> bool:
        """False if it is to be tried again soon."""
        guild = self._client.get_guild(arranged.guild_id)
        if guild is None or guild.unavailable:
            return guild is None and self._client.is_ready()  # Then the bot has been removed.
        for month in range(arranged.month, now.month):
            due = arranged._replace(month=month)
            if not await seasons.claim(self._database, due, self._live.clock.now(), _CLAIM_LASTS):
                return False
            if not await self._announce(due, guild.preferred_locale.value):
                return False
            await seasons.mark_announced(self._database, due)
        return True

    async def _announce(self, due: Arrangement, discords_language: str) -> bool:
        """A month in which nobody won passes in silence, and the role stays where it is."""
        season, settings = Season(due.month), await load_settings(self._database, due.guild_id)
        t = self._bulletins.languages.of(settings.table_in(discords_language).language)
        if not (podium := await self._podium(due.guild_id, season)):
            return True
        moved = await self._move_role(due, [each.user_id for each in podium if each.rank == 1])
        if moved is Failure.PASSING:
            return False
        shown = {each.user_id: each.name for each in podium}
        names = await members.with_namesakes(self._database, due.guild_id, shown)
        frames = [
            screens.winners_frame(t, season, podium, each, due.role_id, moved is None)
            for each in (names, dict.fromkeys(names, ""))
        ]
        posted = await self._bulletins.post_once(
            Venue(due.guild_id, due.channel_id),
            Bulletin(t, frames[0], frames[1]),
            screens.mark(season),
            nonce=f"{due.guild_id % 10**16}-{due.month}",
        )
        if isinstance(posted, Failure) and posted is not Failure.PASSING:
            _log.warning("Server %s takes no announcement of %s (%s)", due.guild_id, season, posted)
        return posted is not Failure.PASSING

    async def _podium(self, guild_id: int, season: Season) -> list[Standing]:
        """From the board's first page, and from later ones for as long as champions are level."""
        podium: list[Standing] = []
        for number in range(_MOST_PAGES):
            page = await Board(Measure.WINS, season).page(self._database, guild_id, 0, number)
            lowest = 1 if number else _PODIUM
            podium += [each for each in page.standings if each.rank <= lowest and each.score]
            if number + 1 >= page.pages or page.standings[-1].rank > 1:
                break
        return podium

    async def _move_role(self, due: Arrangement, champions: Collection[int]) -> Failure | None:
        """A holder is noted before they get it, and dropped only once they have lost it."""
        guild_id, role_id, outcome = due.guild_id, due.role_id, None
        new = [Holder(guild_id, user_id, role_id) for user_id in champions if role_id]
        for holder in await seasons.holders(self._database, guild_id, None):
            if holder in new:
                continue
            if (failure := await self._take_role(holder)) is Failure.PASSING:
                return failure
            if holder.role_id == role_id:
                outcome = outcome or failure
        if role_id is None:
            return None
        if not self._roles.is_fit(guild_id, role_id):
            return Failure.BLOCKED
        await seasons.note_holders(self._database, new)
        for holder in new:
            if (failure := await self._roles.set(*holder, held=True)) is Failure.PASSING:
                return failure
            outcome = outcome or failure
        return outcome
