"""Run many seeded storms, and stop at the first in which anything does not hold.

python -m benchmarks.storms [--storms 2000] [--first 0]
"""

import argparse
import asyncio
import logging
import multiprocessing
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.support.storm import weather


def _one(seed: int) -> Counter[str]:
    logging.root.handlers = [logging.NullHandler()]  # A storm's log is all trouble, on purpose.
    with tempfile.TemporaryDirectory(prefix="warbot-storm-") as folder:
        try:
            return asyncio.run(weather(Path(folder), seed))
        except Exception as error:
            error.add_note(f"Run this storm again with --first {seed} --storms 1")
            raise


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.storms")
    parser.add_argument("--storms", type=int, default=2_000)
    parser.add_argument("--first", type=int, default=0, help="the first storm's seed")
    options = parser.parse_args()
    if not __debug__:
        parser.error("the checks are assertions, which -O turns off")

    began, total = time.monotonic(), Counter()
    # Not ProcessPoolExecutor, which hangs once it has retired its first workers.
    with multiprocessing.get_context("spawn").Pool(maxtasksperchild=100) as pool:
        seeds = range(options.first, options.first + options.storms)
        for done, tally in enumerate(pool.imap(_one, seeds), 1):
            total += tally
            if done % 100 == 0:
                print(f"{done:,} storms", file=sys.stderr)
    for name, count in total.most_common():
        print(f"{name.replace('_', ' '):<28} {count:,}")
    print(f"All {options.storms:,} storms held, in {time.monotonic() - began:.0f} s.")


if __name__ == "__main__":
    main()
