"""Kill the bot under load, again and again, and check that no move is lost or doubled.

python -m benchmarks.kills [--kills 200] [--seed 1] [--database postgresql://...]
"""

import argparse
import asyncio
import shutil
import sys
import tempfile
import time
from pathlib import Path

from bot.config import Config
from bot.storage import migrate
from bot.storage.database import Database
from tests.process.kills import Figures, kill_under_load

_TABLES = 16


async def _is_unused(address: str) -> bool:
    database = Database(Config(database=address).database_url)
    try:
        return await migrate.inspect(database) is None
    finally:
        await database.close()


def _show_progress(figures: Figures) -> None:
    if figures.kills % 10 == 0:
        print(f"{figures.kills} kills, {figures.clicks:,} clicks", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.kills")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1, help="chooses the moments of the kills")
    parser.add_argument("--database", help="a new file, or the URL of an empty PostgreSQL database")
    options = parser.parse_args()
    if not __debug__:
        parser.error("the checks are assertions, which -O turns off")
    if options.database and not asyncio.run(_is_unused(options.database)):
        parser.error("that database is in use; name a new file or an empty database")

    folder = Path(tempfile.mkdtemp(prefix="warbot-soak-"))
    database = options.database or str(folder / "war.db")
    postgres = database.startswith("postgresql://")
    began = time.monotonic()
    soak = kill_under_load(
        folder,
        database if postgres else str(Path(database).absolute()),
        kills=options.kills,
        seed=options.seed,
        tables=_TABLES,
        after_each=_show_progress,
    )
    try:
        figures = asyncio.run(soak)
    except Exception:
        print(f"Failed. The bot's files are kept in {folder}", file=sys.stderr)
        raise
    shutil.rmtree(folder)

    for name, value in (
        ("Database", "PostgreSQL" if postgres else "SQLite"),
        ("Seed", options.seed),
        ("Tables at once", _TABLES),
        ("Kills", figures.kills),
        ("Clicks", figures.clicks),
        ("Matches finished", figures.matches),
        ("Moves replayed", figures.moves),
        ("Moves saved, but not yet shown, at a kill", figures.saved_unseen),
        ("Seconds", round(time.monotonic() - began)),
    ):
        print(f"{name:<42} {value}")
    print("No move that was shown was lost, none was doubled, and every match was played out.")


if __name__ == "__main__":
    main()
