"""The game that /war rules is about, and how its menu's id carries it."""

from typing import Any, NamedTuple

from bot.engine.house_rules import HOUSE_RULES, HouseRule, HouseRules
from bot.engine.modes import Mode, make_rules, playable
from bot.engine.rules import MIN_SEATS, Rules
from bot.ui.frames.buttons import Click

RULES = "rules"


class Topic(NamedTuple):
    mode: Mode
    house: HouseRules
    seats: int | None = None  # None for any number.
    in_chat: bool = False  # Not in the menu's id: each click says where it is.

    @property
    def rules(self) -> Rules:
        """For two, unless the seats are known."""
        return self.rules_for(MIN_SEATS)

    def rules_for(self, otherwise: int) -> Rules:
        return make_rules(self.mode, self.house, self.seats or otherwise)

    @property
    def click(self) -> Click:
        """The mode, then each house rule by its place in their table: add new ones at its end."""
        values = [_word(getattr(self.house, name)) for name in HOUSE_RULES]
        return Click(RULES, ".".join([self.mode, *values]).rstrip("."), self.seats or 0)

    @classmethod
    def parse(cls, click: Click) -> "Topic | None":
        mode, *words = click.subject.split(".")
        try:
            given = zip(HOUSE_RULES.values(), words, strict=False)
            house = HouseRules(**{rule.name: _value(rule, word) for rule, word in given if word})
            topic = cls(Mode(mode), house, click.number or None)
        except ValueError:
            return None
        known = len(words) <= len(HOUSE_RULES)
        return topic if known and playable(topic.mode, house, topic.seats or MIN_SEATS) else None


def _word(value: Any) -> str:
    return "" if value is None else str(int(value) if isinstance(value, bool) else value)


def _value(rule: HouseRule, word: str) -> Any:
    value = rule.kind(word if issubclass(rule.kind, str) else int(word))
    if value not in rule.values:
        raise ValueError(word)
    return value
