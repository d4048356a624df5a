"""The leaderboard as people use it: its picture, menus and own line, and a summary's climb."""

import pytest

from bot.engine.modes import Mode
from tests.support.club import buttons_of, labels, open_club, said, text_of

DAY = 86_400

pytestmark = pytest.mark.usefixtures("any_length_is_rated")


def menus(board):
    return [each for each in buttons_of(board) if hasattr(each, "options")]


def picked(board):
    return [option.label for menu in menus(board) for option in menu.options if option.default]


async def pick(who, board, label):
    options = [(menu, option) for menu in menus(board) for option in menu.options]
    menu, value = next((menu, each.value) for menu, each in options if each.label == label)
    return await who.select(board, [value], custom_id=menu.custom_id)


async def opened(club, who, **options):
    return (await club.slash(who, "leaderboard", **options)).response


async def test_menus_change_the_board_after_a_restart(club):
    await club.beat(club.alice, club.bob, mode="wild")
    await club.beat(club.bob, club.carol)
    board = await opened(club, club.alice)
    await club.restart()
    for label in ("Best streak", "This week", "Classic War"):
        await pick(club.alice, board, label)
    assert picked(board) == ["Best streak", "This week", "Classic War"]
    assert "🥇 Bob · 1 in a row" in text_of(board)
    assert "Alice" not in text_of(board)
    await pick(club.alice, board, "Daily deal")
    assert (picked(board), labels(board)) == (["Daily deal", "This week"], ["Play today's deal"])


async def test_the_daily_board_opens_on_today_and_the_others_on_all_time(club):
    board = await opened(club, club.alice)
    await pick(club.alice, board, "Daily deal")
    assert picked(board) == ["Daily deal", "Today"]
    await pick(club.alice, board, "Wins")
    assert picked(board) == ["Wins", "All time", "All modes"]
    assert len(menus(board)[2].options) == 1 + len(Mode)


async def test_a_pick_on_someone_elses_board_gives_a_private_copy(club):
    await club.beat(club.alice, club.bob)
    board = await opened(club, club.alice)
    assert "Your rank · #2\nGap to #1: 1 win" in said(await pick(club.bob, board, "This month"))
    assert picked(board) == ["Wins", "All time", "All modes"]
    assert "Your rank · #1\nNobody is ahead of you." in text_of(board)
    assert "You are not on this board yet." in await club.board(club.carol)


async def test_the_button_of_an_empty_board_opens_a_match(club):
    await club.click(club.bob, "Play a friend", await opened(club, club.alice))
    assert [player.user_id for player in club.match.players] == [club.bob.id]


async def test_a_summary_and_the_board_tell_who_climbed(club):
    for winner in (club.alice, club.alice, club.bob):
        await club.beat(winner, club.carol)
        assert "climbs" not in club.text
    await club.wait(DAY)
    await club.beat(club.bob, club.carol)
    assert "📈 Bob climbs to #1 on the leaderboard." in club.text
    await club.beat(club.bob, club.carol)
    assert "climbs" not in club.text
    board = await club.board()
    assert "Bob · 3 wins, 0 losses ▲1" in board
    assert "Alice · 2 wins, 0 losses ▼1" in board
    await club.wait(DAY)
    assert "▲" not in await club.board()


async def test_a_rating_is_provisional_and_ranks_last_until_five_rated_matches(club):
    for number in range(1, 6):
        await club.beat(club.alice, club.bob, mode="wild")
        assert ("🌱" in club.text) == ("🌱" in await club.board(by="rating")) == (number < 5)
    await club.beat(club.carol, club.member("Dave"), mode="wild")
    board = await club.board(club.carol, by="rating")
    assert "🥈 Bob" in board
    assert "🥉 Carol · 1,105\n1 win, 0 losses · 100% · 🌱 Provisional" in board
    assert "Provisional ratings rank below the rest." in board


@pytest.mark.parametrize("pictures", [True, False])
async def test_a_board_has_its_lines_with_or_without_the_picture(tmp_path, monkeypatch, pictures):
    async with open_club(monkeypatch, database=str(tmp_path / "war.db"), pictures=pictures) as club:
        await club.beat(club.alice, club.bob)
        board = await opened(club, club.alice)
        for label in ("Win rate", "Rating", "Daily deal", "Wins"):
            await pick(club.alice, board, label)
            assert bool(board.embeds[0].image.url) == pictures
        assert "Alice · 1 win, 0 losses" in text_of(board)
