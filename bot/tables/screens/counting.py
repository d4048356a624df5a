"""What a match counts for in the standings, and why when that is less than usual."""

from collections.abc import Sequence

from bot.engine.rules import Rules
from bot.matches.scorecard import ESTABLISHED_AFTER, FEWEST_ROUNDS, RATED_MATCHES_A_DAY
from bot.matches.view import MatchView, Scorecard
from bot.ui.frames import text
from bot.ui.frames.rule_words import turns
from bot.ui.i18n import Translator

PROVISIONAL = "🌱"  # After a rating that is.


def provisional_until(t: Translator) -> str:
    words = t.plural(
        "Provisional until {count} rated match.",
        "Provisional until {count} rated matches.",
        ESTABLISHED_AFTER,
    )
    return f"{PROVISIONAL} *{words}*"


def what_a_win_takes(t: Translator, rules: Rules) -> str:
    return t(
        "A win counts on the leaderboard only after {length}, or if the cards run out.",
        length=turns(t, rules, FEWEST_ROUNDS),
    )


def before_the_deal(t: Translator, rules: Rules) -> list[str]:
    may_be_too_short = rules.minutes or 0 < rules.rounds < FEWEST_ROUNDS
    return [what_a_win_takes(t, rules)] if may_be_too_short else []


def after_the_match(t: Translator, match: MatchView) -> list[str]:
    card, game, lines = match.scorecard, match.game, []
    if card is None or not game.round:
        return []
    if match.absent:
        names = t.listed(text.names(t, match)[seat] for seat in match.absent)
        lines.append(t("Left out of the standings for never making a move: {names}.", names=names))
    if card.uncounted:  # Neither says why, or for whom: an exclusion is private.
        lines.append(f"*{t('This match does not count on any board.')}*")
    elif card.ratings_withheld:
        lines.append(f"*{t('This match changes no ratings.')}*")
    elif card.too_short or card.unrated:
        lines.append(f"*{_why_less(t, card, game.round)}*")
        if any(game.seats[seat].resigned for seat in card.ratings):
            lines.append(f"*{t('Resigning costs rating points all the same.')}*")
    return lines


def climb(t: Translator, match: MatchView) -> list[str]:
    if not (match.scorecard and match.scorecard.climb):
        return []
    seat, rank = match.scorecard.climb
    name = text.names(t, match)[seat]
    return ["📈 " + t("{name} climbs to #{rank} on the leaderboard.", name=name, rank=rank)]


def head_to_head(match: MatchView, names: Sequence[str]) -> list[str]:
    return [
        f"{names[one]} **{record.wins}–{record.losses}** {names[other]}"
        for (one, other), record in (match.scorecard or Scorecard()).head_to_head.items()
    ]


def _why_less(t: Translator, card: Scorecard, rounds: int) -> str:
    if card.too_short and rounds >= FEWEST_ROUNDS:
        return t("The other people resigned too soon for a win on the leaderboard.")
    if card.too_short and not card.unrated:
        return t("Too short for a win on the leaderboard.")
    if card.too_short:
        return t.plural(
            "Unrated: that takes {count} round, as does a win on the leaderboard.",
            "Unrated: that takes {count} rounds, as does a win on the leaderboard.",
            FEWEST_ROUNDS,
        )
    if rounds < FEWEST_ROUNDS:
        return t.plural(
            "Unrated: that takes {count} round.",
            "Unrated: that takes {count} rounds.",
            FEWEST_ROUNDS,
        )
    return t.plural(
        "Unrated: the same people get {count} rated match a day.",
        "Unrated: the same people get {count} rated matches a day.",
        RATED_MATCHES_A_DAY,
    )
