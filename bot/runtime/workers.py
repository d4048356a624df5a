"""Processes for work that would hold up the event loop, and that a thread would not take off it.

`ProcessPoolExecutor` would do, but that its workers survive a kill of the bot, import the whole
program again, and all break when one of them dies.
"""

import logging
import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread
from typing import Any, TypeVar, TypeVarTuple

_log = logging.getLogger(__name__)
_A = TypeVar("_A")
_T = TypeVar("_T")
_Arguments = TypeVarTuple("_Arguments")
_Process = subprocess.Popen[bytes]

_ROOT = str(Path(__file__).parents[2])
_START = f"import sys; sys.path.insert(0, {_ROOT!r}); from bot.runtime.worker import main; main()"


class WorkFailed(Exception):
    """The worker died, could not be started, ran out of time, or raised. Later calls still work."""


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _killed_after(seconds: int, process: _Process, late: Event) -> Iterator[None]:
    """Killing it breaks its pipes, which ends any read or write that is waiting on them."""
    done = Event()

    def watch() -> None:
        # Second by second, so that time in which we were stopped too (Ctrl-Z) does not count.
        if not any(done.wait(1) for _ in range(seconds)):
            _log.warning("Worker %d gave no answer in %d s, so it is killed", process.pid, seconds)
            late.set()
            process.kill()

    watcher = Thread(target=watch, name="worker-limit", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()


class Workers:
    """Each is started when it is first needed, and has a thread that waits for its answers.

    A job has `seconds` from when its turn comes, which includes starting a worker for it.
    """

    def __init__(self, count: int, niceness: int = 0, seconds: int = 12 * 3_600) -> None:
        self.count, self._niceness, self._seconds = count, niceness, seconds
        self._threads = ThreadPoolExecutor(count, "worker")
        self._idle: list[_Process] = []
        self._running: set[_Process] = set()
        self._closed = False

    def submit(self, function: Callable[[*_Arguments], _T], *arguments: *_Arguments) -> Future[_T]:
        """The function must be one that can be imported by its name."""
        if self._closed:
            failed: Future[_T] = Future()
            failed.set_exception(WorkFailed("the bot is stopping"))
            return failed
        return self._threads.submit(self._call, function, arguments)

    def map(self, function: Callable[[_A], _T], each: Iterable[_A]) -> Iterator[_T]:
        """The results in order. Only a few calls are queued at a time."""
        waiting: deque[Future[_T]] = deque()
        for argument in each:
            waiting.append(self.submit(function, argument))
            if len(waiting) > 4 * self.count:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)

    def close(self) -> None:
        self._closed = True
        self._threads.shutdown(wait=False, cancel_futures=True)
        for process in list(self._running):
            process.kill()
        while self._idle:
            self._discard(self._idle.pop())

    def _call(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        process, late = None, Event()
        try:
            process = self._take()
            assert process.stdin
            assert process.stdout
            with _killed_after(self._seconds, process, late):
                pickle.dump((function, arguments), process.stdin)
                process.stdin.flush()
                result, fault = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            if process:
                self._discard(process)
            why = f"no answer in {self._seconds} s" if late.is_set() else type(error).__name__
            raise WorkFailed(f"a worker process was lost ({why})") from None
        if self._closed or late.is_set():
            self._discard(process)
        else:
            self._idle.append(process)
        if fault:
            raise WorkFailed(fault)
        return result

    def _take(self) -> _Process:
        with suppress(IndexError):
            while (process := self._idle.pop()).poll() is not None:
                self._discard(process)
            return process
        # -P keeps the current folder off its import path.
        command = [sys.executable, "-P", "-c", _START, str(self._niceness)]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._running.add(process)
        return process

    def _discard(self, process: _Process) -> None:
        self._running.discard(process)
        with suppress(OSError), process:
            process.kill()
