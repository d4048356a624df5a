"""On a real clock, which SimCord lacks: no daily table waits for a worker that is frozen."""

import os
import signal
from pathlib import Path

from tests.process.duel import PATIENCE, private_answer
from tests.support.loopback import until


def workers_of(bot):
    lists = Path(f"/proc/{bot.pid}/task").glob("*/children")
    children = [int(pid) for each in lists for pid in each.read_text().split()]
    return [pid for pid in children if b"worker" in Path(f"/proc/{pid}/cmdline").read_bytes()]


async def test_daily_results_come_while_hards_worker_is_frozen(rig):
    bot = await rig.start()
    players = [(rig.member(name), rig.channel(rig.guild())) for name in ("Ann", "Bob")]
    asked = [rig.slash(player, channel, "war daily") for player, channel in players]
    (frozen,) = await until(lambda: workers_of(bot), PATIENCE, "a worker")
    os.kill(frozen, signal.SIGSTOP)
    for (player, _), command in zip(players, asked, strict=True):
        table = await private_answer(command)
        rig.click(player, table, "Play to the end")
        await table.until(lambda shown: "Share" in shown.labels, PATIENCE)
    assert workers_of(bot) == [frozen]
    assert await bot.terminate() == 0
    assert not Path(f"/proc/{frozen}").exists()
    assert "Traceback" not in bot.output
