"""The home card, the panels, solo matches and chats against a Flip, with little history and much.

The busiest member of a server asks for each answer in turn, with pictures, from a bot that has
nothing else to do. An answer's time runs until it is shown, and is the median of the turns.
"""

import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import median

from discord import Permissions

from benchmarks.load import loopback
from benchmarks.report import Row, ms
from benchmarks.standings import write_history
from benchmarks.table import posted
from tests.support.loopback import ChatKind, Interaction, Message

_FLIP = "Flip, alone"


async def _times(folder: Path, results: int, turns: int) -> dict[str, float]:
    times = defaultdict(list)

    async def timed(name: str, interaction: Interaction) -> Message:
        began = time.monotonic()
        message = await posted(interaction)
        times[name].append(message.now.at - began)
        return message

    async with loopback(folder, user_install=True) as rig:
        ann = replace(await write_history(rig, results), has_app=True)
        admin = rig.member("Ada", permissions=Permissions.all().value)
        await rig.start()
        channel, dm = rig.channel(), rig.chat(ChatKind.BOT_DM, ann)
        for _ in range(turns):
            home = await timed("`/war help`", rig.slash(ann, channel, "war help"))
            await timed("`Customise`", rig.click(ann, home, "Customise"))
            await timed("`/war-admin settings`", rig.slash(admin, channel, "war-admin settings"))
            table = await timed("`Play the computer`", rig.click(ann, home, "Play the computer"))
            in_dm = await timed("`/war play` in a DM", rig.slash(ann, dm, "war play"))
            for _ in range(3):
                await timed(_FLIP, rig.click(ann, table, "Flip"))
                await timed("Flip, in a DM", rig.click(ann, in_dm, "Flip"))
            await rig.click(ann, in_dm, "Play to the end")
            await in_dm.until(lambda now: "Rematch" in now.labels)
            resign = await posted(rig.slash(ann, channel, "war resign"))
            began = time.monotonic()
            await rig.click(ann, resign, "Resign")
            await table.until(lambda now: "Rematch" in now.labels)
            times["A summary, by `Resign`"].append(table.now.at - began)
    return {name: median(each) for name, each in times.items()}


async def measure(folder: Path, quick: bool) -> list[Row]:
    few, many, turns = (100, 500, 1) if quick else (100, 100_000, 11)
    runs = [await _times(folder / str(count), count, turns) for count in (few, many)]
    return [
        Row(
            f"{name}, at {few:,} and {many:,} results",
            ", ".join(f"{run[name] / run[_FLIP]:.1f}× a Flip ({ms(run[name])})" for run in runs),
        )
        for name in runs[0]
    ]
