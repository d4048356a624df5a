"""The moments of a match at which a feature may take a step of its own."""

from collections.abc import Sequence

from bot.matches.match import Match
from bot.matches.scorecard import Scorecard
from bot.storage.matches import Write


class MatchSteps:
    """Each is called for every match, and does nothing unless a feature overrides it."""

    async def at_deal(self, match: Match) -> None:
        """Before the deal is saved. It may still change the match."""

    def at_end(self, match: Match, now: float) -> Sequence[Write]:
        """What else to commit with its last change. `now` is Discord's time."""
        return ()

    def after_end(self, match: Match) -> None:
        """Once that is on disk."""

    async def recall_players(self, match: Match) -> None:
        """A finished match is stored without them, so that they can be forgotten."""

    async def scorecard(self, match: Match) -> Scorecard | None:
        """What a finished match did to its players' standings, for its summary."""
        return None
