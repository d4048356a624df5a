"""What a 10,000-round, 8-player `Play to the end` does to other channels.

The rules are plain `classic` with `rounds:0`. The one liberty is the seed: few deals last that
long, so the first that does is searched for and put in the database, undisturbed. Those matches
then run one by one under a steady load, with pictures, and a rest of equal length after each.
"""

import time
from pathlib import Path
from statistics import median

from benchmarks import stock
from benchmarks.load import (
    STEADY_RATE,
    Span,
    dealt,
    flat_out_for,
    held_up,
    loopback,
    offering,
    rest,
)
from benchmarks.report import Row, ms
from benchmarks.table import posted, round_of
from bot.engine import autoplay, game
from bot.engine.rules import MAX_ROUNDS, MAX_SEATS
from tests.support.loopback import Channel, Member, Rig

_MOST_DEALS = 5_000


def longest_seed() -> str:
    for seed in map(stock.seed, range(_MOST_DEALS)):
        state = stock.classic(MAX_SEATS, seed).game
        while not state.ending:
            game.play(state, autoplay.next_move(state))
        if state.rounds == MAX_ROUNDS:
            return seed
    raise LookupError(f"None of {_MOST_DEALS:,} deals lasts {MAX_ROUNDS:,} rounds")


async def _play_to_the_end(rig: Rig, channel: Channel, players: list[Member]) -> Span:
    """From the last player's click, which sets it off, to the summary."""
    table = await posted(rig.slash(players[0], channel, "war table"))
    for player in players:
        began = time.monotonic()
        await rig.click(player, table, "Play to the end")
    summary = await table.until(lambda version: "Rematch" in version.labels, 60)
    if round_of(summary) != MAX_ROUNDS:
        raise RuntimeError(f"The long match ended as {summary.title!r}")
    return began, summary.at


async def measure(folder: Path, quick: bool) -> list[Row]:
    match = stock.classic(MAX_SEATS, longest_seed())
    busy, quiet = [], []
    async with loopback(folder) as rig:
        players = [rig.member(f"Player {seat + 1}") for seat in range(MAX_SEATS)]
        channels = [rig.channel() for _ in range(1 if quick else 24)]
        await stock.stock(rig, [(match, channel, players) for channel in channels])
        await rig.start()
        tables = await dealt(rig)
        await flat_out_for(tables, 0.5 if quick else 3)
        async with offering(tables, STEADY_RATE) as presses:
            for channel in channels:
                began, ended = await _play_to_the_end(rig, channel, players)
                busy.append((began, ended))
                quiet.append(await rest(ended - began))
    return [
        held_up("Long match: other channels' p99", presses, busy, quiet),
        Row(
            "Long match: from the click to the summary of round 10,000",
            f"{ms(median(ended - began for began, ended in busy))}, median of {len(busy)}",
        ),
    ]
