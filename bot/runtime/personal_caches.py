"""Caches whose keys are names or avatars. They hold no id, so they can only be emptied whole."""

from collections.abc import Callable
from typing import Any, TypeVar

_Cached = TypeVar("_Cached", bound=Callable[..., object])
_caches: list[Any] = []


def personal(cached: _Cached) -> _Cached:
    """Goes above `lru_cache`, or `stocked`."""
    _caches.append(cached)
    return cached


def empty_all() -> None:
    for cached in _caches:
        cached.cache_clear()
