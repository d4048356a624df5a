"""What members have earned in a server."""

from sqlalchemy import func, select

from bot.engine.computer import Level
from bot.storage.database import Database
from bot.storage.schema import results


async def levels_beaten(database: Database, guild_id: int, user_id: int) -> set[Level]:
    theirs = (results.c.guild_id == guild_id) & (results.c.user_id == user_id)
    query = select(func.coalesce(results.c.level, Level.NORMAL)).distinct()
    async with database.read() as connection:
        won = query.where(theirs, ~results.c.ranked, results.c.outcome == "win")
        found = set(await connection.scalars(won))
    return {level for level in Level if level in found}
