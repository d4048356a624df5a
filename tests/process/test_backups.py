"""A running bot backs itself up under load, and `warbot restore` waits until it has stopped."""

import asyncio
import re
import sys
from datetime import date
from pathlib import Path

from tests.process.crowd import Crowd
from tests.process.duel import PATIENCE
from tests.process.ledger import Ledger
from tests.process.monitor import figures
from tests.support.loopback import until


async def restore(bot, file):
    command = ["-c", "from bot.cli import main; main()", "restore", file, "--config", bot.config]
    process = await asyncio.create_subprocess_exec(
        sys.executable,
        *command,
        cwd=bot.folder,
        env=bot.environment,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    said, _ = await process.communicate()
    return process.returncode, said.decode()


async def test_a_backup_taken_under_load_is_put_back_once_the_bot_has_stopped(
    rig, either_database, unused_tcp_port
):
    crowd, ledger = Crowd(rig, Ledger(either_database), tables=4), Ledger(either_database)
    bot = await rig.start(database=either_database, pictures=False, monitor_port=unused_tcp_port)
    assert "warbot_last_backup_age_seconds" not in await figures(unused_tcp_port)

    async with crowd.playing():
        await bot.restart(keep_backups=3, backup_folder="safe")
        (file,) = await until(lambda: [*bot.folder.glob("safe/*.db")], 2 * PATIENCE, "a backup")
        await crowd.plays_on()
        assert 0 <= (await figures(unused_tcp_port))["warbot_last_backup_age_seconds"] < 120
        code, said = await restore(bot, file)
        assert (code, said.count("\n")) == (1, 1)
        assert "in use" in said
        await crowd.plays_on()
    await crowd.finish()
    backed_up = await Ledger(file).matches()
    assert any(saved.live for saved in backed_up)
    assert all(saved.replay() is not None for saved in backed_up)  # Each is of one moment.

    if either_database.startswith("postgresql"):  # As when the server restarts under an idle bot.
        await bot.restart()
        await asyncio.sleep(4)  # It has then done all that it does at a start.
        await ledger.rows(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
        assert "in use" in (await restore(bot, file))[1]
    await bot.kill()
    later = await crowd.audit()  # Only now, for a challenge that came late could still change.
    code, said = await restore(bot, file)
    assert code == 0
    assert await ledger.matches() == backed_up
    assert await Ledger(Path(bot.folder, re.search(r"\S+\.bak", said)[0])).matches() == later

    await bot.start()
    newcomers = Crowd(rig, ledger, tables=1)
    async with newcomers.playing():
        pass
    assert [*bot.folder.glob("safe/*")] == [file]
    assert "Traceback" not in bot.output


async def test_a_wrong_host_clock_expires_no_backup_and_misnames_none(rig):
    bot = await rig.start(pictures=False, keep_backups=None)
    await until(lambda: "Backed up to" in bot.output, 2 * PATIENCE, "a backup, by default")
    await bot.terminate()
    rig.skip_time(86_400)
    bot.clock += 35 * 86_400
    (marked := rig.folder / "warbot.db.replaced-abcdef.bak").touch()
    await bot.start()
    await until(lambda: [*rig.folder.glob("*.expires-*")], 2 * PATIENCE, "the expiry")
    first, second = sorted(
        date.fromisoformat(f.stem[-10:]) for f in rig.folder.glob("backups/*.db")
    )
    assert ((second - first).days, marked.exists()) in {(1, True), (2, True)}  # Near midnight, 2.
