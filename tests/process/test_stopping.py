"""However the process ends, no move is lost or doubled, and every match plays on."""

import asyncio
import signal
import sys

import pytest

from tests.process.crowd import Crowd
from tests.process.duel import PATIENCE, Duel
from tests.process.kills import kill_under_load
from tests.process.ledger import Ledger
from tests.support.loopback import until


async def test_sigkill_under_load_loses_no_shown_move_and_doubles_none(tmp_path, either_database):
    figures = await kill_under_load(tmp_path, either_database, kills=2, seed=1, tables=6)
    assert figures.matches >= 6
    assert figures.moves >= 8 * figures.matches


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT], ids=lambda how: how.name)
async def test_a_signal_under_load_is_a_clean_exit(rig, ledger, how, new_programs):
    crowd = Crowd(rig, ledger, tables=8)
    bot = await rig.start()

    async with crowd.playing():
        assert await bot.terminate(how=how) == 0

    assert "Traceback" not in bot.output
    assert "ERROR" not in bot.output
    assert await crowd.audit()


async def test_a_signal_while_a_shard_waits_to_log_in_is_a_clean_exit(rig, new_programs):
    bot = rig.process(shard_count=16).spawn()
    await until(lambda: rig.gateway.identifies, 2 * PATIENCE)

    assert await bot.terminate() == 0

    assert "Traceback" not in bot.output
    assert "ERROR" not in bot.output


async def test_a_backup_taken_under_load_restores_every_match(rig, either_database, tmp_path):
    crowd, copy = Crowd(rig, Ledger(either_database), tables=4), tmp_path / "copy.db"
    bot = await rig.start(database=either_database)
    idle = await Duel.deal(rig, crowd.ledger)
    await idle.flip()
    async with crowd.playing():
        backup = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", "from bot.cli import main; main()"),
            *("backup", copy, "--config", bot.config),
            env=bot.environment,
        )
        assert await backup.wait() == 0
        await crowd.plays_on()  # So the tables in the channels are ahead of the copy.
        await bot.kill()
    copied = await Ledger(copy).matches()

    await bot.start(database=copy)
    crowd.ledger = idle.ledger = Ledger(copy)
    await crowd.finish()
    assert len((await idle.flip()).lines) == 2
    await asyncio.gather(*(idle.click(who, "Play to the end") for who in (idle.ann, idle.bob)))
    await idle.table.until(lambda shown: "Rematch" in shown.labels, PATIENCE)

    finished = {saved.id: saved for saved in await Ledger(copy).matches()}
    assert len(copied) >= 5
    for before in copied:
        after = finished[before.id]
        assert after.lines[: len(before.lines)] == before.lines
        assert (after.live, after.results) == (False, 2)
        assert after.replay()
    assert "Traceback" not in bot.output
