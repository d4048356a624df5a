"""Something to show for playing: badges, and which computer to try next."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.engine.computer import Level
from bot.engine.rules import MIN_SEATS
from bot.feature import Feature
from bot.matches.match import Match, Stage
from bot.matches.scorecard import NextOpponent, Scorecard
from bot.matches.settings import parse_calendar
from bot.storage import servers
from bot.storage.matches import Write
from bot.storage.schema import badges, daily_attempts
from bot.storage.user_data import UserData
from cogs.badges import earning, queries, screens
from cogs.badges.badges import PLAYED, Badge
from cogs.daily import deals
from cogs.daily.streaks import Visit, visits_in

_NEXT_LEVEL = dict(pairwise(Level))


class Badges(Feature):
    user_data = UserData([badges.c.user_id], queries.erase)

    async def next_level(self, guild_id: int, user_id: int) -> Level:
        """The first computer that they have not beaten in this server, or else the strongest."""
        beaten = await queries.levels_beaten(self.core.database, guild_id, user_id)
        return next((level for level in Level if level not in beaten), Level.HARD)

    async def held(self, guild_id: int, user_id: int) -> list[Badge]:
        async with self.core.database.read() as connection:
            return (await queries.feats_of(connection, guild_id, user_id)).badges

    def at_end(self, match: Match, now: float) -> list[Write]:
        if match.stage is not Stage.FINISHED or not (people := earning.contenders(match)):
            return []
        return [partial(_record, match, people, now)]

    async def added_to(self, card: Scorecard, match: Match) -> Scorecard:
        """With a finished match's new badges, and its step up the ladder."""
        database = self.core.database
        new = await queries.new_in(database, match.id)
        named = {
            seat: [screens.WORDS[badge].name for badge in new[player.user_id]]
            for seat, player in enumerate(match.players)
            if player.user_id in new
        }
        card = replace(card, badges=named)
        if match.place is None or earning.winner(match) not in match.people or match.alone is None:
            return card
        if level := _NEXT_LEVEL.get(match.level):
            one_on_one = len(match.players) == MIN_SEATS  # Some rules follow the number of seats.
            return (
                replace(card, next_opponent=NextOpponent(level, match.house))
                if one_on_one
                else card
            )
        user_id = match.players[match.alone].user_id or 0
        first = await queries.first_win(database, match.place, user_id, match.level)
        return replace(card, first_win_over_hard=first == match.id)


async def _record(
    match: Match, people: dict[int, int], now: float, connection: AsyncConnection
) -> None:
    seq = match.seq - earning.skipped_the_rest(match)
    rounds = earning.replayed(match, await queries.moves_up_to(connection, match.id, seq))
    for seat, user_id in people.items():
        if not (feats := earning.feats(match, seat, rounds)):
            continue
        if match.place:
            today = Visit.at(
                now, parse_calendar(await servers.settings_in(connection, match.place))
            )
            await queries.record(connection, match.place, user_id, match.id, today, feats)
        elif match.terms.owner == deals.OWNER:
            # A friend can tell them its cards, so it counts only towards a streak.
            for visit in await visits_in(
                connection, daily_attempts, daily_attempts.c.match_id == match.id
            ):
                for guild_id in await queries.daily_servers(connection, user_id, visit.day):
                    await queries.record(connection, guild_id, user_id, match.id, visit, {PLAYED})
