"""Fitting an embed's lines to a phone, 400 px wide, in any language. Widths are estimates."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence

_ROW = 41  # In Latin letters.
_MARKUP = re.compile(r"^#+ |[*`\\\u200b\u2068\u2069\ufe0e\ufe0f]")
_GREEK = "\u0370"  # From here on, letters are wider.


def shed(lines: Sequence[str], spare: Iterable[str], room: int) -> list[str]:
    """The lines, less as many of the spare ones, in their order, as it takes to fit these rows."""
    kept = list(lines)
    for line in spare:
        if len(kept) + _wraps(kept) > room and line in kept:
            kept.remove(line)
    return kept


def tidiest(forms: Iterable[list[str]]) -> list[str]:
    """The first of those that wrap least."""
    return min(forms, key=_wraps)


def _wraps(lines: Sequence[str]) -> int:
    return sum(math.ceil(_width(line) / _ROW) - 1 for line in "\n".join(lines).split("\n") if line)


def _width(line: str) -> float:
    width = sum(
        1 if letter < _GREEK else 2.1 if unicodedata.east_asian_width(letter) in "WF" else 1.15
        for letter in _MARKUP.sub("", line)
    )
    return width * (1.25 if line.startswith("#") else 1)
