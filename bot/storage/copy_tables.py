"""Copying every row between two databases of one schema, of either kind, and checking the copy."""

import hashlib

from sqlalchemy import MetaData, Table, delete, exc, func, insert, inspect, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.errors import Unusable, sorted_faults
from bot.storage.migrate import VERSIONS_TABLE

_ROWS_AT_ONCE = 2_000


async def copy_tables(old: AsyncConnection, new: AsyncConnection) -> dict[str, int]:
    """Replace the rows of every table that both have, and return each one's count."""
    schema, counts = MetaData(), {}  # Reflected, because they may be older than `schema.py`.
    wanted = {*await old.run_sync(lambda source: inspect(source).get_table_names())}
    await new.run_sync(schema.reflect, only=lambda name, _: name in wanted - {VERSIONS_TABLE})
    for table in schema.sorted_tables:
        await new.execute(delete(table))
        await _copy_rows(old, new, table)
        digest = await _digest(old, table)
        if digest != await _digest(new, table):
            raise Unusable(f"The copy of `{table.name}` differs, so nothing was kept.")
        counts[table.name] = digest[0]
    if new.dialect.name != "sqlite":  # Rows came with their ids, so the sequence has not moved.
        sequence = func.pg_get_serial_sequence("results", "id")
        await new.execute(select(func.setval(sequence, func.max(schema.tables["results"].c.id))))
    return counts


async def _copy_rows(old: AsyncConnection, new: AsyncConnection, table: Table) -> None:
    try:
        with sorted_faults():
            async for rows in (await old.stream(select(table))).partitions(_ROWS_AT_ONCE):
                await new.execute(insert(table), [row._asdict() for row in rows])
    except exc.StatementError:
        raise Unusable(
            f"A row of `{table.name}` is damaged, so nothing was copied. Mend or delete it first."
        ) from None


async def _digest(connection: AsyncConnection, table: Table) -> tuple[int, int]:
    """A count and a sum of hashes, which the databases' different sort orders cannot disturb."""
    count = total = 0
    async for rows in (await connection.stream(select(table))).partitions(_ROWS_AT_ONCE):
        count += len(rows)
        texts = (repr(tuple(row)).encode() for row in rows)  # A row's own repr cuts long values.
        total += sum(int.from_bytes(hashlib.sha256(text).digest()) for text in texts)
    return count, total
