"""Something to show for playing: badges, and which computer to try next."""

from bot.engine.computer import Level
from bot.feature import Feature
from cogs.badges import queries


class Badges(Feature):
    async def next_level(self, guild_id: int, user_id: int) -> Level:
        """The first computer that they have not beaten in this server, or else the strongest."""
        beaten = await queries.levels_beaten(self.core.database, guild_id, user_id)
        return next((level for level in Level if level not in beaten), Level.HARD)
