"""Every badge, and which of them a member's feats add up to."""

from collections import Counter
from collections.abc import Sequence, Set
from enum import StrEnum
from typing import NamedTuple

from bot.engine.modes import Mode
from cogs.daily.streaks import Visit, longest_run

OWN_ROUNDS = 20  # That someone must play themselves for a match to earn them anything.
PLAYED = "played"  # The feat of every such match. It makes up a streak, and is no badge.
_WINS, _DAYS = 10, 7


class Badge(StrEnum):
    """In the order to try them, so the rarest come last. The values are stored."""

    PIP = "pip"
    STOLEN_WAR = "stolen-war"
    OTTO = "otto"
    FRIEND = "friend"
    HIDDEN_ACE = "hidden-ace"
    TEN_WINS = "ten-wins"
    FULL_TABLE = "full-table"
    NEVER_BEHIND = "never-behind"
    DOUBLE_WAR = "double-war"
    WEEK = "week"
    COMEBACK = "comeback"
    NO_ACES = "no-aces"
    EVERY_MODE = "every-mode"
    TRIPLE_WAR = "triple-war"
    NYX = "nyx"


def win_in(mode: Mode) -> str:
    """A feat that is no badge by itself."""
    return f"win:{mode}"


class Feats(NamedTuple):
    """All that a member has done in a server."""

    matches: Counter[str]  # How many, by feat.
    days: Sequence[Visit]  # Or only the latest, if a whole week is among them.

    def plus(self, feats: Set[str], visit: Visit) -> "Feats":
        return Feats(self.matches + Counter(feats), [visit, *self.days])

    @property
    def badges(self) -> list[Badge]:
        """Those that take several matches are worked out each time, as any may be voided."""
        wins = [self.matches[win_in(mode)] for mode in Mode]
        added_up = {
            Badge.TEN_WINS: sum(wins) >= _WINS,
            Badge.EVERY_MODE: all(wins),
            Badge.WEEK: longest_run(self.days) >= _DAYS,
        }
        return [badge for badge in Badge if added_up.get(badge, self.matches[badge])]
