"""Reading columns that may be damaged. SQLite lets any column hold any kind of value."""

from typing import Any

from sqlalchemy import ColumnElement, Text, case, cast, func

LATEST_TIME = 2**33  # In the year 2242.
LARGEST_ID = 2**63 - 1


def as_text(column: ColumnElement[Any]) -> ColumnElement[str]:
    return func.coalesce(cast(column, Text), "")


def within(column: ColumnElement[Any], least: float, most: float) -> ColumnElement[Any]:
    """The column, or NULL if it is out of range. Text, bytes and NaN sort after every number."""
    return case((column.between(least, most), column))
