"""`warbot forget`."""

from typing import Annotated

import typer

from bot.cli.opening import ConfigFile, settings_from, with_database
from bot.storage import forget_user
from bot.storage import migrate as migrations
from bot.storage.damage import LARGEST_ID
from bot.storage.database import Database
from bot.storage.errors import Unusable


def forget(
    user_id: Annotated[int, typer.Argument(metavar="USER_ID", min=1, max=LARGEST_ID)],
    compact: Annotated[
        bool,
        typer.Option("--compact", help="Rewrite a SQLite file of any size. Stop the bot first."),
    ] = False,
    config: ConfigFile = None,
) -> None:
    """Delete a user's name, results and ratings, as /forget-me does. The bot may be running."""

    async def work(database: Database) -> None:
        if await migrations.inspect(database) is None:
            raise Unusable(f"There is no database yet at {database}.")
        known = await forget_user.is_known(database, user_id)
        erased = await forget_user.forget(database, user_id, compact)
        if seated := await forget_user.live_matches(database, user_id):
            raise Unusable(
                f"User {user_id} is still in match {', '.join(seated)}. Their other data is "
                "deleted; run this again once that is over."
            )
        if not erased:
            raise Unusable(
                f"User {user_id} is deleted, but {database} is too busy for its files to be "
                "cleared. Run this again."
            )
        print(f"User {user_id} is forgotten." if known else f"Nothing is kept on user {user_id}.")

    with_database(settings_from(config), work)
