"""A board reads its members' totals once, even when somebody is new."""

from sqlalchemy import Engine, event, insert

from benchmarks import stock
from benchmarks.history import write_history
from bot.runtime.calendar import Calendar
from bot.storage.schema import members
from cogs.standings.boards import Board
from tests.support.loopback import Rig


async def test_a_newcomer_does_not_have_everyone_read_again(tmp_path):
    rig, statements = Rig(tmp_path, schema=False), []
    channel, board = rig.channel(), Board.parse("rating.all.")
    await write_history(rig, channel, 1_000)

    def note(connection, cursor, statement, *_):
        statements.append(statement)

    async with stock.opened(rig) as database:
        before = await board.page(database, channel.guild.id, Calendar(), 0)
        async with database.write() as connection:
            newcomer = {"guild_id": channel.guild.id, "user_id": 7, "name": "New"}
            await connection.execute(insert(members), newcomer)
        event.listen(Engine, "before_cursor_execute", note)
        try:
            assert await board.page(database, channel.guild.id, Calendar(), 0) == before
        finally:
            event.remove(Engine, "before_cursor_execute", note)
    of_members = [each for each in statements if "FROM members" in each]
    assert len([each for each in of_members if "members.user_id IN" not in each]) == 1
