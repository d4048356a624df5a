"""`warbot restore`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.opening import ConfigFile, settings_from, with_database
from bot.storage import restore as restoring


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup.")],
    config: ConfigFile = None,
) -> None:
    """Put a backup in the database's place, and keep what was there. Stop the bot first."""
    kept = with_database(settings_from(config), lambda database: restoring.restore(file, database))
    print(f"Restored {file}." + (f" What it replaced is kept as {kept}." if kept else ""))
    print("Anyone who has been forgotten since it was taken is back in it.")
