"""/healthz and /metrics."""

import asyncio
import socket
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.process import monitor
from tests.process.duel import PATIENCE, Duel, round_of
from tests.process.monitor import get
from tests.support.loopback import CALLBACK

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
LISTENING, LOOPBACK = "0A", "0100007F"


def listening(bot):
    """The addresses that a process listens on, as /proc spells them."""
    folder, held = Path(f"/proc/{bot.pid}"), set()
    for descriptor in (folder / "fd").iterdir():
        with suppress(FileNotFoundError):
            held.add(str(descriptor.readlink()))
    tables = (folder / "net").glob("tcp*")
    rows = [line.split() for table in tables for line in table.read_text().splitlines()[1:]]
    return [row[1] for row in rows if row[3] == LISTENING and f"socket:[{row[9]}]" in held]


@on_linux
async def test_nothing_listens_by_default(rig):
    assert listening(await rig.start()) == []


@on_linux
async def test_health_and_figures_are_served_on_loopback_only(rig, ledger, unused_tcp_port):
    port = unused_tcp_port
    logging_in = rig.faults.delay("GET", "/users/@me", 1)
    bot = rig.process(monitor_port=port).spawn()
    await logging_in.hit(timeout=2 * PATIENCE)
    assert (await get(port, "/healthz"))[0] == 503
    await bot.ready()
    assert listening(bot) == [f"{LOOPBACK}:{port:04X}"]

    speed = await Duel.deal(rig, ledger, mode="speed")
    await asyncio.gather(speed.click(speed.ann), speed.click(speed.bob))
    classic = await Duel.deal(rig, ledger)
    rig.faults.drop("POST", CALLBACK)
    await classic.flip()
    await speed.table.until(lambda shown: round_of(shown) > 1, PATIENCE)

    assert await get(port, "/healthz") == (200, "ok\n")
    figures = await monitor.figures(port)
    assert figures["warbot_live_matches"] == 2
    assert figures["warbot_click_seconds_count"] == 8
    assert figures["warbot_discord_errors_total"] == 1
    assert figures["warbot_timer_lag_seconds_count"] >= 1

    declined = await rig.slash(
        classic.ann, rig.channel(rig.guild()), "war play", opponent=classic.bob
    )
    await rig.click(classic.bob, declined.message, "Decline")
    await classic.finish()
    figures = await monitor.figures(port)
    assert figures["warbot_servers"] == 2
    finished = [figures["warbot_finished_matches_total", mode] for mode in ("classic", "wild")]
    assert finished == [1, 0]


async def test_a_port_in_use_is_one_line(rig):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        bot = rig.process(monitor_port=port).spawn()
        assert await bot.exited(2 * PATIENCE) == 1

    (line,) = bot.output.splitlines()
    assert f"127.0.0.1:{port}" in line
    assert "in use" in line
    assert not rig.requests
