"""One bot process: its settings, start, output and end."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from .commands import Commands
from .forks import Fork
from .gateway import Gateway
from .server import Server
from .waiting import until

WARBOT = "bot.cli:main"
FLOOR = "benchmarks.floor:main"

_LAUNCHER = Path(__file__).with_name("launch.py")
_ROOT = Path(__file__).parents[3]


def _toml(settings: dict[str, Any]) -> str:
    # JSON spells strings, numbers, booleans and lists as TOML does.
    return "".join(
        f"{key} = {json.dumps(value, default=os.fspath, ensure_ascii=False)}\n"
        for key, value in settings.items()
        if value is not None
    )


def cpu_seconds(pid: int) -> float:
    """Of a process and its children, living or dead."""
    ticks = 0
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # It has just ended.
            fields = stat.read_text().rpartition(")")[2].split()
            if pid in (int(stat.parent.name), int(fields[1])):
                ticks += sum(map(int, fields[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


class BotProcess:
    forked = False  # Most tests set it. Benchmarks start a whole new program, as an admin does.

    def __init__(
        self,
        folder: Path,
        entry_point: str,
        settings: dict[str, Any],
        server: Server,
        gateway: Gateway,
        commands: Commands,
        *,
        clock: float | None,
        heartbeat_timeout: float | None,
    ) -> None:
        self.name = folder.name
        self.folder = folder
        self.config = folder / "config.toml"
        self.settings = {"keep_backups": 0} | settings
        self.clock = clock  # Seconds that its wall clock is ahead. It lasts over restarts.
        self._heartbeat_timeout = heartbeat_timeout
        self._clock_orders = folder / "clock"
        # The caller's own token and settings would override the file's.
        self.environment = {
            key: value
            for key, value in os.environ.items()
            if not key.upper().startswith(("WARBOT_", "DISCORD_"))
        } | {"PYTHONPATH": str(_ROOT)}
        self._entry_point = entry_point
        self._server = server
        self._gateway = gateway
        self._commands = commands
        self._log = folder / "output.log"
        self._child: subprocess.Popen[bytes] | Fork | None = None

    @property
    def running(self) -> bool:
        return self._child is not None and self._child.poll() is None

    @property
    def pid(self) -> int:
        assert self._child is not None, "It was never started."
        return self._child.pid

    @property
    def output(self) -> str:
        """Both streams, over every start."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    @property
    def rss(self) -> int:
        """Resident memory in bytes (Linux only)."""
        pages = Path(f"/proc/{self.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE")

    @property
    def cpu_seconds(self) -> float:
        """Processor time used, in user and kernel mode, with its workers' (Linux only)."""
        return cpu_seconds(self.pid)

    def spawn(self, *words: str, **changes: Any) -> Self:
        """Start `run`, or these words, without waiting. A setting changed to None is left out."""
        assert not self.running, "It is running already."
        self._gateway.drop(self.name, resumable=False)
        self.settings |= changes
        self.folder.mkdir(parents=True, exist_ok=True)
        self.config.write_text(_toml(self.settings), encoding="utf-8")
        addresses = self._server.api_url(self.name), self._server.gateway_url(self.name)
        launch: list[Any] = [_LAUNCHER]
        if self.clock is not None:
            self._clock_orders.write_text(str(self.clock))
            launch += ["--clock", self._clock_orders]
        if self._heartbeat_timeout:
            launch += ["--heartbeat-timeout", str(self._heartbeat_timeout)]
        launch += [*addresses, self._entry_point, *(words or ["run"]), "--config", self.config]
        if self.forked:
            self._child = Fork(launch, self.folder, self.environment, self._log)
            return self
        # A file, unlike a pipe, never blocks the bot and costs the rig nothing.
        with self._log.open("ab") as log:
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-u", *launch],  # -P keeps the rig off its import path.
                cwd=self.folder,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        return self

    async def ready(self, timeout: float = 60, *, commands: bool = True) -> Self:
        """Wait until every shard is connected and has read its guilds, and there are commands.

        discord.py fires `on_ready` its `guild_ready_timeout` (by default 2 s) after that.
        """
        try:
            await until(
                lambda: (
                    (self._connected() and (self._synced() or not commands)) or not self.running
                ),
                timeout,
            )
        except TimeoutError:
            raise TimeoutError(f"{self.name} did not connect:\n{self.output}") from None
        if not self.running:
            raise RuntimeError(f"{self.name} exited with {await self.exited()}:\n{self.output}")
        return self

    async def start(self, **changes: Any) -> Self:
        return await self.spawn(**changes).ready()

    async def restart(self, **changes: Any) -> Self:
        """SIGKILL, if it is still running, and start again."""
        await self.kill()
        return await self.start(**changes)

    async def kill(self) -> int:
        return await self._end(signal.SIGKILL, timeout=10)

    async def terminate(self, timeout: float = 10, how: signal.Signals = signal.SIGTERM) -> int:
        return await self._end(how, timeout)

    async def exited(self, timeout: float = 30) -> int:
        """Wait for the end, and return the exit code."""
        assert self._child is not None, "It was never started."
        await until(lambda: not self.running, timeout, f"{self.name} to exit")
        self._gateway.drop(self.name, resumable=False)
        return self._child.returncode

    def drop_gateway(self, *, resumable: bool = True) -> None:
        self._gateway.drop(self.name, resumable=resumable)

    def silence_gateway(self, silent: bool = True) -> None:
        self._gateway.silence(self.name, silent)

    async def step_clock(self, seconds: float) -> None:
        """Move its wall clock. Its monotonic clock is not touched."""
        assert self._child is not None, "It was never started."
        assert self.clock is not None, "Give it a `clock` to start with, even if that is 0."
        await until(lambda: not self._clock_orders.exists(), 60, f"{self.name} to set its clock")
        self.clock += seconds
        self._clock_orders.write_text(str(seconds))
        self._child.send_signal(signal.SIGUSR1)
        await until(lambda: not self._clock_orders.exists(), 10, f"{self.name} to step its clock")

    async def _end(self, how: signal.Signals, timeout: float) -> int:
        assert self._child is not None, "It was never started."
        self._child.send_signal(how)
        return await self.exited(timeout)

    def _synced(self) -> bool:
        """The bot's process with shard 0 registers the commands, while it already plays."""
        syncs = self._entry_point == WARBOT and 0 in (self.settings.get("shard_ids") or [0])
        return bool(self._commands.registered) or not syncs

    def _connected(self) -> bool:
        shards = self._gateway.ready_shards(self.name)
        if not shards:
            return False
        _, count = next(iter(shards))
        return len(shards) >= len(self.settings.get("shard_ids") or range(count))
