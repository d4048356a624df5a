"""A server's results as CSV files in which a spreadsheet changes nothing and runs nothing.

No number has a fraction, so decimal commas do not matter. An id has a prefix that keeps it text,
and that the bot's commands accept.
"""

import csv
import io
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from babel import Locale
from babel.numbers import get_decimal_symbol

from bot.runtime.calendar import Calendar
from bot.ui.frames.computers import COMPUTERS
from cogs.report.figures import Seat

# Every file is in memory until it is sent.
MOST_FILES, LARGEST_FILE = 4, 20 * 2**20
_COLUMNS = ["match", "ended", "mode", "variant", "rounds", "user", "name", "outcome", "place"]
_COLUMNS += ["cards", "resigned", "rating_before", "rating_after"]
_BREAKS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
# A spreadsheet that splits at the other separator would begin a cell here.
_INNER_FORMULA = re.compile(r'(?<=[,;])(?=[\s"]*[-=+@])')
_TRUE_OR_FALSE = re.compile(
    "true|false|wahr|falsch|vrai|faux|verdade(i)?ro|vero|falso|(on)?waar|prawda|fałsz|(ne)?pravda"
    "|истина|ложь|істина|хибність|doğru|yanl[ıi]ş|san[tdn]|usann|falskt?|(epä)?tosi|igaz|hamis",  # noqa: RUF001
    re.IGNORECASE,
)


def separator_for(language: str) -> str:
    """Excel splits at semicolons wherever the comma is the decimal mark."""
    return ";" if get_decimal_symbol(Locale.parse(language, sep="-")) == "," else ","


def as_text(words: str) -> str:
    """After an apostrophe, if it could be taken for a formula, a number, a date or a truth value.

    With any digit it could, in some language: `Mar1`, `R5`, `3 maja`.
    """
    words = _INNER_FORMULA.sub("'", _BREAKS.sub(" ", words).strip())
    safe = words[:1].isalpha() and not any(map(str.isdigit, words))
    return f"'{words}" if words and (not safe or _TRUE_OR_FALSE.fullmatch(words)) else words


class Spreadsheet:
    """A row for each seat. A match is never split between two files."""

    def __init__(
        self,
        calendar: Calendar,
        names: Mapping[int, str],
        variants: Mapping[str, str],
        separator: str,
        file_size: int,
    ) -> None:
        self.matches = 0
        self.full = False  # Whether a match has been left out.
        self._calendar, self._names, self._variants = calendar, names, variants
        self._file_size = min(file_size, LARGEST_FILE)
        self._files: list[io.BytesIO] = []
        self._as_text = cache(as_text)
        self._lines = io.StringIO()
        self._writer = csv.writer(self._lines, delimiter=separator)
        self._heading = BOM_UTF8 + self._written([_COLUMNS])  # Or Excel would not read UTF-8.

    @property
    def files(self) -> list[bytes]:
        return [file.getvalue() for file in self._files]

    def add(self, seats: Sequence[Seat]) -> None:
        if self.full:
            return
        match = seats[0]
        ended = self._calendar.local(match.ended_at).isoformat(" ", "minutes")[:16]
        variant = match.variant and self._as_text(self._variants.get(match.variant, ""))
        variant = variant or (match.variant and f"#{match.variant}")  # It has been deleted.
        common = [f"#{match.match_id}", ended, match.mode, variant, match.rounds]
        rows = self._written([*common, *self._of(seat)] for seat in seats)
        if not self._files or self._files[-1].tell() + len(rows) > self._file_size:
            if len(self._files) == MOST_FILES:
                self.full = True
                return
            self._files.append(io.BytesIO())
            self._files[-1].write(self._heading)
        self._files[-1].write(rows)
        self.matches += 1

    def _of(self, seat: Seat) -> list[object]:
        if seat.user_id is None:
            who = ["computer", COMPUTERS[seat.computer].name]
        elif seat.is_member:
            who = [f"<@{seat.user_id}>", self._as_text(self._names.get(seat.user_id, ""))]
        else:
            who = ["forgotten", ""]
        resigned = None if seat.resigned is None else int(seat.resigned)
        how = [seat.outcome, seat.place, seat.cards, resigned]
        return [*who, *how, seat.rating_before, seat.rating_after]

    def _written(self, rows: Iterable[Sequence[object]]) -> bytes:
        self._lines.seek(0)
        self._lines.truncate()
        self._writer.writerows(rows)
        return self._lines.getvalue().encode()
