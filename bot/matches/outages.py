"""Time in which nobody could click or nothing could be saved. Matches are credited with it."""

import logging
import math
from collections import Counter
from collections.abc import Collection
from contextlib import suppress

from bot.matches.live import HEARTBEAT, LiveMatches
from bot.matches.match import Match
from bot.runtime.jobs import Timers
from bot.storage import runs
from bot.storage.database import Database, Shards
from bot.storage.errors import Unavailable

_log = logging.getLogger(__name__)
_BEAT_EVERY = 10
_RETRY_AFTER = 2
_WORTH_SAVING = 5  # Discord often has a gateway reconnect, which takes a second.


class Outages:
    """Pauses matches' timers while the gateway or the database is away.

    Each method that ends an outage returns the matches that it credited.
    """

    def __init__(
        self, live: LiveMatches, database: Database, run_id: str, shards: Shards, timers: Timers
    ) -> None:
        self._live, self._database, self._run_id, self._shards = live, database, run_id, shards
        self._clock, self._deadlines = timers.clock, timers.deadlines
        self._disconnected_since = dict.fromkeys(self._shards.ids, self._clock.now())
        # Outages overlap, as when the network takes both away. No second is credited twice.
        self._credited_until = dict.fromkeys(self._shards.ids, -math.inf)
        self._crediting: Counter[int] = Counter()

    @property
    def connected(self) -> bool:
        return not self._disconnected_since

    def pauses(self, match: Match) -> bool:
        shard = self._shards.running(match.place)
        failing = self._live.failing_since is not None
        return failing or shard in self._disconnected_since or self._crediting[shard] > 0

    def gateway_lost(self, shard: int, last_heard: float) -> None:
        self._disconnected_since.setdefault(shard, last_heard)

    async def gateway_back(self, shard: int) -> list[Match]:
        since = self._disconnected_since.pop(shard, None)
        return [] if since is None else await self._credit([shard], since)

    async def overslept(self, seconds: float) -> list[Match]:
        """The whole process stood still, as on a machine that was suspended."""
        return await self._credit(self._shards.ids, self._clock.now() - seconds)

    async def heartbeat(self, last_heard: float) -> list[Match]:
        """Save until when people could click: the next start counts downtime from there.

        It also finds out that the database has gone, and that it is back.
        """
        live, now = self._live, self._clock.now()
        if not live.matches and live.failing_since is None:
            self._deadlines.cancel(HEARTBEAT)
            return []
        self._deadlines.set(HEARTBEAT, now + _BEAT_EVERY)
        try:
            alive_at = min([last_heard, *self._disconnected_since.values()])
            await runs.beat(self._database, self._run_id, alive_at)
        except Unavailable as error:
            if live.failing_since is None:
                _log.error("Matches' clocks are stopped, because %s", error)
                live.failing_since = now
            self._deadlines.set(HEARTBEAT, self._clock.now() + _RETRY_AFTER)
            return []
        if live.failing_since is None:
            return []
        # It may have gone at any time since the heartbeat before.
        since, live.failing_since = live.failing_since - _BEAT_EVERY, None
        return await self._credit(self._shards.ids, since)

    async def _credit(self, shard_ids: Collection[int], since: float) -> list[Match]:
        live, now = self._live, self._clock.now()
        owed = {}
        for shard in shard_ids:
            away_since = min(since, self._disconnected_since.get(shard, since))
            owed[shard] = now - max(away_since, self._credited_until[shard])
            self._credited_until[shard] = now
        self._crediting.update(shard_ids)
        try:
            credited = await live.credit_downtime(owed)
        finally:
            self._crediting.subtract(shard_ids)
        for shard, seconds in owed.items():
            if credited and seconds > _WORTH_SAVING:
                with suppress(Unavailable):  # The next move saves the credit along with the match.
                    await runs.add_downtime(
                        self._database, Shards(self._shards.count, [shard]), seconds
                    )
        return credited
