"""Starting a bot as a fork of a process that has imported it, which is a quarter of the work."""

import multiprocessing
import os
import runpy
import sys
from collections.abc import Sequence
from pathlib import Path

CAN_FORK = sys.platform == "linux"


class Fork:
    """As much of `subprocess.Popen` as the rig uses."""

    def __init__(
        self, script: Sequence[object], folder: Path, environment: dict[str, str], log: Path
    ) -> None:
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([f"{__package__}.preloaded"])
        log.touch()
        arguments = list(map(str, script)), folder, environment, log
        self._process = context.Process(target=_run, args=arguments, daemon=True)
        self._process.start()
        self.pid = self._process.pid

    def poll(self) -> int | None:
        return self._process.exitcode

    returncode = property(poll)

    def send_signal(self, signal: int) -> None:
        if self.poll() is None:
            os.kill(self.pid, signal)


def _run(script: list[str], folder: Path, environment: dict[str, str], log: Path) -> None:
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with log.open("ab") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
            stream.reconfigure(write_through=True)
    sys.argv = script
    runpy.run_path(script[0], run_name="__main__")
