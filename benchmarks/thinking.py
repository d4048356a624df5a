"""How soon `hard` answers, and what its thinking and `Review` do to other channels.

Under a steady load of other clicks, people play `hand`, each clicking a card a second: 16 at once
against `normal`, which shows what such a crowd costs with no thinking; then one against `hard`, and
then all 16. Last, four ask for reviews. Each spell is followed by a rest, for the usual figure.
"""

import asyncio
import time
from pathlib import Path

from benchmarks.load import (
    MOST_HELD_UP,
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
from benchmarks.table import posted
from tests.support.loopback import Member, Message, Rig

_CROWD, _MOST_HELD_UP_BY_HARD = 16, 3


async def _play(
    rig: Rig, player: Member, level: str, after: float, rounds: int, answers: list[float]
) -> Message:
    await asyncio.sleep(after)
    options = {"opponent": rig.bot_user, "mode": "hand", "level": level, "rounds": rounds}
    table = await posted(rig.slash(player, rig.channel(), "war play", **options))
    while "Review" not in (shown := table.now).labels:
        began = time.monotonic()
        await rig.click(player, shown, shown.labels[0])
        answer = await table.until(lambda version, seen=shown: version is not seen)
        answers.append(answer.at - began)
        await asyncio.sleep(began + 1 - time.monotonic())
    return table


async def _review(rig: Rig, player: Member, summary: Message) -> None:
    review = (await rig.click(player, summary, "Review")).message
    await review.until(lambda version: "Working it out" not in version.text, 120)


async def measure(folder: Path, quick: bool) -> list[Row]:
    rounds, rows = 2 if quick else 12, []
    async with loopback(folder) as rig:
        await rig.start()
        tables = await dealt(rig)
        await flat_out_for(tables, 0.5 if quick else 3)
        players = [rig.member(f"Player {number + 1}") for number in range(_CROWD)]
        spells: dict[str, tuple[list[Span], list[Span]]] = {}
        answers: dict[int, list[float]] = {1: [], _CROWD: []}

        async def spell(name: str, *work: object) -> list[Message]:
            began, (busy, quiet) = time.monotonic(), spells.setdefault(name, ([], []))
            done = await asyncio.gather(*work)
            busy.append((began, time.monotonic()))
            quiet.append(await rest(time.monotonic() - began))
            return done

        async with offering(tables, STEADY_RATE) as presses:
            for count, level in [(_CROWD, "normal"), (1, "hard"), (_CROWD, "hard")]:
                times = answers[count] if level == "hard" else []
                matches = [
                    _play(rig, players[n], level, n / count, rounds, times) for n in range(count)
                ]
                summaries = await spell(f"{count} against `{level}`", *matches)
            reviews = list(zip(players, summaries, strict=True))[: 1 if quick else 4]
            await spell("Reviews", *(_review(rig, *each) for each in reviews))
    for count, times in answers.items():
        slowest = max(times)
        rows.append(Row(f"{count} against `hard`: slowest answer", ms(slowest), "1 s", slowest < 1))
    for name, spans in spells.items():
        most = _MOST_HELD_UP_BY_HARD if "hard" in name else MOST_HELD_UP
        rows.append(held_up(f"{name}: other channels' p99", presses, *spans, most=most))
    return rows
