"""The matches that this process has in hand. A change goes: lock, copy, change, commit, adopt."""

import asyncio
import logging
from collections.abc import Collection, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import ParamSpec
from weakref import WeakValueDictionary

from bot.matches import own_cards, seating, snapshot, timeouts
from bot.matches.channel_busy import Busy
from bot.matches.match import Closure, Match, Venue
from bot.matches.roster import Roster
from bot.matches.scorecard import Scorecard
from bot.matches.steps import MatchSteps
from bot.matches.thinker import Thinker
from bot.matches.update import MatchUpdate, Operation
from bot.matches.view import view_of
from bot.runtime.deadlines import Deadline, Kind
from bot.runtime.jobs import Timers
from bot.runtime.refusals import Reason, Refused
from bot.storage.database import Shards
from bot.storage.errors import Overtaken, Unavailable
from bot.storage.formats import Newer
from bot.storage.matches import Change, MatchStore, SavedMatch, Write

_log = logging.getLogger(__name__)
_P = ParamSpec("_P")

MOST_OPEN_MATCHES = 50
_OPEN = "open"  # The first cause in every move log.
HEARTBEAT = Deadline(Kind.HEARTBEAT)


class LiveMatches(Roster):
    """The only way to open or change a match. It keeps each one's next deadline queued."""

    def __init__(self, store: MatchStore, shards: Shards, timers: Timers) -> None:
        super().__init__()
        self._store, self._shards = store, shards
        self._clock, self._deadlines = timers.clock, timers.deadlines
        self.steps: list[MatchSteps] = []
        self.failing_since: float | None = None  # Until a heartbeat is written again.
        self._thinker = Thinker()
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def load(self) -> None:
        """Take over the live matches of our shards."""
        await self._store.take_over(self._shards, self._clock.now())
        async for saved in self._store.live(self._shards):
            if match := await self._restore(saved):
                self._adopt(match)

    async def close(self) -> None:
        await self._store.drain()
        self._thinker.close()

    async def find(self, match_id: str, place: int | None, prompt: int = 0) -> Match | None:
        """A match of this place or of none, live or finished; None if it was closed or pruned."""
        match = self.get(match_id)
        if match is None or prompt > match.prompt:  # Then another process has moved it on.
            match = await self.read(match_id, place)
        if match is None or match.place not in (place, None):
            return None
        if timeouts.is_overdue(match, self._clock.now()):
            with suppress(Refused):  # Another click has seen to it.
                await self.act(match_id, timeouts.time_out)
            return await self.read(match_id, place)
        return match

    async def find_from(self, venue: Venue, match_id: str, prompt: int = 0) -> Match | None:
        """A server may have added the bot since the match began in one of its channels."""
        match = await self.find(match_id, venue.guild_id, prompt)
        if match is None and not venue.is_chat:
            return await self.find(match_id, -venue.channel_id, prompt)
        return match

    async def read(self, match_id: str, place: int | None = None) -> Match | None:
        """As it is stored. Any process may have played an unhurried match since we last did."""
        async with self._lock(match_id):
            return await self._reload(match_id, (place, None))

    async def at(self, venue: Venue, solo_id: int = 0) -> Match | None:
        """The match that holds this channel or, given a member, theirs. It may be resting."""
        return self.in_channel(venue.channel_id, solo_id) or await self._stored_in(venue, solo_id)

    async def _stored_in(self, venue: Venue, solo_id: int) -> Match | None:
        saved = await self._store.live_in(venue.channel_id, solo_id)
        match = await self.find(saved.id, saved.guild_id) if saved else None
        if match and match.live and venue.is_chat and not match.in_chat:
            with suppress(Refused):  # It was resting when its server removed the bot.
                await self.act(match.id, seating.close, Closure.GONE)
            return None
        return match if match and match.live else None

    async def scorecard(self, match: Match) -> Scorecard | None:
        return next(filter(None, [await step.scorecard(match) for step in self.steps]), None)

    async def open(
        self, match: Match, seed: str | None = None, writes: Sequence[Write] = ()
    ) -> Match:
        """Save a proposed match, along with these writes. Raises Busy or Refused."""
        venue, host = match.venue, match.host
        create = partial(self._create, match, seed, writes)
        if venue is None:
            return await create()
        # The host's lock keeps commands that arrive together within their limit.
        async with (
            self._lock((venue.channel_id, match.solo_id)),
            self._lock(("host", host and host.user_id)),
        ):
            if other := self.in_channel(venue.channel_id, match.solo_id):
                raise Busy(view_of(other, self._clock.skew))
            try:
                return await create()
            except Overtaken:
                if other := await self._stored_in(venue, match.solo_id):
                    raise Busy(view_of(other, self._clock.skew)) from None
                return await create()

    async def act(
        self,
        match_id: str,
        operation: Operation[_P],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> MatchUpdate:
        """Change a match. If this raises, the match is as it was."""
        async with self._lock(match_id):
            before = self.get(match_id) or await self._reload(match_id)
            if before is None or not before.live:
                raise Refused(Reason.OVER)
            update = MatchUpdate(before, self._clock.now(), self._clock.skew)
            update.match.seq += 1
            operation.run(update, *args, **kwargs)
            if before.game is None:  # Nobody sits down after the deal.
                self._limit_seats(update.match, _seated(before))
                await self._refuse_a_second_solo(update.match)
            try:
                await self._play_on(update)
                await self._commit(update, operation.cause)
            except Overtaken:
                _log.warning("Match %s was changed by another process; reloading it", match_id)
                await self._reload(match_id)
                raise Refused(Reason.STALE) from None
            except Unavailable:
                self._adopt(timeouts.restart_idle_clocks(before, self._clock.now()))
                raise
            return update

    async def insist(
        self, match_id: str, operation: Operation[_P], *args: _P.args, **kwargs: _P.kwargs
    ) -> MatchUpdate:
        """`act`, for what must be done even if another process has just changed the match."""
        try:
            return await self.act(match_id, operation, *args, **kwargs)
        except Refused as refusal:
            if refusal.reason is not Reason.STALE:
                raise
        return await self.act(match_id, operation, *args, **kwargs)

    async def wait_for_changes(self, match_id: str) -> None:
        """For those that have been asked for already."""
        async with self._lock(match_id):
            return

    async def shown(self, match_id: str, prompt: int, at: float | None) -> None:
        """Start a Speed War flip's clock, now that players can see it. This is not saved."""
        at = at or self._clock.now()
        async with self._lock(match_id):
            match = self._awake.get(match_id)
            if match and match.prompt == prompt and match.race.shown_at is None:
                self._adopt(replace(match, race=replace(match.race, shown_at=at)))

    async def credit_downtime(self, by_shard: Mapping[int, float]) -> list[Match]:
        """Put back the clocks of these shards' matches by so many seconds, and return them."""
        shard_of = {match.id: self._shards.running(match.place) for match in self.matches}
        owed = {each: by_shard[shard] for each, shard in shard_of.items() if shard in by_shard}
        for match_id, downtime in owed.items():
            async with self._lock(match_id):
                if match := self._awake.get(match_id):
                    self._adopt(timeouts.credit_downtime(match, downtime, self._clock.now()))
        return [self._awake[match_id] for match_id in owed if match_id in self._awake]

    def check_room_for(self, user_id: int) -> None:
        """A challenge that they have not accepted does not count, or it could lock them out."""
        if sum(user_id in _seated(m) for m in self.of_member(user_id)) >= MOST_OPEN_MATCHES:
            raise Refused(
                "You have {most_matches} matches open, which is the most I allow. "
                "Finish or leave one first.",
                most_matches=MOST_OPEN_MATCHES,
            )

    def _limit_seats(self, match: Match, already: Collection[int]) -> None:
        limited = match.venue and not match.terms.summoned
        for user_id in _seated(match).difference(already) if limited else ():
            self.check_room_for(user_id)

    async def _refuse_a_second_solo(self, match: Match) -> None:
        if match.venue and match.solo_id and await self.at(match.venue, match.solo_id):
            raise Refused(
                "You already have a match against the computer here. Wait for someone to join, "
                "or cancel this one and go on with it by `/war table`."
            )

    async def _create(self, match: Match, seed: str | None, writes: Sequence[Write]) -> Match:
        update = MatchUpdate(match, self._clock.now(), self._clock.skew)
        self._limit_seats(match, ())
        seating.open_table(update, seed)
        await self._play_on(update)
        await self._commit(update, _OPEN, writes)
        return update.match

    async def _play_on(self, update: MatchUpdate) -> None:
        """Most operations only give an order. This is where the cards are turned."""
        match = update.match
        for step in self.steps if match.game and update.before.game is None else ():
            await step.at_deal(match)
        await self._thinker.advance(update)
        match.places = own_cards.places(match)
        timeouts.update_idle_clocks(update)

    async def _commit(self, update: MatchUpdate, cause: str, writes: Sequence[Write] = ()) -> None:
        match = update.match
        steps, ended_at = () if match.live else self.steps, update.now + update.skew
        # A chat's is saved as if it rested, so that no process takes it over as it starts.
        unattended = match.live and (match.resting or match.in_chat)
        change = Change(
            match_id=match.id,
            guild_id=match.place,
            channel_id=match.venue.channel_id if match.venue else None,
            seq=match.seq,
            # Whichever process comes later prunes it, so its end is dated by Discord's clock.
            at=update.now if match.live else ended_at,
            cause=cause,
            lines=update.lines,
            live=match.live,
            snapshot=snapshot.encode(match),
            writes=[*writes, *(write for step in steps for write in step.at_end(match, ended_at))],
            solo_id=match.solo_id,
            rests_until=timeouts.closes_at(match) + update.skew if unattended else None,
        )
        try:
            await self._store.save(change)
        except Unavailable:
            if self.failing_since is None:
                self.failing_since = update.now
                self._deadlines.set(HEARTBEAT, self._clock.now())
            raise
        self._adopt(match)
        for step in steps:
            step.after_end(match)
        if self.failing_since is not None:  # The heartbeat is what ends an outage.
            self._deadlines.set(HEARTBEAT, self._clock.now())

    def _adopt(self, match: Match) -> None:
        self._list(match)
        if not match.awake:
            self._deadlines.cancel(Deadline(Kind.MATCH, match.id))
            return
        self._deadlines.set(Deadline(Kind.MATCH, match.id), timeouts.deadline(match))
        if self._deadlines.due_at(HEARTBEAT) is None:
            self._deadlines.set(HEARTBEAT, self._clock.now())

    def _drop(self, match_id: str) -> None:
        self._unlist(match_id)
        self._deadlines.cancel(Deadline(Kind.MATCH, match_id))

    async def _reload(self, match_id: str, places: Collection[int | None] = ()) -> Match | None:
        """With `places`, a match of any other is left alone."""
        try:
            saved = await self._store.find(match_id)
        except Newer:
            self._drop(match_id)  # It is for that release's process to play on.
            raise
        if saved and places and saved.guild_id not in places:
            return None
        match = await self._restore(saved) if saved else None
        if match is None:
            self._drop(match_id)
            return None
        self._adopt(match)
        # Its clock starts again once the flip is known to be showing.
        if match.racing and match.awake:
            self._deadlines.set(Deadline(Kind.REPAINT, match_id), self._clock.now())
        return match

    async def _restore(self, saved: SavedMatch) -> Match | None:
        if saved.snapshot is None:
            return None
        try:
            match = snapshot.decode(saved.snapshot)
        except snapshot.Unreadable as error:
            _log.error("Match %s cannot be read (%s), so it is closed", saved.id, error)
            await self._store.set_aside(saved.id)
            return None
        if match.live and not saved.live:  # It was set aside by a release that could not read it.
            return None
        match = timeouts.credit_downtime(match, saved.downtime, self._clock.now())
        match.resting |= match.live and match.in_chat  # Until a click brings a token.
        for step in () if match.live else self.steps:
            await step.recall_players(match)
        return match

    def _lock(self, key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())


def _seated(match: Match) -> set[int]:
    return {player.user_id for player in match.players if player.user_id and player.accepted}
