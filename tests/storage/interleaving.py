"""Two processes on one PostgreSQL, where one acts at a chosen moment in the other's work."""

import asyncio
from contextlib import contextmanager
from itertools import count

from sqlalchemy import event
from sqlalchemy.util import await_only

_WAITING = (
    "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
)


@contextmanager
def after_each_statement(database, call):
    def called(*_):
        await_only(call())

    engines = database._writer.sync_engine, database._reader.sync_engine
    for engine in engines:
        event.listen(engine, "after_cursor_execute", called)
    try:
        yield
    finally:
        for engine in engines:
            event.remove(engine, "after_cursor_execute", called)


async def until_it_ends_or_waits(task, database):
    while not (await asyncio.wait([task], timeout=0.005))[0]:
        async with database.read() as connection:
            if (await connection.exec_driver_sql(_WAITING)).first():
                return


async def interleaved(first, second, ours, theirs, moment):
    """After that statement of `first`, `second` gets as far as it can. False if there is none."""
    statements, started = count(), []

    async def let_the_other_in():
        if next(statements) == moment:
            started.append(asyncio.create_task(second(theirs)))
            await until_it_ends_or_waits(started[0], theirs)

    try:
        with after_each_statement(ours, let_the_other_in):
            await first(ours)
    finally:
        await asyncio.gather(*started)
    return bool(started)
