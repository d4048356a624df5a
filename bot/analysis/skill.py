"""A score for skill: how little a player's choices gave up, by the judge."""

from enum import StrEnum
from typing import NamedTuple


class Grade(StrEnum):
    BEST = "best"
    SLIP = "slip"
    MISTAKE = "mistake"


class Skill(NamedTuple):
    score: int  # From 0 to 100.
    grades: tuple[Grade, ...]  # Of each choice that mattered, in order.
