"""Clicks on PostgreSQL, with one process and with two, against one process on SQLite.

The workload is that of `clicks`, in text, with the 32 matches in two servers. `WAR_POSTGRES` is the
URL of a server, on which it makes and drops databases of its own. The server's time is counted only
if it runs on this machine.
"""

import asyncio
import os
import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from statistics import median

import asyncpg

from benchmarks.clicks import Runner, ratios, take_turns, warm_up
from benchmarks.load import MATCHES, dealt, loopback
from benchmarks.report import Row, ms
from benchmarks.table import GERMAN
from tests.support.loopback.process import cpu_seconds

_LAYOUTS = {
    "SQLite, one process": (False, [[0, 1]]),
    "PostgreSQL, one process": (True, [[0, 1]]),
    "PostgreSQL, two processes": (True, [[0], [1]]),
}


@asynccontextmanager
async def own_database(server: asyncpg.Connection, address: str) -> AsyncIterator[str]:
    name = f"war_bench_{secrets.token_hex(4)}"
    await server.execute(f"CREATE DATABASE {name}")
    try:
        yield f"{address.rsplit('/', 1)[0]}/{name}"
    finally:
        await server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def _postmaster(server: asyncpg.Connection) -> int | None:
    stat = Path(f"/proc/{server.get_server_pid()}/stat")
    text = stat.read_text() if stat.exists() else ""
    return int(text.rpartition(")")[2].split()[1]) if "(postgres)" in text else None


async def measure(folder: Path, quick: bool) -> list[Row]:
    if not (address := os.environ.get("WAR_POSTGRES")):
        return [Row("Clicks on PostgreSQL", "not measured: set WAR_POSTGRES to a server's URL")]
    async with AsyncExitStack() as stack:
        server = await asyncpg.connect(address)
        stack.push_async_callback(server.close)
        runners = []
        for number, (on_postgres, shards) in enumerate(_LAYOUTS.values()):
            settings: dict[str, object] = {"pictures": False, "shard_count": 2}
            if on_postgres:
                settings["database"] = await stack.enter_async_context(
                    own_database(server, address)
                )
            rig = await stack.enter_async_context(loopback(folder / str(number)))
            guilds = [rig.guilds[0], rig.guild()]
            for guild in guilds:
                guild.locale = GERMAN
            bots = await asyncio.gather(*(rig.start(**settings, shard_ids=ids) for ids in shards))
            tables = [table for guild in guilds for table in await dealt(rig, MATCHES // 2, guild)]
            runners.append(Runner(bots, tables))
        pid = _postmaster(server)
        await warm_up(runners, 2)
        used = cpu_seconds(pid) if pid else 0
        await take_turns(runners, *((1, 1) if quick else (15, 1)))
        used = cpu_seconds(pid) - used if pid else 0
        syncs = await server.fetchval("SELECT current_setting('synchronous_commit')")

    sqlite, *others = runners
    rows = [
        Row(
            f"Clicks in text, {name}",
            f"{runner}; {median(ratios(runner.costs, sqlite.costs)):.2f}× SQLite's time, "
            f"{median(ratios(runner.rates, sqlite.rates)):.2f}× its rate",
        )
        for name, runner in zip(_LAYOUTS, runners, strict=True)
    ]
    each = ms(used / sum(len(runner.presses) for runner in others), 2) if pid else "not here"
    return [*rows, Row(f"PostgreSQL's own time a click, `synchronous_commit={syncs}`", each)]
