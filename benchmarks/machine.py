"""What the figures were measured on (Linux only)."""

import os
import platform
import re
import sqlite3
import time
from importlib.metadata import version
from pathlib import Path
from statistics import median

from benchmarks.report import ms

_LIBRARIES = ("discord.py", "aiohttp", "SQLAlchemy", "aiosqlite", "Pillow", "pydantic")


def file_system(folder: Path) -> str:
    mounts = [line.split() for line in Path("/proc/mounts").read_text().splitlines()]
    kinds = {Path(point): kind for _, point, kind, *_ in mounts}
    folder = folder.resolve()
    return next(kinds[each] for each in (folder, *folder.parents) if each in kinds)


def describe(folder: Path) -> str:
    named = re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    return (
        f"- {len(os.sched_getaffinity(0))} cores of {named[1] if named else platform.machine()}, "
        f"shared with the loopback Discord; {memory / 1e9:.0f} GB; Linux {platform.release()}\n"
        f"- {file_system(folder)}, {ms(_sync_seconds(folder))} to write and sync 4 kB; "
        f"load average {os.getloadavg()[0]:.2f} before the run\n"
        f"- Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, "
        + ", ".join(f"{name} {version(name)}" for name in _LIBRARIES)
    )


def _sync_seconds(folder: Path) -> float:
    times = []
    with (folder / "sync").open("wb", buffering=0) as file:
        for _ in range(50):
            began = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            times.append(time.perf_counter() - began)
    return median(times)
