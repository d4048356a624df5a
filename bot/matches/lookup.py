"""Which match a member means by a command that names none."""

from bot.matches.live import LiveMatches
from bot.matches.match import Match, Venue
from bot.storage.matches import MatchStore


class Lookup:
    def __init__(self, live: LiveMatches, store: MatchStore) -> None:
        self._live, self._store = live, store

    async def meant(self, venue: Venue, user_id: int) -> Match | None:
        """Of those that are live here: their own, and first one that others wait on."""
        shared = await self._live.at(venue)
        if shared and _is_still_in(shared, user_id):
            return shared
        return await self._live.at(venue, user_id) or shared

    async def last_finished(self, venue: Venue, user_id: int | None = None) -> Match | None:
        saved = await self._store.last_finished_in(venue.guild_id, venue.channel_id, user_id)
        return await self._live.find(saved.id, venue.guild_id) if saved else None

    async def latest(self, venue: Venue, user_id: int) -> Match | None:
        """If none is `meant`: their last, or else whatever they are watching."""
        last = await self.last_finished(venue, user_id)
        if last and last.seat_of(user_id) is not None:
            return last
        return self._live.last_played_in(venue.channel_id) or last


def _is_still_in(match: Match, user_id: int) -> bool:
    if (seat := match.seat_of(user_id)) is None:
        return False
    return seat in match.game.playing if match.game else match.players[seat].accepted
