"""What a match counts for in the standings, and why when that is less than usual."""

from bot.community.scoring import FEWEST_RATED_ROUNDS
from bot.matches.view import MatchView
from bot.storage.results import RATED_MATCHES_A_DAY
from bot.ui.i18n import Translator


def after_the_match(t: Translator, match: MatchView) -> list[str]:
    card, game = match.scorecard, match.game
    if card is None or not card.unrated or not game.round:
        return []
    if game.round < FEWEST_RATED_ROUNDS:
        why = t.plural(
            "Unrated: that takes {count} round.",
            "Unrated: that takes {count} rounds.",
            FEWEST_RATED_ROUNDS,
        )
    else:
        why = t.plural(
            "Unrated: the same people get {count} rated match a day.",
            "Unrated: the same people get {count} rated matches a day.",
            RATED_MATCHES_A_DAY,
        )
    return [f"*{why}*"]
