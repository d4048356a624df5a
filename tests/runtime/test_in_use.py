"""A server that added the commands without the bot user keeps its data while it uses them."""

import pytest
from sqlalchemy import select

from bot.storage.schema import daily_entries
from tests.cogs.daily.test_daily import finish
from tests.support.club import open_club

DAY = 86_400


async def on_its_boards(club):
    async with club.env.bot.database.read() as connection:
        return set(await connection.scalars(select(daily_entries.c.user_id)))


@pytest.mark.slow
@pytest.mark.parametrize("command", ["war daily", "war-admin settings", "leaderboard"])
async def test_it_is_purged_30_days_after_its_last_command(either_database, monkeypatch, command):
    async with open_club(monkeypatch, database=either_database, pictures=False) as club:
        await finish(club, club.alice)
        club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
        await club.wait(29 * DAY)
        await club.slash(club.admin, command)
        await club.wait(29 * DAY)
        assert club.alice.id in await on_its_boards(club)
        await club.wait(2 * DAY)
        assert not await on_its_boards(club)
