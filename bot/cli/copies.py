"""`warbot backup` and `warbot migrate`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.analysis.plurals import counted
from bot.cli.opening import ConfigFile, settings_from, with_database
from bot.storage import backup as backups
from bot.storage import startup
from bot.storage.database import Database


def backup(
    destination: Annotated[Path, typer.Argument(metavar="DEST", help="A new file.")],
    config: ConfigFile = None,
) -> None:
    """Copy the database to a SQLite file. The bot may be running."""
    with_database(settings_from(config), lambda database: backups.back_up(database, destination))
    print(f"Backed up to {destination}.")


def migrate(
    source: Annotated[
        Path | None,
        typer.Option("--from", help="First copy this SQLite file into the database, and check it."),
    ] = None,
    afresh: Annotated[
        bool, typer.Option("--afresh", help="Make an empty database in place of a lost one.")
    ] = False,
    config: ConfigFile = None,
) -> None:
    """Bring the database up to date, as every start does. With --from, move one into it."""
    settings = settings_from(config)

    async def work(database: Database) -> None:
        if afresh:
            await startup.start_afresh(database)
        if source:
            counts = await backups.copy_into_empty(source, database)
            print(f"Copied and checked {counted(sum(counts.values()), 'row')} from {source}.")
            left = await startup.left_behind(source, settings)
            print("These still hold names. Delete them once you need no way back:")
            print(*(f"  {file}" for file in left), sep="\n")
        await startup.mend_and_migrate(database, settings)
        print(f"{database} is up to date.")

    with_database(settings, work)
