"""Quicker ways with dataclasses, for those that are built or copied on every click."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

_T = TypeVar("_T")


@dataclass_transform(frozen_default=True)
def read_only(cls: type[_T]) -> type[_T]:
    """Frozen for the type checker alone. One that is truly frozen takes five times as long."""
    return dataclass(slots=True)(cls)


def shallow_copy(original: _T) -> _T:
    """`dataclasses.replace` with no changes, in a quarter of the time."""
    cls: Any = type(original)
    copy: _T = cls(*_values_of(cls)(original))
    return copy


@cache
def _values_of(cls: Any) -> Callable[[object], tuple[object, ...]]:
    return attrgetter(*(field.name for field in fields(cls)))
