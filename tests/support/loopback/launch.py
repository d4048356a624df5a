"""Points discord.py at the rig, then runs a bot's entry point unchanged.

launch.py [--clock FILE] [--heartbeat-timeout SECONDS] API GATEWAY MODULE:FUNCTION [ARGUMENT...]
"""

import argparse
import gc
import pkgutil
import signal
import sys
import time
from functools import partialmethod
from pathlib import Path

from discord.asset import Asset
from discord.gateway import DiscordWebSocket
from discord.http import Route
from discord.state import ConnectionState
from yarl import URL


def shift_wall_clock(orders: Path) -> None:
    """Shift by the seconds in this file, now and on each SIGUSR1. Deleting it says "done"."""
    import time_machine  # It imports pytest, which every other start can do without.

    clock = time_machine.travel(time.time()).start()
    time.time()  # It starts to tick when it is first read.

    def step(*_: object) -> None:
        clock.shift(float(orders.read_text()))
        orders.unlink()

    signal.signal(signal.SIGUSR1, step)
    step()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--clock", type=Path)
    parser.add_argument("--heartbeat-timeout", type=float)
    for name in ("api", "gateway", "entry_point"):
        parser.add_argument(name)
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    options = parser.parse_args()

    if {URL(options.api).host, URL(options.gateway).host} != {"127.0.0.1"}:
        sys.exit("The rig must be on 127.0.0.1.")
    Route.BASE = options.api
    Asset.BASE = f"{options.api}/cdn"
    DiscordWebSocket.DEFAULT_GATEWAY = URL(options.gateway)
    if options.heartbeat_timeout:
        ConnectionState.__init__ = partialmethod(
            ConnectionState.__init__, heartbeat_timeout=options.heartbeat_timeout
        )
    if options.clock:
        shift_wall_clock(options.clock)
    gc.set_threshold(20_000)  # As the bot does once it has started.
    sys.argv = ["warbot", *options.arguments]
    sys.exit(pkgutil.resolve_name(options.entry_point)())
