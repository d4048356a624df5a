"""The matches that are in memory, and the ways to find one."""

from collections.abc import Collection, Mapping
from weakref import WeakValueDictionary

from bot.matches.match import Match


class Roster:
    """One that is awake stays. Any other live one is here only while somebody is using it."""

    def __init__(self) -> None:
        self._awake: dict[str, Match] = {}
        self._in_use: WeakValueDictionary[str, Match] = WeakValueDictionary()
        self._by_channel: dict[int, dict[int, str]] = {}  # Then by `solo_id`.
        self._by_member: dict[int, tuple[str, ...]] = {}

    @property
    def matches(self) -> Collection[Match]:
        """Those that are awake."""
        return self._awake.values()

    def get(self, match_id: str) -> Match | None:
        return self._awake.get(match_id) or self._in_use.get(match_id)

    def in_channel(self, channel_id: int, solo_id: int = 0) -> Match | None:
        """The match that holds it or, given a member, theirs if it is awake."""
        return self._awake.get(self._ids_in(channel_id).get(solo_id, ""))

    def awake_in(self, channel_id: int) -> list[Match]:
        return [self._awake[match_id] for match_id in self._ids_in(channel_id).values()]

    def last_played_in(self, channel_id: int) -> Match | None:
        return max(self.awake_in(channel_id), key=lambda match: match.last_click, default=None)

    def of_member(self, user_id: int) -> list[Match]:
        """Every awake match that they are seated at or invited to."""
        return [self._awake[match_id] for match_id in self._by_member.get(user_id, ())]

    def _ids_in(self, channel_id: int) -> Mapping[int, str]:
        return self._by_channel.get(channel_id, {})

    def _list(self, match: Match) -> None:
        old = self._awake.get(match.id)
        if old and match.awake and (old.user_ids, old.solo_id) == (match.user_ids, match.solo_id):
            self._awake[match.id] = match
            return
        self._unlist(match.id)
        if match.venue and match.awake:
            self._awake[match.id] = match
            self._by_channel.setdefault(match.venue.channel_id, {})[match.solo_id] = match.id
            for user_id in match.user_ids:
                self._by_member[user_id] = (*self._by_member.get(user_id, ()), match.id)
        elif match.live:
            self._in_use[match.id] = match

    def _unlist(self, match_id: str) -> None:
        self._in_use.pop(match_id, None)
        if (match := self._awake.pop(match_id, None)) is None:
            return
        assert match.venue
        there = self._by_channel.pop(match.venue.channel_id, {})
        if others := {solo_id: other for solo_id, other in there.items() if other != match_id}:
            self._by_channel[match.venue.channel_id] = others
        for user_id in match.user_ids:
            if rest := tuple(other for other in self._by_member.pop(user_id) if other != match_id):
                self._by_member[user_id] = rest
