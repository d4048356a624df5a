"""The leaderboard, /stats, and being forgotten."""

import pytest

from tests.support import phases
from tests.support.club import labels, said, text_of
from tests.support.profiles import whole_profile

DAY = 86_400

pytestmark = pytest.mark.usefixtures("any_length_is_rated")


async def stats(club, who, **options):
    return await whole_profile(club, who, **options)


async def test_an_empty_board_says_how_to_start(club):
    for by in ("wins", "win-rate", "rating"):
        assert "/war play" in await club.board(by=by)
    assert "/war play" in await stats(club, club.alice)


async def test_the_board_ranks_by_each_measure(club):
    for winner, loser in ["AB", "AB", "BA", "AB", "AC"]:
        players = {"A": club.alice, "B": club.bob, "C": club.carol}
        await club.beat(players[winner], players[loser], mode="wild")
    await club.duel("7S 2S 3S", "7H 2H 9H", mode="classic")
    await club.both("Flip", times=2)

    assert (await club.board()).splitlines()[1:4] == [
        "🥇 Alice · 4 wins, 2 losses · 67%",
        "🥈 Bob · 2 wins, 3 losses · 40%",
        "#3 Carol · 0 wins, 1 loss · 0%",
    ]
    assert "Carol" not in await club.board(by="win-rate")
    assert "🥇 Alice · 2 in a row" in await club.board(by="streak")
    assert "🥇 Bob · 1 war won" in await club.board(by="wars")
    assert "🥇 Bob · 6 cards" in await club.board(by="pot")
    assert "🥇 Alice · 1," in await club.board(by="rating")
    assert "🥇 Bob · 1 win, 0 losses" in await club.board(mode="classic")


async def test_weeks_begin_on_monday_and_months_on_the_first(club):
    await club.beat(club.alice, club.bob)  # On Thursday, the first of January.
    await club.wait(3.9 * DAY)
    assert "Alice" in await club.board(period="week")
    await club.wait(0.2 * DAY)
    assert "Alice" not in await club.board(period="week")
    assert "Alice" in await club.board(period="month")
    await club.wait(27 * DAY)
    assert "Alice" not in await club.board(period="month")
    assert "Alice" in await club.board()


async def test_paging_survives_a_restart_and_shows_your_own_rank(club):
    for number in range(11):
        await club.beat(club.member(f"Winner{number}"), club.bob)
    board = (await club.slash(club.bob, "leaderboard")).response
    assert "Your rank\n#12 Bob" in text_of(board)
    assert labels(board) == ["Next", "Play a friend"]
    await club.restart()
    await club.click(club.bob, "Next", board)
    assert "Page 2 of 2" in text_of(board)
    assert text_of(board).count("Bob") == 1
    assert labels(board) == ["Previous", "Play a friend"]


async def test_someone_who_has_left_the_server_keeps_their_name(club):
    await club.beat(club.alice, club.bob)
    club.guild.remove_member(club.alice)
    await club.restart()
    assert "Alice" in await club.board()


@pytest.mark.parametrize(("mode", "rated"), [("wild", True), ("hand", True), ("classic", False)])
async def test_ratings_move_only_where_choices_matter(club, mode, rated):
    await club.beat(club.alice, club.bob, mode=mode)
    assert ("rated 1,105 (+105)" in club.text) == rated
    assert ("Alice" in await club.board(by="rating")) == rated


async def test_a_match_against_the_computer_counts_only_in_stats(club):
    club.stack("AS", "2H")
    await club.slash(club.alice, "war play", opponent=club.computer)
    await club.click(club.alice, "Flip")
    assert "Nobody is on this board" in await club.board()
    assert "Against the computer\n🤖 Otto (normal) · 1 win, 0 losses" in await stats(
        club, club.alice
    )


async def test_between_people_only_their_places_count(club):
    club.stack("2S 3S", "4H", "AD KD")
    await club.lobby([club.alice, club.bob], computers=1, mode="classic")
    await club.both("Play to the end")
    assert "Otto wins" in club.text
    board = await club.board()
    assert "Alice · 1 win, 0 losses" in board
    assert "Otto" not in board


