"""`/leaderboard`, by every measure, and `/stats`, at 10,000 and then 100,000 results in a server.

A result is a finished two-player match, so two rows, written straight into the database. There is
a member for every 50 matches, and a few of them play far more than the rest; `/stats` asks about
the busiest. Commands run one by one under a steady load, with a rest of equal length after each.
A command's time runs until its answer is shown, deferred or not, and is the median of its tries.
"""

import itertools
import random
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from sqlalchemy import insert

from benchmarks import stock
from benchmarks.load import STEADY_RATE, dealt, flat_out_for, held_up, loopback, offering, rest
from benchmarks.report import Row, ms
from benchmarks.table import posted
from bot.engine.modes import Mode
from bot.storage import schema
from bot.storage.formats import SNAPSHOT
from cogs.standings.queries.leaderboard import Measure
from cogs.standings.queries.results import Outcome
from tests.support.loopback import Member, Rig

_YEAR = 365 * 86_400
_AT_ONCE = 5_000
_WELL_INSIDE = 1.0
_COMMANDS = {f"/leaderboard by:{by}": ("leaderboard", {"by": by.value}) for by in Measure} | {
    "/stats": ("stats", {})
}


async def write_history(rig: Rig, count: int) -> Member:
    """Returns the busiest member."""
    chance, now, here = random.Random(0), time.time(), {"guild_id": rig.guilds[0].id}
    members = [rig.member(f"Member {number}") for number in range(count // 50)]
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(members) + 1)))
    pruned = here | {"channel_id": 1, "live": False, "run_id": "", "downtime": 0}
    pruned |= {"format": SNAPSHOT.format, "rules_version": SNAPSHOT.rules}

    async with stock.opened(rig) as database, database.write() as connection:
        await connection.execute(insert(schema.servers), here)
        rated = [
            here | {"user_id": m.id, "name": m.name, "mu": chance.gauss(25, 3), "sigma": 3}
            for m in members
        ]
        await connection.execute(insert(schema.members), rated)
        for start in range(0, count, _AT_ONCE):
            matches, results = [], []
            for number in range(start, min(start + _AT_ONCE, count)):
                match_id = f"{chance.getrandbits(60):015X}"
                ended_at = now - _YEAR * (1 - number / count)
                mode = Mode.WILD if chance.random() < 0.6 else chance.choice(list(Mode))
                while len(set(pair := chance.choices(members, cum_weights=weights, k=2))) < 2:
                    pass
                matches.append(pruned | {"id": match_id, "saved_at": ended_at})
                match = here | {"match_id": match_id, "mode": mode, "ended_at": ended_at}
                results += [
                    match
                    | {"seat": seat, "user_id": pair[seat].id, "ranked": True}
                    | {"place": seat + 1, "outcome": outcome}
                    | {"wars_won": chance.randrange(6), "biggest_pot": chance.randrange(2, 19)}
                    for seat, outcome in enumerate((Outcome.WIN, Outcome.LOSS))
                ]
            await connection.execute(insert(schema.matches), matches)
            await connection.execute(insert(schema.results), results)
    return members[0]


async def _time_commands(folder: Path, count: int, quick: bool) -> tuple[dict[str, float], Row]:
    times, busy, quiet = defaultdict(list), [], []
    async with loopback(folder) as rig:
        busiest = await write_history(rig, count)
        await rig.start()
        channel, tables = rig.channel(), await dealt(rig)
        await flat_out_for(tables, 0.2 if quick else 2)
        async with offering(tables, STEADY_RATE) as presses:
            for _, name in itertools.product(range(1 if quick else 3), _COMMANDS):
                command, options = _COMMANDS[name]
                began = time.monotonic()
                answer = await posted(rig.slash(busiest, channel, command, **options))
                if answer.ephemeral or not answer.now.embeds:
                    raise RuntimeError(f"{name} was answered with {answer.now.text!r}")
                times[name].append(answer.now.at - began)
                busy.append((began, answer.now.at))
                quiet.append(await rest(answer.now.at - began))
    measure = f"Standings at {count:,} results: other channels' p99"
    medians = {name: median(tries) for name, tries in times.items()}
    return medians, held_up(measure, presses, busy, quiet)


async def measure(folder: Path, quick: bool) -> list[Row]:
    few, many = (500, 5_000) if quick else (10_000, 100_000)
    small, small_clicks = await _time_commands(folder / "few", few, quick)
    large, large_clicks = await _time_commands(folder / "many", many, quick)
    slowest = max(large, key=large.__getitem__)
    growth, steepest = max((large[name] / small[name], name) for name in large)
    return [
        *(
            Row(f"`{name}` at {few:,} and {many:,} results", f"{ms(small[name])}, {ms(seconds)}")
            for name, seconds in large.items()
        ),
        Row(
            f"Standings at {many:,} results: the slowest",
            f"{ms(large[slowest])} (`{slowest}`)",
            f"well inside 3 s: at most {_WELL_INSIDE:.0f} s",
            large[slowest] <= _WELL_INSIDE,
        ),
        Row(
            "Standings at ten times the results: the steepest growth",
            f"{growth:.1f}× (`{steepest}`)",
            "at most 10×",
            growth <= 10,
        ),
        small_clicks,
        large_clicks,
    ]
