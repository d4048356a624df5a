"""A real upgrade: an old release leaves a match in every mode and phase, and this one ends them.

python -m benchmarks.upgrade [COMMIT ...]

Each released commit is tried on SQLite, and on PostgreSQL if `WAR_POSTGRES` is a server's URL. Both
releases run as processes against the loopback Discord. One that has them also leaves a daily
attempt and a tournament under way. The first click on each table after the upgrade is on a button
that the earlier release put there. Every record must then verify, and the boards and `/stats` must
equal a tally of the stored results, both before those clicks and after them.
"""

import argparse
import asyncio
import itertools
import os
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import asyncpg

from benchmarks.postgres import own_database
from benchmarks.upgrade_community import Community, check_standings
from bot.engine.modes import Mode
from bot.engine.state import Phase, State
from tests.process.duel import PATIENCE, Duel, is_over, private_answer
from tests.process.ledger import Ledger
from tests.support.loopback import Member, Message, Rig

_RELEASES = ("9ced5cf", "114870f")
_ROOT = Path(__file__).parents[1]
_LIVE = "SELECT id FROM matches WHERE live"
_IN_EVERY_MODE = ("challenge", "lobby", "dealt", "computer", "finished")
_IN_PLAY = {
    **dict.fromkeys(Mode, ("flip", "war")),
    Mode.WILD: ("flip", "war", "wild"),
    Mode.HAND: ("pick", "war"),
    Mode.SPEED: ("flip", "slap"),
}
_REACHED: dict[str, Callable[[State], bool]] = {
    "war": lambda game: len(game.layers) > 1,
    "wild": lambda game: game.phase is Phase.WILD,
}


@dataclass
class _Left:
    mode: Mode
    phase: str
    duel: Duel
    panel: Message | None = None


async def _leave(rig: Rig, ledger: Ledger, mode: Mode, phase: str, pair: Sequence[Member]) -> _Left:
    ann, bob = pair
    if phase in ("challenge", "lobby"):
        channel = rig.channel()
        against = {"opponent": bob} if phase == "challenge" else {}
        rig.slash(ann, channel, "war play", mode=mode.value, **against)
        table = await rig.message_in(channel, lambda shown: shown.labels, PATIENCE)
        return _Left(mode, phase, Duel(rig, ledger, ann, bob, table))
    computer = phase == "computer"
    duel = await Duel.deal(rig, ledger, mode=mode.value, computer=computer, ann=ann, bob=bob)
    left = _Left(mode, phase, duel)
    while phase in _REACHED and not _REACHED[phase](game := (await duel.saved()).game):
        if game.ending:
            return await _leave(rig, ledger, mode, phase, pair)
        await _one_decision(duel, mode)
    if phase == "finished":
        await duel.finish()
    elif phase == "flip":
        await duel.click(duel.ann)
    elif phase == "slap":
        await duel.start_speed()
    elif phase == "pick":
        await duel.pick(await duel.open_hand(duel.ann))
        left.panel = await duel.open_hand(duel.bob)
    return left


async def _one_decision(duel: Duel, mode: Mode) -> None:
    for player in (duel.ann, duel.bob):
        if mode is Mode.HAND:
            await duel.pick(await duel.open_hand(player))
        elif not is_over(duel.table.now):
            await duel.click(player, "Pass" if "Pass" in duel.table.now.labels else "Flip")
    await asyncio.sleep(0.02)


