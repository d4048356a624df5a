"""A match's place in a tournament, which the match carries in its terms."""

from typing import NamedTuple

from bot.matches.match import Terms

OWNER = "tournament"


class Fixture(NamedTuple):
    tournament_id: str
    players_left: int  # When its round began: 2 in the final.
    replay: bool

    @property
    def terms(self) -> Terms:
        details = (self.players_left, int(self.replay))
        return Terms(OWNER, self.tournament_id, details, summoned=True, closing_decides=True)

    @classmethod
    def of(cls, terms: Terms) -> "Fixture":
        players_left, replay, *_ = *terms.details, 0, 0
        return cls(terms.subject, players_left, bool(replay))


def tournament_of(terms: Terms) -> str | None:
    return terms.subject if terms.owner == OWNER else None
