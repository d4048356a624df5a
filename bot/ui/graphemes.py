"""Text as a reader counts it, so that no cut leaves half a flag or a letter without its accent."""

from collections.abc import Callable
from itertools import accumulate

import regex

ELLIPSIS = "…"


def clusters(text: str) -> list[str]:
    """Each letter with its marks, and each whole emoji."""
    found: list[str] = regex.findall(r"\X", text)
    return found


def cut(text: str, room: int, mark: str = "", size: Callable[[str], int] = len) -> str:
    """The text if it fits, and otherwise the whole clusters that fit with `mark` after them."""
    if size(text) <= room:
        return text
    letters, room = clusters(text), room - size(mark)
    fitting = sum(end <= room for end in accumulate(map(size, letters)))
    if not fitting and text[0].isalnum() and size(text[0]) <= room:
        return text[0] + mark  # A letter under a heap of marks is better bare than gone.
    return "".join(letters[:fitting]) + mark
