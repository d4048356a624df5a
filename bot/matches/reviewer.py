"""Working out a finished match's odds and choices when asked, one at a time in another process."""

import asyncio
import logging
from collections.abc import Callable
from enum import Enum, auto
from typing import Any, TypeVar

from cachetools import LRUCache

from bot.analysis import review
from bot.analysis.review import Choices, Odds, Played
from bot.analysis.workers import Workers, WorkFailed
from bot.matches.match import Match
from bot.storage.matches import MatchStore

_log = logging.getLogger(__name__)
_T = TypeVar("_T")
_NICENESS = 15
_LONGEST_QUEUE = 12
_REMEMBERED = 500
EFFORT = 1.0


class Missing(Enum):
    """Why a part of a review has no figures."""

    PENDING = auto()
    BUSY = auto()


class Reviewer:
    def __init__(self, store: MatchStore) -> None:
        self._store, self._workers = store, Workers(1, _NICENESS)
        self._done = LRUCache[tuple[object, str, int], Any](_REMEMBERED)
        self._waiting = 0

    async def odds(self, match: Match, seat: int) -> Odds | Missing | None:
        return await self._work_out(review.odds, match, seat)

    async def choices(self, match: Match, seat: int) -> Choices | Missing:
        unchosen = [range(s.first, s.last + 1) for s in match.stand_ins if s.seat == seat]
        return await self._work_out(review.choices_of, match, seat, unchosen)

    async def run(self, work: Callable[..., _T], *arguments: object) -> _T | Missing:
        """Any slow analysis, unless too much of it is already waiting."""
        if self._waiting >= _LONGEST_QUEUE:
            return Missing.BUSY
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._workers.submit(work, *arguments))
        except WorkFailed as error:
            _log.warning("An analysis was not finished, because %s", error)
            return Missing.BUSY
        finally:
            self._waiting -= 1

    def close(self) -> None:
        self._workers.close()

    async def _work_out(
        self, work: Callable[..., _T], match: Match, seat: int, *more: object
    ) -> _T | Missing:
        if (key := (work, match.id, seat)) in self._done:
            known: _T = self._done[key]
            return known
        game, lines = match.view(), await self._store.lines(match.id)
        played = Played(game.rules, len(game.seats), game.seed or "", lines)
        found = await self.run(work, played, seat, *more, EFFORT)
        if found is not Missing.BUSY:
            self._done[key] = found
        return found
