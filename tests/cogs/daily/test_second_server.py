"""An attempt that was finished in one server, and is then opened in another."""

from tests.cogs.daily.test_daily import finish, opened, score
from tests.cogs.daily.test_time_zones import abroad


async def test_it_joins_a_board_that_has_been_read_without_it(club):
    alice, elsewhere = await abroad(club, "UTC")
    await club.beat(club.alice, club.bob)
    result = await finish(club, alice, elsewhere)
    assert "Alice" not in await club.board(by="daily", period="all")
    await opened(club, club.alice)
    assert f"Alice · {score(result)}" in await club.board(by="daily", period="all")
