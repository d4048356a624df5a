"""`warbot restore`."""

import time
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.opening import ConfigFile, settings_from, with_database
from bot.storage import restore as restoring
from bot.storage.database import Database
from cogs.privacy.queries import Erasure
from cogs.privacy.receipts import Receipts


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup.")],
    config: ConfigFile = None,
) -> None:
    """Put a backup in the database's place, and keep what was there. Stop the bot first."""
    from bot.client import USER_DATA

    settings = settings_from(config)

    async def work(database: Database) -> None:
        kept = await restoring.restore(file, database)
        print(f"Restored {file}." + (f" What it replaced is kept as {kept}." if kept else ""))
        receipts = Receipts(Erasure(database, USER_DATA), settings)
        if again := await receipts.after_restore(file, kept, time.time()):
            print(f"Users who were forgotten since it was taken, and are forgotten again: {again}.")

    with_database(settings, work)
