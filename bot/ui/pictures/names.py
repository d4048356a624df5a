"""Cut a name down to the letters that Pillow's built-in font can draw."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

_LONGEST, _ALWAYS_FIT = 32, 6
_NAMES_KEPT = 1024

# Unicode does not take these apart into a plain letter and an accent.
_FOLDS = str.maketrans(
    {"ß": "ss", "æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "þ": "th", "Þ": "Th", "’": "'"}
    | dict(zip("øØłŁđĐðÐħĦ\N{LATIN SMALL LETTER DOTLESS I}–—", "oOlLdDdDhHi--", strict=True))
)


@lru_cache(maxsize=_NAMES_KEPT)
def drawable(name: str) -> str:
    """The name without accents, emoji or words in other scripts. It may come out empty."""
    letters = unicodedata.normalize("NFKD", name).translate(_FOLDS)
    words = [_plain(word) for word in letters.split() if not _mostly_foreign(word)]
    kept = " ".join(filter(None, words))[:_LONGEST]
    # Stray punctuation left over from a name in another script identifies nobody.
    return kept if name.isascii() or any(map(str.isalnum, kept)) else ""


def illegible(names: Sequence[str]) -> list[int]:
    """The seats whose names come out empty, or alike as far as a crowded table has room."""
    drawn = [drawable(name)[:_ALWAYS_FIT].casefold() for name in names]
    return [seat for seat, name in enumerate(drawn) if not name or drawn.count(name) > 1]


def _plain(word: str) -> str:
    """The font has all of printable ASCII, and next to nothing else."""
    return "".join(letter for letter in word if letter.isascii() and letter.isprintable())


def _mostly_foreign(word: str) -> bool:
    letters = [letter for letter in word if letter.isalnum()]
    return 2 * sum(letter.isascii() for letter in letters) < len(letters)
