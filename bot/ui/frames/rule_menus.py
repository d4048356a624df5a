"""The menus that pick a mode and house rules, and what a pick from one of them means."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

from bot.engine.house_rules import HOUSE_RULES, HouseRule, HouseRules
from bot.engine.modes import Mode, make_rules, most_seats, playable, with_defaults
from bot.engine.rules import MAX_SEATS, MIN_SEATS, Rules
from bot.engine.unused_rules import unused_rules
from bot.runtime.refusals import Refused
from bot.storage.damage import LARGEST_ID
from bot.ui.frames import rule_words
from bot.ui.frames.buttons import Click
from bot.ui.frames.frame import Menu
from bot.ui.i18n import N_, Translator

_T = TypeVar("_T")

NOT_ON_OFFER = N_("That choice is no longer on offer, so nothing was changed.")
_RULES = {str(number): rule for number, rule in enumerate(HOUSE_RULES.values())}
_NUMBERS = {rule.name: number for number, rule in _RULES.items()}
_DEFAULT = "default"
# A menu holds 25 choices. The commands' options take any number.
_LIMITS = {
    "rounds": (0, 10, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 300, 500, 1_000),
    "minutes": (0, 1, 2, 3, 5, 10, 15, 20, 30, 45, 60, 90, 120),
}


def among(choices: Mapping[str, _T], picked: str) -> _T:
    """A panel can be of any age, so its pick is looked up again."""
    if picked not in choices:
        raise Refused(NOT_ON_OFFER)
    return choices[picked]


def picked_id(picked: str) -> int:
    """From a menu of members or channels."""
    if not (picked.isdecimal() and 0 < int(picked) <= LARGEST_ID):
        raise Refused(NOT_ON_OFFER)
    return int(picked)


def mode_menu(t: Translator, click: Click, picked: Mode | None) -> Menu:
    names = {mode.value: t(name) for mode, name in rule_words.MODE_NAMES.items()}
    pitches = {mode.value: t(pitch) for mode, pitch in rule_words.MODE_PITCHES.items()}
    return Menu(click, names, picked, t("Which kind of War"), pitches)


def picked_mode(picked: str) -> Mode:
    return among({mode.value: mode for mode in Mode}, picked)


def possible_in(mode: Mode, house: HouseRules) -> HouseRules:
    """These house rules, without those that the mode cannot be played with."""
    return with_defaults(mode, HouseRules(), house, usual=True)


def dropped(t: Translator, mode: Mode, before: HouseRules, after: HouseRules) -> list[str]:
    """A line for each house rule that the change to this mode has cost."""
    return [
        t(
            "This rule does not suit {mode}, so I dropped it: {rule}",
            mode=t(rule_words.MODE_NAMES[mode]),
            rule=rule_words.sentence(t, name, value),
        )
        for name, value in before.without(*after.chosen()).chosen().items()
    ]


def room(t: Translator, mode: Mode, house: HouseRules) -> list[str]:
    """A line, if these rules cannot seat a full table."""
    if (seats := most_seats(mode, house)) == MAX_SEATS:
        return []
    return [
        t.plural(
            "That leaves room for {count} player.", "That leaves room for {count} players.", seats
        )
    ]


def rule_menus(
    t: Translator,
    mode: Mode,
    house: HouseRules,
    seats: int | None,
    opened: HouseRule | None,
    clicks: tuple[Click, Click],
) -> list[Menu]:
    """One of the rules that can be changed and, once one is opened, one of its values.

    `seats` is None while people may still join. The second click gets the rule as its number.
    """
    rules, chosen = make_rules(mode, house, MIN_SEATS), house.chosen()
    unused = unused_rules(rules, seats)
    offered = {
        _NUMBERS[name]: rule
        for name in rule_words.LISTING_ORDER
        if (rule := HOUSE_RULES[name]).name in chosen
        or (name not in unused and set(_values(mode, house, rule)) - {None, getattr(rules, name)})
    }
    labels = {number: rule_words.option_help(t, rule) for number, rule in offered.items()}
    notes = {number: _now(t, mode, house, seats, rule) for number, rule in offered.items()}
    number = _NUMBERS[opened.name] if opened else None
    menus = [Menu(clicks[0], labels, number, t("Pick a rule to change"), notes)]
    if opened and number in offered:
        menus.append(_value_menu(t, mode, house, seats, opened, clicks[1]))
    return menus


def picked_rule(picked: str | int) -> HouseRule:
    """From the first menu's pick, or the number of the second one's click."""
    return among(_RULES, str(picked))


def picked_value(mode: Mode, house: HouseRules, rule: HouseRule, picked: str) -> Any:
    """None for the mode's own. It combines with the other rules as they are now."""
    return among({_key(value): value for value in _values(mode, house, rule)}, picked)


def _value_menu(
    t: Translator, mode: Mode, house: HouseRules, seats: int | None, rule: HouseRule, click: Click
) -> Menu:
    labels, notes = {}, {}
    for value in _values(mode, house, rule):
        meaning = _now(t, mode, replace(house, **{rule.name: value}), seats, rule)
        if value is None:
            labels[_DEFAULT], notes[_DEFAULT] = t("The mode's own rule"), meaning
        else:
            rules = make_rules(mode, replace(house, **{rule.name: value}), MIN_SEATS)
            idle = rule.name in unused_rules(rules, seats)
            labels[_key(value)] = rule_words.sentence(t, rule.name, value) if idle else meaning
    click = click._replace(number=int(_NUMBERS[rule.name]))
    return Menu(click, labels, _key(getattr(house, rule.name)), notes=notes)


def _values(mode: Mode, house: HouseRules, rule: HouseRule) -> list[Any]:
    values = rule.values
    if rule.is_limit:
        values = sorted({*_LIMITS[rule.name], getattr(house, rule.name) or 0})
    return [
        value
        for value in (None, *values)
        if playable(mode, replace(house, **{rule.name: value}), MIN_SEATS)
    ]


def _key(value: Any) -> str:
    return _DEFAULT if value is None else str(value)


def smallest_and_fullest(mode: Mode, house: HouseRules, seats: int | None) -> tuple[Rules, Rules]:
    """A lobby's decks and round limit can depend on how many join."""
    most = seats or most_seats(mode, house)
    return make_rules(mode, house, MIN_SEATS), make_rules(mode, house, most)


def _now(t: Translator, mode: Mode, house: HouseRules, seats: int | None, rule: HouseRule) -> str:
    """What the rule comes to. Empty for no wilds, or if that depends on how many join."""
    rules, fullest = smallest_and_fullest(mode, house, seats)
    value = getattr(rules, rule.name)
    if value not in rule.values or value != getattr(fullest, rule.name):
        return ""
    return rule_words.as_played(t, rule.name, rules, seats).replace("`", "")  # No markup here.
