"""Which attempts are on a server's board, and what they add up to."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import BindParameter, Select, func, select

from bot.engine.cards import DECK
from bot.storage.damage import within
from bot.storage.database import Database, unindexed
from bot.storage.exclusions import not_excluded
from bot.storage.schema import daily_attempts, daily_entries

BEST_DAYS = 20  # Of a month, so that a week away loses nobody the month.
NO_SKILL = -1  # Attempts from before skill was scored rank last, by their cards.
_LONGEST_MONTH = 31


class Rank(NamedTuple):
    rank: int  # Equal scores share one.
    players: int


def is_month(first_day: int, day_after: int) -> bool:
    return BEST_DAYS < day_after - first_day <= _LONGEST_MONTH


def totals(
    guild_id: int,
    first_day: int,
    day_after: int,
    user_ids: Sequence[int] | BindParameter[Any] | None = None,
) -> Select[*tuple[Any, ...]]:
    """Each player's days `played`, `points` of skill and `cards` over these days."""
    entry, attempt = daily_entries.c, daily_attempts.c
    skill, cards = within(attempt.skill, 0, 100), within(attempt.score, 0, len(DECK))
    when = entry.day if user_ids is None else unindexed(entry.day)
    days = select(entry.user_id, skill.label("skill"), cards.label("cards")).where(
        entry.guild_id == guild_id,
        when >= first_day,
        when < day_after,
        ~entry.late,
        (attempt.user_id == entry.user_id) & (attempt.day == entry.day),
        cards.is_not(None),
        skill.is_not(None) | attempt.begun_at.is_(None),  # Or else the computer chose.
    )
    if user_ids is not None:
        days = days.where(entry.user_id.in_(user_ids))
    if is_month(first_day, day_after):
        best_first = (func.coalesce(skill, NO_SKILL).desc(), cards.desc())
        nth = func.row_number().over(partition_by=entry.user_id, order_by=best_first)
        numbered = days.add_columns(nth.label("nth")).subquery()
        days = select(numbered).where(numbered.c.nth <= BEST_DAYS)
    day = days.subquery().c
    return select(
        day.user_id,
        func.count().label("played"),
        func.coalesce(func.sum(day.skill), NO_SKILL).label("points"),
        func.sum(day.cards).label("cards"),
    ).group_by(day.user_id)


async def rank(database: Database, guild_id: int, day: int, user_id: int) -> Rank | None:
    """None if they are not on that day's board."""
    each = totals(guild_id, day, day + 1).subquery().c
    place = func.rank().over(order_by=(each.points.desc(), each.cards.desc()))
    board = select(each.user_id, place.label("rank"), func.count().over().label("players"))
    ranked = board.where(not_excluded(guild_id, each.user_id)).subquery().c
    query = select(ranked.rank, ranked.players).where(ranked.user_id == user_id)
    async with database.read() as connection:
        row = (await connection.execute(query)).first()
    return Rank(*row) if row else None