async def _finish(left: _Left) -> None:
    duel, table = left.duel, left.duel.table
    if left.phase == "finished":
        rematch = await duel.click(duel.bob, "Rematch")
        duel.table = table = rematch.message
        await duel.click(duel.ann, "Accept")
    elif left.phase == "challenge":
        await duel.click(duel.bob, "Accept")
    elif left.phase == "lobby":
        await duel.click(duel.bob, "Join")
        await duel.click(duel.ann, "Start")
    elif left.panel:
        await duel.pick(left.panel)
        assert len((await duel.saved()).moves("pick")) == 2
    elif left.phase in ("flip", "war", "wild") and left.mode is not Mode.HAND:
        before = (await duel.saved()).orders
        await duel.click(duel.bob)
        assert (await duel.saved()).orders == before + 1, f"{left.mode} {left.phase}: Flip failed"
    await table.until(lambda shown: "Play to the end" in shown.labels, PATIENCE)
    await duel.finish()
    onlooker = duel.rig.member("Eve")  # A player could mean their daily attempt.
    verdict = await private_answer(duel.rig.slash(onlooker, table.channel, "war verify"))
    assert "holds" in verdict.now.text, f"{left.mode} {left.phase}: {verdict.now.text}"


async def _upgrade(folder: Path, database: str) -> str:
    async with Rig(folder / "rig") as rig:
        # The first release has no such setting, and the rig would write one.
        bot, ledger = rig.process(database=database, keep_backups=None), Ledger(database)
        here = bot.environment["PYTHONPATH"]
        bot.environment["PYTHONPATH"] = str(folder / "released")
        await bot.start()
        people = [rig.member(name) for name in ("Ann", "Bob", "Cat", "Dan")]
        pairs = itertools.cycle(itertools.permutations(people, 2))
        has_community = "tournament" in str(rig.commands.registered)
        community = await Community.leave(rig, ledger, people) if has_community else None
        wanted = [(mode, phase) for mode in Mode for phase in (*_IN_EVERY_MODE, *_IN_PLAY[mode])]
        left = [await _leave(rig, ledger, *each, next(pairs)) for each in wanted]
        assert await bot.terminate() == 0
        (old,), live = await _schema(ledger), await ledger.rows(_LIVE)

        bot.environment["PYTHONPATH"] = here
        await bot.start()
        await _finish(left[-1])  # A Speed War, whose cards turn by themselves.
        await check_standings(rig, ledger, people)  # What it counts now, it must keep up to date.
        for each in left[:-1]:
            await _finish(each)
        if community:
            await community.finish()
        await check_standings(rig, ledger, people)
        (new,), saved = await _schema(ledger), await ledger.matches("guild_id IS NOT NULL")
        assert all(match.results == 2 and match.replay() for match in saved)
        assert not await ledger.rows(_LIVE)
        assert not rig.failed
        assert "Traceback" not in bot.output
        assert "ERROR" not in bot.output
    also = ", a daily attempt and a tournament" if community else ""
    return f"schema {old} to {new}; {len(live)} live matches{also} finished; standings tally."


async def _schema(ledger: Ledger) -> list[str]:
    return [row[0] for row in await ledger.rows("SELECT version_num FROM alembic_version")]


async def _from(commit: str, database: str | None = None) -> str:
    with tempfile.TemporaryDirectory(prefix="warbot-upgrade-") as name:
        folder = Path(name)
        await asyncio.to_thread(_unpack, commit, folder)
        return await _upgrade(folder, database or str(folder / "war.db"))


def _unpack(commit: str, folder: Path) -> None:
    archive = ["git", "archive", "--prefix=released/", commit, "bot", "cogs"]
    files = subprocess.run(archive, cwd=_ROOT, check=True, stdout=subprocess.PIPE).stdout
    subprocess.run(["tar", "x"], cwd=folder, check=True, input=files)


async def _on_postgres(commit: str) -> str:
    if not (address := os.environ.get("WAR_POSTGRES")):
        return "NOT TRIED. Set WAR_POSTGRES to a server's URL."
    server = await asyncpg.connect(address)
    try:
        async with own_database(server, address) as database:
            return await _from(commit, database)
    finally:
        await server.close()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.upgrade")
    parser.add_argument("commits", nargs="*", default=_RELEASES)
    for commit in parser.parse_args().commits:
        print(f"From {commit} on SQLite:", asyncio.run(_from(commit)), flush=True)
        print(f"From {commit} on PostgreSQL:", asyncio.run(_on_postgres(commit)), flush=True)


if __name__ == "__main__":
    main()
