"""What `warbot check` says about damaged rows. Nothing is changed."""

from collections.abc import AsyncIterator

from bot.matches import snapshot
from bot.matches.settings import EVERY_SETTING, parse_settings
from bot.storage import servers
from bot.storage.database import Database
from bot.storage.matches import MatchStore


async def damage(database: Database, store: MatchStore) -> AsyncIterator[str]:
    async for saved, fault in store.examine():
        try:
            if saved.snapshot is not None and not fault:
                snapshot.decode(saved.snapshot)
        except snapshot.Unreadable as error:
            fault = str(error)
        if fault:
            yield (
                f"Match {saved.id} cannot be read ({fault}). "
                "The next start closes it with no result, and frees its channel."
            )
    for guild_id, text in await servers.all_settings(database):
        if damaged := parse_settings(text).damaged:
            named = "every setting" if EVERY_SETTING in damaged else ", ".join(damaged)
            yield (
                f"The settings of server {guild_id} are damaged. The bot uses the default for "
                f"{named}, until an admin saves them with /war-admin settings."
            )