async def test_resigning_is_a_loss_even_for_the_last_person_to_do_it(club):
    await club.lobby([club.alice, club.bob], computers=1)
    await club.resign(club.alice)
    await club.resign(club.bob)
    assert (await club.board()).count("0 wins, 1 loss") == 2


async def test_servers_never_see_each_others_data(club):
    await club.beat(club.alice, club.bob)
    abroad = club.env.create_guild("Abroad")
    alice, there = abroad.add_member(club.alice.user), abroad.create_text_channel("war")
    assert "Nobody" in text_of((await club.slash(alice, "leaderboard", there)).response)
    assert "not finished a match" in text_of((await club.slash(alice, "stats", there)).response)


async def test_stats_tell_a_players_record(club):
    await club.beat(club.bob, club.alice)
    await club.beat(club.alice, club.bob, mode="wild")
    await club.beat(club.alice, club.bob)
    assert "Head to head\nAlice 2–1 Bob" in await club.review()
    record = await stats(club, club.carol, player=club.alice)
    for words in (
        "2 wins, 1 loss · 67%",
        "streak is 2",
        "Classic War · 1 win, 1 loss",
        "Rivals\nBob · 2 wins, 1 loss",
        "Recent matches\n1 🏆 Won · Classic War",
    ):
        assert words in record


def everything_stored(club):
    tables = [name for (name,) in club.sql("SELECT name FROM sqlite_master WHERE type = 'table'")]
    return repr([club.sql(f"SELECT * FROM {table}") for table in tables])


@pytest.mark.parametrize("phase", phases.ALL)
async def test_forget_me_leaves_no_trace_of_a_user_and_the_others_results_whole(club, phase):
    await club.beat(club.alice, club.bob, mode="wild")
    await phase(club)
    question = (await club.slash(club.bob, "forget-me")).response
    assert "Bob" in everything_stored(club)
    await club.click(club.bob, "Forget me", question)
    assert "Bob" not in everything_stored(club)
    assert str(club.bob.id) not in everything_stored(club)
    wins = 1 if phase in (phases.challenge, phases.lobby) else 2
    assert f"Alice · {wins} win" in await club.board()
    assert "no longer" in said(await club.click(club.alice, "Rematch", club.public()[0]))


async def test_being_forgotten_mid_match_does_not_deny_the_winner_their_rating(club):
    await club.duel()
    await club.both("Flip")
    await club.click(club.bob, "Forget me", (await club.slash(club.bob, "forget-me")).response)
    assert "Alice · 1,105" in await club.board(by="rating")


async def test_old_move_logs_are_pruned_and_results_stay(club):
    await club.duel()
    await club.both("Play to the end")
    await club.wait(29 * DAY)
    assert "holds" in said(await club.slash(club.bob, "war verify"))
    await club.wait(2 * DAY)
    assert "no record" in said(await club.slash(club.bob, "war verify"))
    assert "no longer" in said(await club.click(club.bob, "Rematch"))
    assert club.sql("SELECT * FROM moves") == []
    assert "Alice" in await club.board()


@pytest.mark.parametrize("while_down", [False, True])
@pytest.mark.slow
async def test_a_servers_data_goes_30_days_after_it_removes_the_bot(club, while_down):
    await club.beat(club.alice, club.bob)
    await club.duel()
    if while_down:
        await club.env._detach_bot()
    club.env.backend.remove_guild(club.guild.id)
    if while_down:
        await club.restart()
    await club.wait(29 * DAY)
    assert "Alice" in everything_stored(club)
    await club.wait(2 * DAY)
    assert "Alice" not in everything_stored(club)
    assert str(club.guild.id) not in everything_stored(club)


async def test_a_server_that_brings_the_bot_back_keeps_its_data(club):
    await club.beat(club.alice, club.bob)
    club.sql("UPDATE servers SET left_at = ?", club.env.now().timestamp())
    await club.restart()
    await club.wait(31 * DAY)
    assert "Alice" in await club.board()
