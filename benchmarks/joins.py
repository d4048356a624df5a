"""64 Joins of one tournament at once on PostgreSQL, against a Flip in text on the same bot.

Each turn measures half a second of the Flips of `clicks`, and then a new tournament, from its first
Join until its sign-up shows them all and the bot is at rest. The time is the bot's own, and the
ratio is the median over turns. `WAR_POSTGRES` is as for `postgres`.
"""

import asyncio
import os
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

import asyncpg
from discord import Permissions

from benchmarks.clicks import Runner, ratios, warm_up
from benchmarks.load import dealt, loopback
from benchmarks.postgres import own_database
from benchmarks.report import Row, ms
from cogs.tournaments.tournament import MOST_ENTRANTS
from tests.support.loopback import BotProcess, Rig

_MOST_FLIPS = 3


async def _cost_of_a_join(rig: Rig, bot: BotProcess) -> float:
    """Raises unless all of them get in."""
    host = rig.member("Host", permissions=Permissions(manage_events=True).value)
    members = [rig.member(f"Entrant {number}") for number in range(MOST_ENTRANTS)]
    sign_up = (await rig.slash(host, rig.channel(), "war tournament")).message
    await asyncio.sleep(0.3)
    used = bot.cpu_seconds
    await asyncio.gather(*(rig.click(member, sign_up, "Join") for member in members))
    await sign_up.until(lambda shown: f"{MOST_ENTRANTS} have joined" in shown.text, 30)
    await asyncio.sleep(0.3)
    return (bot.cpu_seconds - used) / MOST_ENTRANTS


async def measure(folder: Path, quick: bool) -> list[Row]:
    name = f"{MOST_ENTRANTS} Joins at once on PostgreSQL"
    if not (address := os.environ.get("WAR_POSTGRES")):
        return [Row(name, "not measured: set WAR_POSTGRES to a server's URL")]
    async with AsyncExitStack() as stack:
        server = await asyncpg.connect(address)
        stack.push_async_callback(server.close)
        database = await stack.enter_async_context(own_database(server, address))
        rig = await stack.enter_async_context(loopback(folder))
        bot = await rig.start(pictures=False, database=database)
        flips, joins = Runner([bot], await dealt(rig)), []
        await warm_up([flips], 1)
        for _ in range(1 if quick else 7):
            await flips.take_turn(0.5)
            joins.append(await _cost_of_a_join(rig, bot))
    times, failed = median(ratios(joins, flips.costs)), rig.failed["Join"]
    figure = f"{times:.1f} text Flips each ({ms(median(joins), 2)}); {failed} not answered in time"
    target = f"at most {_MOST_FLIPS}, and all get in"
    return [Row(name, figure, target, times <= _MOST_FLIPS and not failed)]
