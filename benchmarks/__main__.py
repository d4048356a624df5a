"""Run the benchmarks, print a Markdown table, and exit with 1 if a target is missed.

Each benchmark's method is in its module's docstring. Use a quiet Linux machine.
"""

import argparse
import asyncio
import sys
import tempfile
import time
import traceback
from pathlib import Path

from benchmarks import (
    announcements,
    answers,
    capacity,
    chatter,
    clicks,
    engine,
    host,
    joins,
    long_match,
    machine,
    memory,
    overload,
    pictures,
    postgres,
    scale,
    thinking,
)
from benchmarks.report import Row, markdown

BENCHMARKS = {
    "clicks": clicks.measure,
    "pictures": pictures.measure,
    "postgres": postgres.measure,
    "joins": joins.measure,
    "chatter": chatter.measure,
    "overload": overload.measure,
    "long-match": long_match.measure,
    "thinking": thinking.measure,
    "scale": scale.measure,
    "announcements": announcements.measure,
    "memory": memory.measure,
    "host": host.measure,
    "answers": answers.measure,
    "engine": engine.measure,
    "capacity": capacity.measure,
}
_LONGEST_SECONDS = 1_200


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(BENCHMARKS)}; by default all")
    parser.add_argument(
        "--quick", action="store_true", help="only see that they run: too short to judge targets"
    )
    parser.add_argument(
        "--folder", type=Path, default=Path("/var/tmp"), help="where databases go, on a real disk"
    )
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in BENCHMARKS]:
        parser.error(f"there is no {unknown[0]!r}; choose from {', '.join(BENCHMARKS)}")
    if not arguments.folder.is_dir() or machine.file_system(arguments.folder) in ("tmpfs", "ramfs"):
        parser.error(f"{arguments.folder} is not a folder on a disk; name one with --folder")
    return arguments


def _run(name: str, folder: Path, quick: bool) -> list[Row]:
    began = time.monotonic()
    try:
        rows = asyncio.run(asyncio.wait_for(BENCHMARKS[name](folder, quick), _LONGEST_SECONDS))
    except Exception as error:
        traceback.print_exc()
        return [Row(name, f"failed with {type(error).__name__}", "runs", met=False)]
    print(f"{name} took {time.monotonic() - began:.0f} s", file=sys.stderr)
    return [Row(row.measure, row.figure, row.target) for row in rows] if quick else rows


def main() -> int:
    arguments = _arguments()
    rows = []
    with tempfile.TemporaryDirectory(prefix="warbot-bench-", dir=arguments.folder) as folder:
        measured_on = machine.describe(Path(folder))
        for name in dict.fromkeys(arguments.names or BENCHMARKS):
            rows += _run(name, Path(folder, name), arguments.quick)
    print(markdown(rows), measured_on, sep="\n\n")
    if arguments.quick:
        print("- A quick run: small workloads, so no target was judged")
    return int(any(row.met is False for row in rows))


if __name__ == "__main__":
    sys.exit(main())
