"""A member's scored deals of the last few weeks."""

from collections.abc import Sequence
from statistics import mean
from typing import NamedTuple

DAYS = 30


class Scored(NamedTuple):
    day: int
    in_contest: bool  # Or else it was a daily deal.
    skill: int


def average(deals: Sequence[Scored]) -> int | None:
    return round(mean(deal.skill for deal in deals)) if deals else None
