"""Writing a name: each part in a font that has it, shaped, and in the order that it is read."""

import unicodedata
from bisect import bisect
from itertools import groupby
from math import ceil
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.runtime.personal_caches import personal
from bot.ui.graphemes import ELLIPSIS, clusters
from bot.ui.pictures import fonts
from bot.ui.pictures.names import region_of
from bot.ui.pictures.packing import PEOPLE_KEPT, stocked_packed
from bot.ui.pictures.palette import INK, Colour, photo_to_palette, to_palette
from bot.ui.pictures.pen import Sprite
from bot.ui.pictures.stock import stocked

_EMOJI_KEPT = 256
_LARGER = 1.08  # Source Sans is small for its size, beside the numbers.
_HEIGHT, _BASELINE = 1.5, 1.06  # Of the size. Tall marks, as in Thai and Vietnamese, fit.
_EMOJI_BOX, _EMOJI_SHRINK = (136, 128), 1 / 122
_FAINTEST_INK = 24


class _Run(NamedTuple):
    text: str
    face: fonts.Face
    level: int  # Odd levels run from right to left.


@personal
@stocked(PEOPLE_KEPT)
def initial(name: str) -> str:
    letters = clusters(name)
    first = next((each for each in letters if each[0].isalnum()), letters[0] if letters else "?")
    capital = first.upper()
    return capital if len(capital) == len(first) and fonts.face_for(capital, "sc") else first


@stocked_packed
def sprite(name: str, size: int, room: int, colour: Colour, ground: Colour = INK) -> Sprite:
    """A `drawable` name, a little smaller and then cut short if it is wider than `room`."""
    letters, region = clusters(name), region_of(name)

    def cut_to(count: int) -> list[_Run]:
        return _runs([*clusters("".join(letters[:count]).rstrip()), ELLIPSIS], region)

    runs = _runs(letters, region)
    if _width(runs, size) > room:
        size = size * 6 // 7
        if len(letters) > 1 and _width(runs, size) > room:
            counts = range(1, len(letters))
            fitting = bisect(counts, room, key=lambda count: ceil(_width(cut_to(count), size)))
            runs = cut_to(max(fitting, 1))

    sheet = Image.new("RGBA", (ceil(_width(runs, size)) + 2, round(size * _HEIGHT)), (*colour, 0))
    left = 1.0
    for run in runs:
        _draw(sheet, run, left, size, colour)
        left += _width([run], size)
    flat = Image.new("RGB", sheet.size, ground)
    flat.paste(sheet, mask=sheet)
    mask = sheet.getchannel("A").point([0] * _FAINTEST_INK + [255] * (256 - _FAINTEST_INK), "1")
    colourful = any(run.face.is_emoji for run in runs)
    return Sprite(photo_to_palette(flat, dither=False) if colourful else to_palette(flat), mask)


def _runs(letters: list[str], region: str) -> list[_Run]:
    """From left to right."""
    faces: list[fonts.Face] = []
    for letter in letters:  # A space stays in the font before it, so that a run is not broken up.
        same = letter == " " and faces and not faces[-1].is_emoji
        faces.append(faces[-1] if same else fonts.face_for(letter, region) or fonts.packaged())
    runs = []
    marked = zip(letters, faces, _levels(letters), strict=True)
    for (face, level), group in groupby(marked, key=lambda each: each[1:]):
        parts = [letter for letter, _, _ in group]
        runs += [_Run(text, face, level) for text in (parts if face.is_emoji else ["".join(parts)])]
    return _turned_round(_turned_round(runs, 2), 1)


def _turned_round(runs: list[_Run], level: int) -> list[_Run]:
    groups = groupby(runs, key=lambda run: run.level >= level)
    return [run for deep, group in groups for run in list(group)[:: -1 if deep else 1]]


def _levels(letters: list[str]) -> list[int]:
    """Unicode's bidirectional algorithm, as far as a name without control characters needs it."""
    kinds = [unicodedata.bidirectional(letter[0]).replace("AL", "R") for letter in letters]
    base = next((kind for kind in kinds if kind in ("L", "R")), "L")
    pulls: list[str | None] = []  # Which way each draws the spaces and signs beside it.
    last_letter = base
    for kind in kinds:
        last_letter = kind if kind in ("L", "R") else last_letter
        pulls.append({"L": "L", "R": "R", "AN": "R", "EN": last_letter}.get(kind))
    levels = []
    for place, (kind, pull) in enumerate(zip(kinds, pulls, strict=True)):
        if pull is None:
            before = next(filter(None, reversed(pulls[:place])), base)
            after = next(filter(None, pulls[place:]), base)
            pull = before if before == after else base
        is_number = kind in ("EN", "AN")
        levels.append(2 if (base == "R" if pull == "L" else is_number) else int(pull == "R"))
    return levels


def _width(runs: list[_Run], size: int) -> float:
    return sum(
        _EMOJI_BOX[0] * _EMOJI_SHRINK * size
        if run.face.is_emoji
        else fonts.font(run.face, _in_points(run, size)).getlength(run.text, direction=_way(run))
        for run in runs
    )


def _draw(sheet: Image.Image, run: _Run, left: float, size: int, colour: Colour) -> None:
    if run.face.is_emoji:
        emoji = _emoji(run.text, run.face, size)
        sheet.alpha_composite(emoji, (round(left), (sheet.height - emoji.height) // 2))
    else:
        font, at = fonts.font(run.face, _in_points(run, size)), (left, size * _BASELINE)
        ImageDraw.Draw(sheet).text(at, run.text, colour, font, "ls", direction=_way(run))


@stocked(_EMOJI_KEPT)
def _emoji(text: str, face: fonts.Face, size: int) -> Image.Image:
    emoji, font = Image.new("RGBA", _EMOJI_BOX), fonts.font(face, fonts.EMOJI_SIZE)
    ImageDraw.Draw(emoji).text((0, 0), text, font=font, embedded_color=True)
    across, down = (round(side * _EMOJI_SHRINK * size) for side in _EMOJI_BOX)
    return emoji.resize((across, down), Image.Resampling.HAMMING)


def _in_points(run: _Run, size: int) -> int:
    return round(size * _LARGER) if run.face == fonts.packaged() else size


def _way(run: _Run) -> str | None:
    return ("rtl" if run.level % 2 else "ltr") if fonts.can_shape() else None
