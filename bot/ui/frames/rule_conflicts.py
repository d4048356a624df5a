"""Why some rules cannot be played together, and what to change."""

from bot.engine.conflicts import Conflict, RulesError
from bot.engine.house_rules import HOUSE_RULES, HouseRule
from bot.engine.rules import MAX_SEATS, MIN_SEATS
from bot.matches.settings import SavedRulesError
from bot.ui.frames.rule_words import as_typed
from bot.ui.i18n import N_, Translator

_CONFLICTS = {
    Conflict.SEATS: N_("A match needs {fewest_seats} to {most_seats} players."),
    Conflict.EXCLUSIVE: N_("Wild cards, a hand of three and slapping do not mix."),
    Conflict.WILDS_RANKING: N_("Wild cards need aces to be high."),
    Conflict.WILDS_SHORT: N_(
        "One deck has too few court cards and aces to give that many players their wilds. "
        "It takes two decks, or 2 wilds each."
    ),
    Conflict.SPEED_WARS: N_("Speed War has no wars."),
    Conflict.SPEED_SWAP: N_("Speed War cannot be played with swapping."),
}


def explain(t: Translator, error: RulesError) -> str:
    if error.rule:
        return _out_of_range(t, error.rule)
    reason = t(_CONFLICTS[error.conflict], fewest_seats=MIN_SEATS, most_seats=MAX_SEATS)
    return " ".join([reason, *_advice(t, error)])


def _out_of_range(t: Translator, rule: HouseRule) -> str:
    if rule.is_limit:
        words = N_("`{option}` must be from 1 to {most}, or 0 for no limit.")
        return t(words, option=rule.option, most=rule.values[-1])
    values = t.either(map(t.number, rule.values))
    return t("`{option}` must be {values}.", option=rule.option, values=values)


def _advice(t: Translator, error: RulesError) -> list[str]:
    saved = error.saved if isinstance(error, SavedRulesError) else {}
    lines = [
        t(
            "The saved rule {rule} is in the way: clear it with "
            "`/war-admin settings clear:{option}`.",
            rule=as_typed(name, value),
            option=HOUSE_RULES[name].option,
        )
        for name, value in saved.items()
    ]
    asked = [f"`{HOUSE_RULES[name].option}`" for name in error.blame.options if name not in saved]
    if not asked:
        return lines
    all_must_go = error.conflict is Conflict.SPEED_WARS
    if saved and not all_must_go:
        words = N_("Or leave out {options}.")
    elif error.blame.mode and not saved:
        words = N_("Leave out {options}, or use `mode:classic`.")
    else:
        words = N_("Leave out {options}.")
    return [*lines, t(words, options=t.listed(asked) if all_must_go else t.either(asked))]
