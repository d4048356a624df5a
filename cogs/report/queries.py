"""Reading a server's whole history, a little at a time, so that no click waits for it."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Row, Select, case, distinct, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.engine.computer import Level
from bot.engine.modes import Mode
from bot.engine.rules import MAX_SEATS
from bot.runtime.yielding import in_slices
from bot.storage.damage import LARGEST_ID, LATEST_TIME, as_text, within
from bot.storage.schema import contest_attempts, contests, daily_attempts, daily_entries, results
from cogs.report.figures import Figures, Seat
from cogs.report.spreadsheet import Spreadsheet
from cogs.standings.queries.results import VOID, Outcome

_ROWS_AT_ONCE = 400
_LARGEST_COUNT = 2**31 - 1


async def read_matches(
    connection: AsyncConnection, guild_id: int, figures: Figures, sheet: Spreadsheet
) -> None:
    """Into both, newest first."""
    seats: list[Seat] = []

    def end_match() -> None:
        if any(seat.user_id is not None for seat in seats):
            figures.add(seats)
            sheet.add(seats)
        seats.clear()

    def take(rows: Sequence[Row[*tuple[Any, ...]]]) -> Iterator[None]:
        for seat in map(Seat._make, rows):
            if seats and seat.match_id != seats[0].match_id:
                end_match()
                yield
            seats.append(seat)

    async with connection.stream(_seats(guild_id)) as found:
        async for rows in found.partitions(_ROWS_AT_ONCE):
            await in_slices(take(rows))
            if sheet.full and seats[0].ended_at < figures.starts[0]:
                break
    end_match()


async def read_deals(connection: AsyncConnection, guild_id: int, figures: Figures) -> None:
    """Those that were finished. A daily deal counts on its own day."""
    entry, attempt = daily_entries.c, contest_attempts.c
    theirs = (daily_attempts.c.user_id == entry.user_id) & (daily_attempts.c.day == entry.day)
    mondays = [week.monday for week in figures.weeks]
    daily = (
        select(_week(entry.day, mondays), entry.user_id)
        .join_from(daily_entries, daily_attempts, theirs)
        .where(entry.guild_id == guild_id, entry.day >= mondays[0])
        .where(daily_attempts.c.score.is_not(None))
    )
    contested = (
        select(_week(attempt.ended_at, figures.starts), attempt.user_id)
        .join_from(contest_attempts, contests)
        .where(contests.c.guild_id == guild_id, attempt.ended_at >= figures.starts[0])
        .where(attempt.cards.is_not(None))
    )
    figures.daily_deals = await _add_deals(connection, daily, figures)
    figures.contest_deals = await _add_deals(connection, contested, figures)
    held = contested.with_only_columns(func.count(distinct(attempt.contest_id)))
    figures.contests = await connection.scalar(held) or 0


async def _add_deals(
    connection: AsyncConnection, deals: Select[*tuple[Any, ...]], figures: Figures
) -> int:
    deal, total = deals.subquery().c, 0
    by_week = select(deal.week, deal.user_id, func.count()).group_by(deal.week, deal.user_id)
    async with connection.stream(by_week) as found:
        async for rows in found.partitions(_ROWS_AT_ONCE):
            for week, user_id, count in rows:
                figures.add_deals(week, user_id, count)
                total += count
    return total


def _week(when: ColumnElement[Any], starts: Sequence[float]) -> ColumnElement[int]:
    latest_first = reversed(list(enumerate(starts)))
    return case(*[(when >= start, week) for week, start in latest_first]).label("week")


def _seats(guild_id: int) -> Select[*tuple[Any, ...]]:
    """Not those that a manager took off the boards, nor of anyone who never made a move.

    The winner of a match that was too short to count has a place, and no outcome.
    """
    row = results.c
    counts, place = row.outcome.in_(list(Outcome)), within(row.place, 1, MAX_SEATS)
    return (
        select(as_text(row.match_id), row.ended_at, row.mode, as_text(row.variant))
        .add_columns(case((row.level.in_(list(Level)), row.level), else_=""))
        .add_columns(within(row.rounds, 0, _LARGEST_COUNT), row.user_id)
        .add_columns(case((counts, row.outcome), else_=VOID), row.ranked, place)
        .add_columns(within(row.cards, 0, _LARGEST_COUNT), row.resigned)
        .add_columns(within(row.rating_before, -_LARGEST_COUNT, _LARGEST_COUNT))
        .add_columns(within(row.rating_after, -_LARGEST_COUNT, _LARGEST_COUNT))
        .where(row.guild_id == guild_id, counts | place.is_not(None))
        .where(row.mode.in_(list(Mode)), row.ended_at.between(0, LATEST_TIME))
        .where(row.user_id.is_(None) | (row.user_id <= LARGEST_ID))
        .order_by(row.ended_at.desc(), row.match_id, row.seat)
    )
