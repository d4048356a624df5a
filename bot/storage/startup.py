"""What a start checks and mends before the database is used."""

from bot.config import Config
from bot.storage import backup
from bot.storage.database import Database


async def prepare(database: Database, config: Config) -> None:
    await backup.prepare(database)
