"""Sprites are made once and kept. Making one takes far longer than a whole picture of them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import TypeVar, cast

_Make = TypeVar("_Make", bound=Callable[..., object])
_may_make = ContextVar("may_make", default=True)


class NotInStock(Exception):
    pass


def stocked(count: int) -> Callable[[_Make], _Make]:
    """Keep the latest results of a function that draws, or that uses a font."""

    def decorate(make: _Make) -> _Make:
        @wraps(make)
        def made(*args: object, **kwargs: object) -> object:
            if not _may_make.get():
                raise NotInStock
            return make(*args, **kwargs)

        return cast(_Make, lru_cache(count)(made))

    return decorate


@contextmanager
def stock_only() -> Iterator[None]:
    """In this block, asking for anything that has yet to be made raises NotInStock."""
    token = _may_make.set(False)
    try:
        yield
    finally:
        _may_make.reset(token)
