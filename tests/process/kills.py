"""SIGKILL under load, again and again, with an audit after each. The soak and a test share it."""

import asyncio
import random
import signal
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tests.process.crowd import Crowd
from tests.process.ledger import Ledger
from tests.support.loopback import Rig

_LONGEST_LIFE = 0.5  # Seconds, from when every table has moved on.


@dataclass
class Figures:
    kills: int = 0
    clicks: int = 0
    matches: int = 0
    moves: int = 0
    saved_unseen: int = 0  # Moves that a kill caught between the commit and the edit.


async def kill_under_load(
    folder: Path,
    database: str,
    *,
    kills: int,
    seed: int,
    tables: int,
    after_each: Callable[[Figures], None] = lambda _: None,
) -> Figures:
    """Raises if a move is lost or doubled, or a match does not play on."""
    moments, figures = random.Random(seed), Figures()
    async with Rig(folder, history=False) as rig:
        crowd = Crowd(rig, Ledger(database), tables)
        bot = await rig.start(database=database)
        while figures.kills < kills:
            async with crowd.playing():
                await asyncio.sleep(moments.uniform(0, _LONGEST_LIFE))
                assert await bot.kill() == -signal.SIGKILL, bot.output
            for saved in await crowd.audit(everything=False):
                seen = crowd.seen[saved.id]
                shown = len(seen.rounds) + bool(seen.final_round)
                figures.saved_unseen += len(saved.lines) + 1 - shown
            figures.kills += 1
            figures.clicks = crowd.clicks
            after_each(figures)
            await bot.start()

        await crowd.finish()
        matches = await crowd.audit()
        assert not any(saved.live for saved in matches), "A match could not be finished"
        assert await bot.terminate() == 0
        assert "Traceback" not in bot.output, bot.output
    figures.clicks, figures.matches = crowd.clicks, len(matches)
    figures.moves = sum(len(saved.lines) for saved in matches)
    return figures
