"""A name as a picture can write it: fancy alphabets made plain, and no letter that no font has."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import regex

from bot.runtime.personal_caches import personal
from bot.ui.graphemes import ELLIPSIS, clusters, cut
from bot.ui.pictures import fonts
from bot.ui.pictures.packing import PEOPLE_KEPT

SEAT_LETTERS = "ABCDEFGH"

_LONGEST, _ALWAYS_FIT = 32, 6
_MOST_MARKS = 4  # On one letter. More are decoration, and would run over the plate.
# Unicode does not fold these to plain letters, but its names for them say which they are.
_FANCY = re.compile(
    r"(?:LATIN LETTER SMALL CAPITAL|(?:SQUARED|CIRCLED) LATIN CAPITAL LETTER) (\w)$"
)
_UNSEEN = regex.compile(r"[\p{C}\p{Default_Ignorable_Code_Point}\u2800\p{M}]+")
_DECORATION = regex.compile(r"[\u0300-\u036f\u0483-\u0489\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20f0]")
_LOST = re.compile(f"{ELLIPSIS}[{ELLIPSIS} ]*{ELLIPSIS}")


def region_of(name: str) -> str:
    """Whose style of Chinese characters suits it: the first whose standard has them all."""
    if regex.search(r"\p{Hangul}", name):
        return "kr"
    letters = "".join(regex.findall(r"[\p{Han}\p{Hiragana}\p{Katakana}]", name))
    for region, encoding in (("jp", "shift_jis"), ("sc", "gb2312")):
        if letters.encode(encoding, "ignore").decode(encoding) == letters:
            return region
    return "tc"


@personal
@lru_cache(maxsize=PEOPLE_KEPT)
def drawable(name: str) -> str:
    """What cannot be drawn becomes an ellipsis. If that is all of it, it comes out empty."""
    if name.isascii() and name.isprintable():
        return cut(" ".join(name.split()), _LONGEST)
    region = region_of(name)
    letters = [_drawn(cluster, region) for cluster in _seen(name)[:_LONGEST]]
    kept = _LOST.sub(ELLIPSIS, " ".join("".join(letters).split()))
    return kept if kept.strip(ELLIPSIS) else ""


def illegible(names: Sequence[str]) -> list[int]:
    """The seats whose names lose letters, or come out alike on the narrowest plate."""
    drawn = [_start(name) for name in names]
    return [seat for seat, start in enumerate(drawn) if not start or drawn.count(start) > 1]


@personal
@lru_cache(maxsize=PEOPLE_KEPT)
def _start(name: str) -> str:
    drawn = drawable(name)
    if ELLIPSIS in drawn[:-1] or (drawn.endswith(ELLIPSIS) and not name.endswith(ELLIPSIS)):
        return ""
    start, width = "", 0
    for cluster in clusters(drawn):
        width += 2 if unicodedata.east_asian_width(cluster[0]) == "W" else 1
        start += cluster if width <= _ALWAYS_FIT + 1 else ""
    return start.casefold()


def _seen(name: str) -> list[str]:
    folded = "".join(map(_plain, unicodedata.normalize("NFKC", name)))
    spaced = (" " if cluster.isspace() else cluster for cluster in clusters(folded))
    return [cluster for cluster in spaced if not _UNSEEN.fullmatch(cluster)]


def _plain(letter: str) -> str:
    fancy = _FANCY.search(unicodedata.name(letter, ""))
    return fancy[1] if fancy else letter


def _drawn(cluster: str, region: str) -> str:
    """With its marks if it can be, and otherwise without."""
    if len(_DECORATION.findall(cluster)) > 2:
        cluster = _DECORATION.sub("", cluster)
    if sum(unicodedata.category(each)[0] == "M" for each in cluster) > _MOST_MARKS:
        cluster = cluster[: _MOST_MARKS + 1]
    bare = unicodedata.normalize("NFD", cluster)[:1]
    return next(
        (each for each in (cluster, bare) if each and fonts.face_for(each, region)), ELLIPSIS
    )
