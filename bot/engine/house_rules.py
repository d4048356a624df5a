"""The one table of house rules. Slash options, the simulator's flags and the help come from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from bot.engine.rules import (
    MAX_MINUTES,
    MAX_ROUNDS,
    FaceDown,
    OutOfCards,
    Pickup,
    Ranking,
    Rules,
    Ties,
)


def _rule(values: Sequence[object], *, simulated: bool = True) -> Any:
    return field(default=None, metadata={"values": values, "simulated": simulated})


@dataclass(frozen=True, slots=True)
class HouseRules:
    """What players asked for beyond the mode. None leaves the mode's own rule.

    Each field is named for the field of `Rules` that it sets, and lists what players may choose.
    """

    rounds: int | None = _rule(range(MAX_ROUNDS + 1))
    minutes: int | None = _rule(range(MAX_MINUTES + 1), simulated=False)
    face_down: FaceDown | None = _rule(list(FaceDown))
    ranking: Ranking | None = _rule(list(Ranking))
    pickup: Pickup | None = _rule([each for each in Pickup if each is not Pickup.SEAT_ORDER])
    out_of_cards: OutOfCards | None = _rule(list(OutOfCards))
    ties: Ties | None = _rule(list(Ties))
    decks: int | None = _rule([1, 2])
    half_deck: bool | None = _rule([True, False])
    swap: bool | None = _rule([True, False])
    wilds: int | None = _rule([2, 3])

    def chosen(self) -> dict[str, Any]:
        return {name: value for name in HOUSE_RULES if (value := getattr(self, name)) is not None}

    def without(self, *names: str) -> "HouseRules":
        cleared: dict[str, Any] = dict.fromkeys(names)
        return replace(self, **cleared)


class HouseRule(NamedTuple):
    name: str
    standard: Any  # Its value in the standard game.
    values: Sequence[Any]  # A range for a limit, in which 0 is no limit.
    simulated: bool

    @property
    def kind(self) -> type:
        return type(self.standard)

    @property
    def option(self) -> str:
        """Its name as people type it."""
        return self.name.replace("_", "-")

    @property
    def is_limit(self) -> bool:
        return isinstance(self.values, range)


HOUSE_RULES = {
    each.name: HouseRule(each.name, getattr(Rules(), each.name), **each.metadata)
    for each in fields(HouseRules)
}
