"""A board that has lost a page since its buttons were drawn."""

from tests.support.club import text_of


async def test_turning_to_a_page_that_has_gone_shows_the_first(club):
    for number in range(10):
        await club.beat(club.member(f"Winner{number}"), club.bob)
    board = (await club.slash(club.carol, "leaderboard")).response
    await club.confirm(club.admin, "war-admin remove-player", player=club.bob)
    await club.click(club.carol, "Next", board)
    assert ("Winner0" in text_of(board), "Bob" in text_of(board)) == (True, False)
