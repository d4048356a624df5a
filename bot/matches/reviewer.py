"""Working out reviews and the length of variants when asked, one at a time in another process."""

import asyncio
import logging
from collections.abc import Callable, Hashable, Sequence
from enum import Enum, auto
from functools import partial
from typing import Any, TypeVar

from cachetools import LRUCache

from bot.analysis import review
from bot.analysis.length import Length, usual_length
from bot.analysis.review import Choices, Odds, Played, Unchosen
from bot.engine.rules import Rules
from bot.matches.match import Match
from bot.runtime.workers import Workers, WorkFailed

_log = logging.getLogger(__name__)
_T = TypeVar("_T")
_NICENESS = 10  # Any meeker, and a busy machine never gets round to it.
_LONGEST_QUEUE = 12
_MOST_SECONDS = 60
_REMEMBERED = 500
EFFORT = 1.0


class Missing(Enum):
    """Why a part of a review has no figures."""

    PENDING = auto()
    BUSY = auto()


class Reviewer:
    def __init__(self) -> None:
        self._workers = Workers(1, _NICENESS, _MOST_SECONDS)
        self._done = LRUCache[int, Any](_REMEMBERED)
        self._waiting = 0

    async def odds(self, match: Match, lines: Sequence[str], seat: int) -> Odds | Missing | None:
        return await self._run(review.odds, _played(match, lines), seat)

    async def choices(self, match: Match, lines: Sequence[str], seat: int) -> Choices | Missing:
        unchosen = tuple(
            Unchosen(s.first, s.layers, s.last) for s in match.stand_ins or () if s.seat == seat
        )
        return await self._run(review.choices_of, _played(match, lines), seat, unchosen)

    async def usual_length(self, rules: Rules, seats: int) -> Length | Missing:
        return await self._run(usual_length, rules, seats)

    def close(self) -> None:
        self._workers.close()

    async def _run(self, work: Callable[..., _T], *arguments: Hashable) -> _T | Missing:
        if (key := hash((work, arguments))) in self._done:
            known: _T = self._done[key]
            return known
        if self._waiting >= _LONGEST_QUEUE:
            return Missing.BUSY
        self._waiting += 1
        try:
            found = await asyncio.wrap_future(
                self._workers.submit(partial(work, *arguments), EFFORT)
            )
        except WorkFailed as error:
            _log.warning("An analysis was not finished, because %s", error)
            return Missing.BUSY
        finally:
            self._waiting -= 1
        self._done[key] = found
        return found


def _played(match: Match, lines: Sequence[str]) -> Played:
    game = match.view()
    return Played(game.rules, len(game.seats), game.seed or "", tuple(lines))
