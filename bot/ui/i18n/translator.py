"""Sentences, plurals, numbers, dates and lists in one language."""

from collections.abc import Callable, Iterable
from copy import copy
from datetime import datetime
from functools import lru_cache
from gettext import NullTranslations
from typing import Any

from babel import Locale
from babel.dates import format_skeleton
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

_NUMBERS = (int, float)


def N_(message: str) -> str:
    """Marks a message for the catalogue, where a table holds it until it is translated."""
    return message


class _Holes(dict[str, Any]):
    """A hole that the caller does not fill names a button: `{Play_to_the_end}`."""

    __slots__ = ("label",)
    label: Callable[[str], str]

    def __missing__(self, name: str) -> str:
        if not name[0].isupper():
            raise KeyError(name)
        return self.label(name.replace("_", " "))


class Translator:
    """Call it with a whole sentence and its named holes. A number in one is formatted."""

    def __init__(self, code: str, locale: Locale, messages: NullTranslations) -> None:
        self.code, self._locale = code, locale
        self._gettext = lru_cache(maxsize=2_048)(messages.gettext)
        self._ngettext = lru_cache(maxsize=2_048)(messages.ngettext)
        self.on_the_table: Callable[[str], str] = self._gettext  # A public button's label.
        # Babel takes as long over one number as a table takes over all its words.
        self.number = lru_cache(maxsize=2_048)(self._number)
        self._list_of = lru_cache(maxsize=16)(self._list_with_holes)

    def __call__(self, message: str, /, **holes: object) -> str:
        return self._fill(self._gettext(message), holes)

    def plural(self, one: str, many: str, count: int, /, **holes: object) -> str:
        """The form that suits `count`, which is also the hole `{count}`."""
        return self._fill(self._ngettext(one, many, count), {"count": count, **holes})

    def beside(self, table: "Translator") -> "Translator":
        """The same language, but that it calls buttons what this table calls them."""
        mixed = copy(self)
        mixed.on_the_table = table.on_the_table
        return mixed

    def listed(self, items: Iterable[str]) -> str:
        every = list(items)
        return self._list_of(len(every)).format(*every)

    def either(self, items: Iterable[str]) -> str:
        return format_list(list(items), "or", locale=self._locale)

    def signed(self, number: int) -> str:
        sign = "+" if number > 0 else "−" if number < 0 else "±"
        return sign + self.number(abs(number))

    def percent(self, share: float) -> str:
        return format_percent(share, locale=self._locale)

    def month(self, date: datetime) -> str:
        return format_skeleton("yMMMM", date, locale=self._locale)

    def day(self, date: datetime) -> str:
        return format_skeleton("MMMMd", date, locale=self._locale)

    def _number(self, number: float) -> str:
        return format_decimal(number, locale=self._locale)

    def _list_with_holes(self, count: int) -> str:
        return format_list(["{}"] * count, locale=self._locale)

    def _fill(self, message: str, given: dict[str, Any]) -> str:
        if "{" not in message:
            return message
        holes = _Holes(given)
        holes.label = self.on_the_table
        for name, value in given.items():
            if type(value) in _NUMBERS:
                holes[name] = self.number(value)
        return message.format_map(holes)
