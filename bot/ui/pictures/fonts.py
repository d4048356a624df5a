"""The fonts for names: one that comes with the bot, and whichever Noto fonts the host has."""

import os
import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import regex
from PIL import ImageFont, features

EMOJI_SIZE = 109  # The one size that Noto's colour emoji come in.

_FOLDERS = ["/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"]
_FOLDERS += ["/Library/Fonts", "~/Library/Fonts", "$WINDIR/Fonts"]
_FOLDERS += ["$LOCALAPPDATA/Microsoft/Windows/Fonts"]
_EMOJI, _CJK = "NotoColorEmoji", "NotoSansCJK"
_FOR_ANYTHING = ("NotoSans", "NotoSansSymbols", "NotoSansSymbols2", "NotoSansMath", _CJK, _EMOJI)
_CJK_FACES = {"jp": 0, "kr": 1, "sc": 2, "tc": 3}  # Their order in Noto's collection.
_IS_EMOJI = regex.compile(r"\p{Emoji_Presentation}|.\ufe0f")
_IS_CJK = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Bopomofo}\u3000-\u30ff]")
_NEEDS_NO_SHAPING = regex.compile(r"[\p{Latin}\p{Greek}\p{Cyrillic}\p{Common}]")
_HAS_NO_GLYPH = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_IN_NO_FONT = "\U0010fffd"
# A letter of each script that `warbot check` reports on.
_SAMPLES = {"Japanese": "さ", "Korean": "한", "Chinese": "汉", "Arabic": "ع", "Hebrew": "ש"}
_SAMPLES |= {"Thai": "ก", "Devanagari": "क", "emoji": "🎉"}


class Face(NamedTuple):
    path: str
    number: int = 0  # In a collection.

    @property
    def is_emoji(self) -> bool:
        return _EMOJI in self.path


@cache
def packaged() -> Face:
    """Source Sans Pro, which has Latin, Greek and Cyrillic."""
    return Face(str(files("font_source_sans_pro") / "files" / "SourceSansPro-Bold.ttf"))


@cache
def can_shape() -> bool:
    """Pillow needs the system's FriBiDi to join letters, and to write from right to left."""
    return bool(features.check("raqm"))


def missing_scripts() -> list[str]:
    return [script for script, letter in _SAMPLES.items() if face_for(letter, "sc") is None]


@lru_cache(maxsize=64)
def font(face: Face, size: int, shaped: bool = True) -> ImageFont.FreeTypeFont:
    layout = ImageFont.Layout.RAQM if shaped and can_shape() else ImageFont.Layout.BASIC
    size = EMOJI_SIZE if face.is_emoji else size
    return ImageFont.truetype(face.path, size, face.number, layout_engine=layout)


@lru_cache(maxsize=8_192)
def face_for(cluster: str, region: str) -> Face | None:
    """The first that has all of a letter and its marks. `region` chooses among CJK's styles."""
    plain = _NEEDS_NO_SHAPING.match(cluster) or _IS_CJK.match(cluster)
    if not can_shape() and (not plain or len(_HAS_NO_GLYPH.sub("", cluster)) > 1):
        return None
    return next((face for face in _candidates(cluster, region) if has(face, cluster)), None)


def has(face: Face, cluster: str) -> bool:
    try:
        letters = _HAS_NO_GLYPH.sub("", cluster)
        return all(c == " " or _has_glyph(face, c) for c in letters)
    except OSError:  # The file is damaged, or is of a kind that Pillow cannot draw.
        return False


def _candidates(cluster: str, region: str) -> Iterator[Face]:
    script = unicodedata.name(cluster[0], "?").split()[0].title()
    if not _IS_EMOJI.match(cluster):
        yield packaged()
    first = _EMOJI if _IS_EMOJI.match(cluster) else _CJK if _IS_CJK.match(cluster) else None
    for family in (first or f"NotoSans{script}", *_FOR_ANYTHING):
        if family == _CJK and (path := _installed().get(_CJK + region)):
            yield Face(path)
        elif path := _installed().get(family):
            yield Face(path, _CJK_FACES[region] if path.endswith(".ttc") else 0)
    yield packaged()


def _has_glyph(face: Face, letter: str) -> bool:
    """A font draws one and the same box for every letter that it lacks.

    Most letters differ from it in size, and measuring is quicker than drawing.
    """
    return any(look(face, letter) != look(face, _IN_NO_FONT) for look in (_outline, _pixels))


@lru_cache(maxsize=4_096)
def _outline(face: Face, letter: str) -> tuple[float, ...]:
    return font(face, 16, shaped=False).getbbox(letter)


@lru_cache(maxsize=4_096)
def _pixels(face: Face, letter: str) -> int:
    mask = font(face, 16, shaped=False).getmask(letter, "RGBA" if face.is_emoji else "L")
    return hash((mask.size, tuple(mask) if mask.size[0] and mask.size[1] else ()))


@cache
def _installed() -> dict[str, str]:
    """The file of each Noto family: its bold, or else its regular or variable one."""
    found: dict[str, str] = {}
    folders = (Path(os.path.expanduser(os.path.expandvars(each))) for each in _FOLDERS)  # noqa: PTH111
    for path in sorted(path for folder in folders for path in folder.rglob("Noto*.[ot]t[fc]")):
        name = re.fullmatch(r"([A-Za-z2]+)(-Bold|-Regular|-VF|\[.*\])?", path.stem)
        if name and (name[1] not in found or name[2] == "-Bold"):
            found[name[1]] = str(path)
    return found
