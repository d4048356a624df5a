"""The refusal of a channel that already has a match."""

from bot.matches.view import MatchView


class Busy(Exception):
    def __init__(self, match: MatchView) -> None:
        super().__init__(match.id)
        self.match = match
