"""What one default match costs, for planning. None of this has a target.

Two people play whole matches of the default mode, with pictures and without playing a wild: by
Flip alone, and by `To next war`. Calls and uploads run from `/war play` to the summary. Database
bytes are the growth of the vacuumed file, before and after the bot's own pruning.
"""

import asyncio
import math
import sqlite3
from contextlib import closing
from pathlib import Path

from benchmarks import stock
from benchmarks.load import each, loopback
from benchmarks.report import Row
from benchmarks.table import Table
from bot.storage.database import Shards
from bot.storage.matches import MatchStore

_AT_ONCE = 4  # Few enough that no picture is dropped.


def _vacuumed_size(path: Path) -> int:
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("VACUUM")
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return connection.execute(query).fetchone()[0]


async def _play(
    folder: Path, label: str, matches: int, settle: float
) -> tuple[list[Row], list[Row]]:
    """The rows for this way of playing, and those that hold for any."""
    clicks, uploaded = 0, 0

    async def play(table: Table) -> None:
        nonlocal clicks, uploaded
        for _ in range(matches // _AT_ONCE):
            await table.deal()
            uploaded += sum(picture.size for picture in table.message.now.attachments)
            while not table.over:
                press = await table.press("Pass" if "Pass" in table.message.now.labels else label)
                clicks, uploaded = clicks + 1, uploaded + press.uploaded

    async with loopback(folder) as rig:
        file = stock.database_file(rig)
        async with stock.opened(rig):
            empty = _vacuumed_size(file)
        bot = await rig.start()
        await asyncio.sleep(settle)
        idle, calls = bot.rss, rig.server.calls
        await each([Table(rig, rig.channel(), mode=None) for _ in range(_AT_ONCE)], play, _AT_ONCE)
        calls = rig.server.calls - calls
        await bot.terminate()
        logged = _vacuumed_size(file) - empty
        async with stock.opened(rig) as database:
            await MatchStore(database, "prune").prune(math.inf, Shards())
        pruned = _vacuumed_size(file) - empty
    return [
        Row(
            f"A default match by `{label}`: Discord",
            f"{calls / matches:.1f} calls for {clicks / matches:.1f} table clicks; "
            f"{uploaded / matches / 1e3:,.0f} kB of pictures",
        ),
        Row(
            f"A default match by `{label}`: database",
            f"{logged / matches:,.0f} bytes with its move log and snapshot (mean of {matches})",
        ),
    ], [
        Row("A pruned match", f"{pruned / matches:,.0f} bytes"),
        Row("Idle memory", f"{idle / 1e6:.0f} MB"),
    ]


async def measure(folder: Path, quick: bool) -> list[Row]:
    # The file grows by whole pages, so only the longer run can tell what a pruned match keeps.
    skipping, general = await _play(
        folder / "wars", "To next war", *((8, 0) if quick else (100, 3))
    )
    flipping = [] if quick else (await _play(folder / "flips", "Flip", 24, 0))[0]
    return [*skipping, *flipping, *general]
