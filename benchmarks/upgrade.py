"""A real upgrade: an old release leaves a match in every mode and phase, and this one ends them.

python -m benchmarks.upgrade [COMMIT] [--database postgresql://...]

Both run as processes against the loopback Discord. The first click on each table after the upgrade
is on a button that the earlier release put there. Every record must then verify.
"""

import argparse
import asyncio
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from bot.engine.modes import Mode
from bot.engine.state import Phase, State
from tests.process.duel import PATIENCE, Duel, is_over, private_answer
from tests.process.ledger import Ledger
from tests.support.loopback import Message, Rig

_FIRST_RELEASE = "9ced5cf"
_ROOT = Path(__file__).parents[1]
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


async def _leave(rig: Rig, ledger: Ledger, mode: Mode, phase: str) -> _Left:
    if phase in ("challenge", "lobby"):
        ann, bob, channel = rig.member("Ann"), rig.member("Bob"), rig.channel()
        against = {"opponent": bob} if phase == "challenge" else {}
        rig.slash(ann, channel, "war play", mode=mode.value, **against)
        table = await rig.message_in(channel, lambda shown: shown.labels, PATIENCE)
        return _Left(mode, phase, Duel(rig, ledger, ann, bob, table))
    duel = await Duel.deal(rig, ledger, mode=mode.value, computer=phase == "computer")
    left = _Left(mode, phase, duel)
    while phase in _REACHED and not _REACHED[phase]((await duel.saved()).game):
        if is_over(duel.table.now):
            return await _leave(rig, ledger, mode, phase)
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
    verdict = await private_answer(duel.rig.slash(duel.ann, table.channel, "war verify"))
    assert "holds" in verdict.now.text, f"{left.mode} {left.phase}: {verdict.now.text}"


async def _upgrade(folder: Path, database: str) -> str:
    async with Rig(folder / "rig") as rig:
        # The first release has no such setting, and the rig would write one.
        bot, ledger = rig.process(database=database, keep_backups=None), Ledger(database)
        here = bot.environment["PYTHONPATH"]
        bot.environment["PYTHONPATH"] = str(folder / "released")
        await bot.start()
        wanted = [(mode, phase) for mode in Mode for phase in (*_IN_EVERY_MODE, *_IN_PLAY[mode])]
        left = [await _leave(rig, ledger, *each) for each in wanted]
        assert await bot.terminate() == 0
        (old,), live = await _schema(ledger), sum(m.live for m in await ledger.matches())

        bot.environment["PYTHONPATH"] = here
        await bot.start()
        for each in reversed(left):  # Speed War first, for its cards turn by themselves.
            await _finish(each)
        (new,), saved = await _schema(ledger), await ledger.matches()
        assert all(match.results == 2 and match.replay() for match in saved)
        assert not rig.failed
        assert "Traceback" not in bot.output
        assert "ERROR" not in bot.output
    return f"Schema {old} to {new}: {live} live matches and {len(left) - live} rematches finished."


async def _schema(ledger: Ledger) -> list[str]:
    return [row[0] for row in await ledger.rows("SELECT version_num FROM alembic_version")]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.upgrade")
    parser.add_argument("commit", nargs="?", default=_FIRST_RELEASE)
    parser.add_argument("--database", help="the URL of an empty PostgreSQL database")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="warbot-upgrade-") as name:
        folder = Path(name)
        archive = ["git", "archive", "--prefix=released/", options.commit, "bot", "cogs"]
        files = subprocess.run(archive, cwd=_ROOT, check=True, stdout=subprocess.PIPE).stdout
        subprocess.run(["tar", "x"], cwd=folder, check=True, input=files)
        print(asyncio.run(_upgrade(folder, options.database or str(folder / "war.db"))))


if __name__ == "__main__":
    main()
