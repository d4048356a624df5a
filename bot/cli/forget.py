"""`warbot forget`."""

import time
from contextlib import suppress
from typing import Annotated

import typer

from bot.cli.opening import ConfigFile, settings_from, with_database
from bot.storage import migrate as migrations
from bot.storage import startup
from bot.storage.damage import LARGEST_ID
from bot.storage.database import Database
from bot.storage.errors import Damaged, Unusable
from cogs.privacy import requests
from cogs.privacy.queries import Erasure
from cogs.privacy.receipts import Receipts


def forget(
    user_id: Annotated[int, typer.Argument(metavar="USER_ID", min=1, max=LARGEST_ID)],
    compact: Annotated[
        bool,
        typer.Option("--compact", help="Rewrite a SQLite file of any size. Stop the bot first."),
    ] = False,
    config: ConfigFile = None,
) -> None:
    """Do for a user all that /forget-me does. The bot may be running."""

    from bot.client import USER_DATA

    settings = settings_from(config)

    async def work(database: Database) -> None:
        with suppress(Damaged):  # It is rebuilt next, if it can be.
            if await migrations.inspect(database) is None:
                raise Unusable(f"There is no database yet at {database}.")
        await startup.prepare(database, settings)
        erasure = Erasure(database, USER_DATA)
        known, receipts = await erasure.is_known(user_id), Receipts(erasure, settings)
        await receipts.catch_up(time.time())
        await receipts.forget(user_id, time.time())
        everywhere = await requests.carried_out(database, user_id)
        if not await database.erase_deleted(compact):
            raise Unusable(
                f"User {user_id} is deleted, but {database} is too busy, or its disk too full, "
                "for its files to be cleared. Run this again."
            )
        print(f"User {user_id} is forgotten." if known else f"Nothing is kept on user {user_id}.")
        if not everywhere:
            print("When the bot next runs, it takes away their seats and any champion's role.")

    with_database(settings, work)
