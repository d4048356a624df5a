"""Figures, their targets, and the Markdown table that they are printed in."""

import math
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Row:
    measure: str
    figure: str
    target: str = ""
    met: bool | None = None  # None for a figure that has no target.


def percentile(values: Iterable[float], percent: float) -> float:
    """By nearest rank, so it is always a value that was seen."""
    ordered = sorted(values)
    return ordered[max(math.ceil(len(ordered) * percent / 100), 1) - 1]


def ms(seconds: float, decimals: int = 1) -> str:
    return f"{seconds * 1000:,.{decimals}f} ms"


def markdown(rows: Iterable[Row]) -> str:
    verdicts = {True: "yes", False: "**no**", None: ""}
    lines = [f"| {r.measure} | {r.figure} | {r.target} | {verdicts[r.met]} |" for r in rows]
    return "\n".join(["| Measure | Figure | Target | Met |", "|---|---|---|---|", *lines])
