"""A match's rules in brief: those in force, how it is won and how long it usually takes."""

from bot.engine.house_rules import HOUSE_RULES
from bot.engine.modes import Mode, own_rules
from bot.engine.rules import MIN_SEATS, FaceDown, Pickup, Rules
from bot.matches.slaps import FLIP_EVERY
from bot.matches.view import MatchView, Stage
from bot.ui.frames.rule_words import LISTING_ORDER, as_played, turns
from bot.ui.i18n import Translator


def in_force(t: Translator, match: MatchView) -> list[str]:
    """How this game differs from the standard one and from its mode, and how it is won."""
    return [*differences(t, match.mode, match.rules, known_seats(match)), goal(t, match.rules)]


def known_seats(match: MatchView) -> int | None:
    """None in a lobby that could yet start with two, or with more."""
    seats = len(match.players)
    return None if match.stage is Stage.LOBBY and seats <= MIN_SEATS else seats


def differences(t: Translator, mode: Mode, rules: Rules, seats: int | None) -> list[str]:
    usual = (Rules(), own_rules(mode, seats or MIN_SEATS))
    changed = [
        name
        for name in LISTING_ORDER
        if not HOUSE_RULES[name].is_limit
        and any(getattr(rules, name) != getattr(other, name) for other in usual)
    ]
    lines = [] if rules.speed or "ranking" in changed else [as_played(t, "ranking", rules, seats)]
    if rules.hand:
        lines.append(t("Each round, you pick from a hand of three."))
    if rules.speed:
        lines.append(t("I turn the cards. When two match, slap first to take the heap."))
    return lines + [as_played(t, name, rules, seats) for name in changed]


def goal(t: Translator, rules: Rules) -> str:
    limits = [turns(t, rules, rules.rounds)] if rules.rounds else []
    if rules.minutes:
        limits.append(t.plural("{count} minute", "{count} minutes", rules.minutes))
    if limits:
        return t("Most cards after {limit} wins.", limit=t.either(limits))
    return t("The last player with cards wins.")


def usual_rounds(rules: Rules) -> int:
    """The median length, roughly: a fit to `warbot simulate`, which a test keeps honest."""
    if rules.speed:
        to_the_last_card = 3.5 * rules.cards
    else:
        to_the_last_card = 0.13 * rules.cards**2
        if rules.face_down is not FaceDown.ONE:
            to_the_last_card *= 0.62
        if rules.hand or rules.pickup in (Pickup.WINNER_FIRST, Pickup.LOSER_FIRST):
            to_the_last_card *= 0.67
    estimate = int(round(to_the_last_card, -1))
    return min(rules.rounds or estimate, estimate)


def usual_length(t: Translator, rules: Rules) -> str:
    rounds = usual_rounds(rules)
    if rules.speed:
        seconds = rounds * FLIP_EVERY
    elif rules.hand:
        seconds = rounds * 7
    else:  # Skipping to each war: one round in 17, and a second stop there for wilds.
        seconds = 30 + rounds / 17 * 10 + (120 if rules.wilds else 0)
    minutes = max(1, round(seconds / 60))
    if rules.minutes and rules.minutes < minutes:
        return t.plural(
            "It usually runs the full {count} minute.",
            "It usually runs the full {count} minutes.",
            rules.minutes,
        )
    return t.plural(
        "It usually takes about {count} minute ({length}).",
        "It usually takes about {count} minutes ({length}).",
        minutes,
        length=turns(t, rules, rounds),
    )
