"""The month's turn, and the morning post, when 3,000 servers are due at once.

The loopback enforces Discord's limits, and each trip takes 30 to 90 ms, one way. A month's turn is
four calls a server: the role off, the role on, a look at the channel, and the post. A morning's is
the last two. The whole would take minutes, so the rate is that of 15 seconds, after the burst of
the first two. Meanwhile 32 tables are clicked in text, as they were for 5 seconds before.
"""

import asyncio
import time
from pathlib import Path

from benchmarks import stock
from benchmarks.load import STEADY_RATE, dealt, held_up, offering, rest
from benchmarks.report import Row
from benchmarks.table import Table
from tests.support.announcements import MONTH, MORNING, Servers
from tests.support.loopback import Rig

_POSTS = {MONTH: ("The month's turn", 4), MORNING: ("The morning post", 2)}
_LEAST_A_SECOND = 30


async def _turn(
    rig: Rig, servers: Servers, tables: list[Table], post: str, quick: bool
) -> list[Row]:
    async with offering(tables, STEADY_RATE) as presses:
        quiet = await rest(0.5 if quick else 5)
        await asyncio.to_thread(servers.make_due, post)
        await servers.wake(post)
        await asyncio.sleep(2)
        began = time.monotonic()
        await asyncio.sleep(1 if quick else 15)
        ended = time.monotonic()
    calls = [each for each in rig.requests if each.path.startswith(("/channels", "/guilds"))]
    rate = sum(began <= each.at < ended for each in calls) / (ended - began)
    (name, calls_each), told, count = _POSTS[post], servers.told(post), len(servers.guilds)
    twice = sum(len(channel.public) > 1 for channel in told)
    name = f"{name} for {count:,} servers"
    return [
        Row(
            f"{name}: calls a second",
            f"{rate:.1f}, so {count * calls_each / rate / 60:.1f} minutes for all "
            f"({len(told):,} posted, {twice} twice, {rig.rate_limited} rate-limited)",
            f"at least {_LEAST_A_SECOND}, none twice or rate-limited",
            rate >= _LEAST_A_SECOND and not twice and not rig.rate_limited,
        ),
        held_up(f"{name}: p99 of clicks meanwhile", presses, [(began - 2, ended)], [quiet], 2),
    ]


async def measure(folder: Path, quick: bool) -> list[Row]:
    rows = []
    async with Rig(folder, latency=(0.03, 0.09), limits=True, schema=False) as rig:
        servers = Servers(rig, 100 if quick else 3_000)
        async with stock.opened(rig):
            servers.store()
        bot, tables = rig.process(pictures=False), []
        for post in _POSTS:
            await bot.start()
            tables = tables or await dealt(rig)
            rows += await _turn(rig, servers, tables, post, quick)
            await bot.terminate()
            servers.call_off()
    if "Traceback" in bot.output:
        raise RuntimeError(f"The bot logged an error:\n{bot.output[-4000:]}")
    return rows
