"""Copying and sharing values cheaply. Every click copies a match, and thousands stay in memory."""

from collections.abc import Callable, Hashable
from dataclasses import fields
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any, TypeVar

_T = TypeVar("_T")
_Frozen = TypeVar("_Frozen", bound=Hashable)


def copied(value: _T) -> _T:
    """A shallow copy of a dataclass, in a fraction of the time that `replace` takes."""
    kind: type = type(value)
    return type(value)(*_reader_of(kind)(value))


@cache
def _reader_of(kind: type) -> Callable[[object], tuple[Any, ...]]:
    return attrgetter(*(field.name for field in fields(kind)))


def shared(value: _Frozen) -> _Frozen:
    """An equal value that is in memory already, if one was seen lately."""
    seen: _Frozen = _first_seen(value)
    return seen


@lru_cache(maxsize=4_096, typed=True)
def _first_seen(value: Any) -> Any:
    return value
