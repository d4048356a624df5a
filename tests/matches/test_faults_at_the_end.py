"""A step at a match's end that the database refuses is our fault, and no lost race."""

from sqlalchemy import insert

from bot.storage.schema import servers
from tests.support.club import open_club, said


async def test_a_refused_step_is_logged_and_told(either_database, monkeypatch, caplog, faulty):
    async with open_club(monkeypatch, database=either_database, pictures=False) as club:

        async def clash(connection):
            await connection.execute(insert(servers), {"guild_id": club.guild.id})

        await club.solo(rounds=3)
        with monkeypatch.context() as broken:
            broken.setattr(club.env.bot.core.live.steps[0], "at_end", lambda *_: [clash])
            assert "something went wrong" in said(await club.click(club.alice, "Play to the end"))
        assert "IntegrityError" in caplog.text
        assert "another process" not in caplog.text
        await club.click(club.alice, "Play to the end")
        assert club.over
