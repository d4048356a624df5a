"""Making a database ready without the rest of a start, which needs settings."""

from bot.storage import backup, migrate
from bot.storage.database import Database


async def prepare(database: Database) -> None:
    await backup.bring_up_to_date(database, await migrate.inspect(database))
