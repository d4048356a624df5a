"""The match that somebody asked for, and how a button's id carries it."""

from typing import NamedTuple

from bot.engine.computer import Level
from bot.engine.house_rules import HOUSE_RULES, HouseRules
from bot.engine.modes import Mode
from bot.ui.frames.buttons import Click

COMPUTER = 1  # For a screen, which does not know the bot's id.


class Request(NamedTuple):
    mode: Mode
    house: HouseRules
    level: Level
    opponent_id: int | None  # COMPUTER or the bot's own for the computer, and None for a lobby.
    variant: str | None = None  # Its code.

    def click(self, action: str) -> Click:
        """Each rule is the place of its value, since with words an id could pass 100 characters."""
        chosen = self.house.chosen()
        rules = [
            str(rule.values.index(chosen[name])) if name in chosen else ""
            for name, rule in HOUSE_RULES.items()
        ]
        words = [self.mode, self.level, str(self.opponent_id or ""), self.variant or "", *rules]
        return Click(action, ".".join(words).rstrip("."))

    @classmethod
    def parse(cls, click: Click) -> "Request | None":
        try:
            mode, level, opponent, variant, *places = [*click.subject.split("."), "", ""]
            given = zip(HOUSE_RULES.values(), places, strict=False)
            house = HouseRules(**{rule.name: rule.values[int(at)] for rule, at in given if at})
            opponent_id = int(opponent) if opponent else None
            return cls(Mode(mode), house, Level(level), opponent_id, variant or None)
        except (ValueError, IndexError):
            return None
