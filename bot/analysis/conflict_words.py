"""A conflict between rules, in the command line's English."""

from bot.engine.conflicts import Conflict, RulesError
from bot.engine.rules import MAX_SEATS, MIN_SEATS

_WORDS = {
    Conflict.SEATS: f"a match needs {MIN_SEATS} to {MAX_SEATS} players",
    Conflict.EXCLUSIVE: "wilds, a hand of three and slapping exclude each other",
    Conflict.WILDS_RANKING: "wilds need the ace-high ranking",
    Conflict.WILDS_SHORT: "there are too few court cards and aces for everyone's wilds",
    Conflict.SPEED_WARS: "Speed War has no wars, so it takes no war options",
    Conflict.SPEED_SWAP: "Speed War takes no swapping",
}


def in_words(error: RulesError) -> str:
    if (rule := error.rule) is None:
        return _WORDS[error.conflict]
    if rule.is_limit:
        return f"{rule.option} must be from 0 to {rule.values[-1]}"
    return f"{rule.option} must be {' or '.join(map(str, rule.values))}"
