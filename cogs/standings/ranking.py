"""Putting a board's players in order, and taking one page of them."""

from bisect import bisect_left
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Final, NamedTuple

from bot.matches.scorecard import Record

PAGE_SIZE = 10
PODIUM = 3


class Measure(StrEnum):
    WINS = "wins"
    WIN_RATE = "win-rate"
    STREAK = "streak"
    WARS = "wars"
    POT = "pot"
    RATING = "rating"
    DAILY = "daily"
    TITLES = "titles"


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int  # Equal scores share one.
    user_id: int
    name: str
    score: float
    record: Record
    cards: int = 0  # They break ties on the daily deal's board.
    provisional: bool = False
    climbed: int = 0  # Places, today. A fall is negative.

    @property
    def has_scored(self) -> bool:
        return self.score > 0 or self.cards > 0


@dataclass(frozen=True, slots=True)
class Page:
    number: int  # From 0.
    pages: int
    standings: list[Standing]
    own: Standing | None
    ahead: Standing | None = None  # In the next place above `own`.
    podium: list[Standing] = field(default_factory=list)


# A player's place in the order. It is a plain tuple because a board may have thousands:
# provisional, -score and -cards, which decide the rank; then -wins, losses, user id and draws.
Entry = tuple[bool, float, int, int, int, int, int]
_RANKED_BY: Final = 3
_USER: Final = 5


class Ranking(NamedTuple):
    now: list[Entry]  # Best first, as is the next.
    earlier: list[Entry]

    def since(self, changed: Container[int], as_they_were: list[Entry]) -> "Ranking":
        """The rest are in order already, which leaves little to sort."""
        same = [entry for entry in self.now if entry[_USER] not in changed]
        return self._replace(earlier=sorted(same + as_they_were))

    def shown(self, number: int, viewer: int) -> "Shown":
        """The page asked for, or the first if there is no longer such a page."""
        pages = -(-len(self.now) // PAGE_SIZE) or 1
        number = number if number < pages else 0
        own = next((entry for entry in self.now if entry[_USER] == viewer), None)
        above = _rank(self.now, own) - 1 if own else 0
        listed = self.now[number * PAGE_SIZE : (number + 1) * PAGE_SIZE]
        return Shown(self, number, pages, listed, own, self.now[above - 1] if above else None)


class Shown(NamedTuple):
    """A page that still lacks its names."""

    ranking: Ranking
    number: int
    pages: int
    listed: list[Entry]
    own: Entry | None
    ahead: Entry | None

    @property
    def entries(self) -> dict[int, Entry]:
        every = [*self.listed, *self.ranking.now[:PODIUM], self.own, self.ahead]
        return {entry[_USER]: entry for entry in every if entry}

    def named(self, names: Mapping[int, str]) -> Page:
        (now, earlier), entries = self.ranking, self.entries
        was = {each[_USER]: _rank(earlier, each) for each in earlier if each[_USER] in entries}

        def standing(entry: Entry) -> Standing:
            provisional, score, cards, wins, losses, user_id, draws = entry
            rank, record = _rank(now, entry), Record(-wins, losses, draws)
            climbed, name = was.get(user_id, rank) - rank, names.get(user_id, "")
            return Standing(rank, user_id, name, -score, record, -cards, provisional, climbed)

        return Page(
            self.number,
            self.pages,
            [*map(standing, self.listed)],
            standing(self.own) if self.own else None,
            standing(self.ahead) if self.ahead else None,
            [*map(standing, now[:PODIUM])],
        )


def _rank(entries: list[Entry], entry: Entry) -> int:
    return 1 + bisect_left(entries, entry[:_RANKED_BY])
