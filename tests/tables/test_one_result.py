"""Summaries, boards, /stats and Rivals tell of one result, and of people by their present names."""

import re
import sqlite3
from contextlib import closing
from itertools import permutations

import pytest

from cogs.standings.queries.leaderboard import Measure
from tests.cogs.standings.test_standings import DAY, everything_stored, stats
from tests.support import phases
from tests.support.club import labels, said, text_of

INVISIBLE = "\u3164"

pytestmark = pytest.mark.usefixtures("any_length_is_rated")


def rename(club, member, nickname):
    club.env.backend.edit_member(club.guild.id, member.id, {"nick": nickname})


async def forget(club, who):
    await club.click(who, "Forget me", (await club.slash(who, "forget-me")).response)


async def reset(club):
    question = (await club.slash(club.admin, "war-admin reset-leaderboard")).response
    await club.click(club.admin, "Reset leaderboard", question)


async def rivals(club, who):
    """Wins and losses against each."""
    section = (await stats(club, who)).partition("Rivals\n")[2].partition("Recent")[0]
    found = re.findall(r"(.+) · (\d+) wins?, (\d+) loss", section)
    return {name: (int(wins), int(losses)) for name, wins, losses in found}


@pytest.mark.parametrize("mode", ["wild", "hand", "classic"])
@pytest.mark.parametrize(("people", "computers"), [(2, 1), (3, 1), (2, 2)])
async def test_when_every_person_resigns_nobody_beat_anybody(club, mode, people, computers):
    players = [club.alice, club.bob, club.carol][:people]
    await club.lobby(players, computers, mode=mode)
    for player in players:
        await club.resign(player)
    assert club.over
    assert not re.search("rated|Head to head", club.text)
    assert (await club.board()).count("0 wins, 1 loss") == people
    assert "Nobody is rated" in await club.board(by="rating")
    for player in players:
        assert await rivals(club, player) == {}


@pytest.mark.parametrize("order", list(permutations(["Alice", "Bob", "Carol"])))
async def test_outcome_ratings_and_rivals_all_follow_the_places(club, order):
    third, second, first = (getattr(club, name.lower()) for name in order)
    await club.lobby([club.alice, club.bob, club.carol], computers=1)
    for player in (first, second, third):
        await club.click(player, "Flip")
    await club.resign(third)
    await club.resign(second)
    await club.click(first, "Play to the end")
    assert re.findall("Alice|Bob|Carol", await club.board(by="rating")) == list(order[::-1])
    assert f"🥇 {order[2]} · 1 win, 0 losses" in await club.board()
    assert await rivals(club, first) == {order[0]: (1, 0), order[1]: (1, 0)}
    assert await rivals(club, second) == {order[0]: (1, 0), order[2]: (0, 1)}
    await forget(club, first)
    assert await rivals(club, second) == {order[0]: (1, 0)}


async def test_a_match_that_no_person_won_leaves_earlier_ratings_and_rivalries_alone(club):
    await club.beat(club.alice, club.bob, mode="wild")
    ratings = club.sql("SELECT * FROM members")
    club.stack("2S 3S", "4H 5H", "AD KD", holding=("", "", ""))
    await club.lobby([club.alice, club.bob], computers=1)
    await club.resign(club.alice)
    await club.resign(club.bob)
    assert club.sql("SELECT * FROM members") == ratings
    assert await rivals(club, club.bob) == {"Alice": (0, 1)}


@pytest.mark.parametrize("restart", [False, True])
async def test_a_reset_empties_every_board_and_leaves_rematch_working(club, restart):
    await club.beat(club.alice, club.bob, mode="wild")
    await reset(club)
    if restart:
        await club.restart()
    for by in Measure:
        assert "Nobody" in await club.board(by=by.value)
    for player in (club.alice, club.bob):
        assert (await stats(club, player)).endswith("Start one with /war play.")
    await club.click(club.alice, "Rematch")
    await club.click(club.bob, "Accept")
    await club.both("Play to the end")
    assert "Alice · 1,105" in await club.board(by="rating")
    assert await rivals(club, club.alice) == {"Bob": (1, 0)}


async def test_what_a_reset_leaves_goes_with_forget_me_or_with_the_moves(club):
    await club.beat(club.alice, club.bob, mode="wild")
    await reset(club)
    await forget(club, club.bob)
    assert not re.search(f"Bob|{club.bob.id}", everything_stored(club))
    assert "no longer" in said(await club.click(club.alice, "Rematch"))
    await club.wait(31 * DAY)
    assert not re.search(f"Alice|{club.alice.id}", everything_stored(club))


async def with_a_panel_open(club):
    await phases.pick(club)
    await club.panel(club.bob, "My hand")


async def beside_a_computer(club):
    club.stack("AS KS", "2H 3H", "4D 5D", holding=("", "", ""))
    await club.lobby([club.alice, club.bob], computers=1)
    await club.both("Flip")


@pytest.mark.parametrize("phase", [*phases.LIVE, with_a_panel_open, beside_a_computer])
async def test_nothing_sent_after_forget_me_tells_of_that_person(club, phase):
    await club.beat(club.bob, club.alice, mode="wild")
    await phase(club)
    dealt = club.match.game is not None
    begun = dealt and club.match.game.rounds > 0
    rated = begun and club.match.mode in ("wild", "hand")
    question = (await club.slash(club.bob, "forget-me")).response
    mark = club.mark
    await club.click(club.bob, "Forget me", question)
    if dealt and not club.over:
        await club.click(club.alice, "Play to the end")
    assert club.text.count("rated 1") + club.text.count("rated 9") == rated
    assert ("Alice · 1 win, 1 loss" in await club.board()) == begun
    assert not re.search(f"Bob|{club.bob.id}|Head to head|1,105", club.sent(mark))


@pytest.mark.parametrize("use", ["command", "click"])
async def test_boards_follow_a_rename_once_the_member_uses_the_bot(club, use):
    await club.beat(club.alice, club.bob)
    rename(club, club.bob, "Robert")
    assert "Bob" in await club.board()
    await (
        club.slash(club.bob, "war rules") if use == "command" else club.click(club.bob, "Rematch")
    )
    assert "Robert" in await club.board()
    assert await rivals(club, club.alice) == {"Robert": (1, 0)}


async def test_the_board_that_a_renamed_member_asks_for_has_their_new_name(club):
    await club.beat(club.alice, club.bob)
    rename(club, club.bob, "Robert")
    assert "Robert" in await club.board(club.bob)


@pytest.mark.parametrize(
    ("played_before", "restart"), [(False, False), (True, False), (True, True)]
)
async def test_a_match_does_not_write_back_the_name_that_it_began_with(
    club, played_before, restart
):
    if played_before:
        await club.beat(club.alice, club.bob)
    await club.duel("2S 3S", "4H 5H", mode="classic")
    await club.both("Flip")
    rename(club, club.bob, "Robert")
    await club.slash(club.bob, "war rules")
    if restart:
        await club.restart()
    await club.resign(club.alice)
    assert "Robert" in await club.board()


async def test_using_the_bot_stores_no_name_of_a_stranger_or_of_someone_forgotten(club):
    await club.beat(club.alice, club.bob)
    await forget(club, club.bob)
    rename(club, club.bob, "Robert")
    for who in (club.bob, club.carol):
        await club.slash(who, "war rules")
    assert club.sql("SELECT name FROM members") == [("Alice",)]


async def test_a_rename_that_cannot_be_saved_fails_no_answer_and_is_saved_later(club):
    await club.beat(club.alice, club.bob)
    rename(club, club.bob, "Robert")
    with closing(sqlite3.connect(club.config.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "Robert" in await club.board(club.bob)
    assert "Bob" in await club.board()
    await club.slash(club.bob, "war rules")
    assert "Robert" in await club.board()


@pytest.mark.parametrize(("nickname", "shown"), [("Sam", "Sam"), (INVISIBLE, "Player")])
async def test_namesakes_are_told_apart_in_the_same_way_everywhere(club, nickname, shown):
    for member in (club.alice, club.bob):
        rename(club, member, nickname)
    await club.beat(club.bob, club.alice)
    await club.beat(club.bob, club.carol)
    board = await club.board()
    assert f"🥇 {shown} (2) · 2 wins" in board
    assert f"#2 {shown} · 0 wins" in board
    assert f"### {shown} (2)\n" in await stats(club, club.carol, player=club.bob)
    assert await rivals(club, club.bob) == {shown: (1, 0), "Carol": (1, 0)}
    assert await rivals(club, club.carol) == {f"{shown} (2)": (0, 1)}


@pytest.mark.parametrize(
    ("by", "medals"), [("wins", 1), ("win-rate", 1), ("streak", 1), ("wars", 0), ("pot", 1)]
)
async def test_a_score_of_nought_earns_no_medal(club, by, medals):
    for _ in range(5 if by == "win-rate" else 1):
        await club.beat(club.alice, club.bob)
    board = await club.board(by=by)
    assert "Bob" in board
    assert len(re.findall("[🥇🥈🥉]", board)) == medals


async def test_turning_someone_elses_page_gives_a_private_copy(club):
    winners = [club.member(f"Winner{number}") for number in range(11)]
    for winner in winners:
        await club.beat(winner, club.bob)
    board = (await club.slash(club.bob, "leaderboard")).response
    before = text_of(board)
    turned = await club.click(winners[0], "Next", board)
    assert "Your rank\n🥇 Winner0" in said(turned)
    assert text_of(board) == before
    await club.click(winners[0], "Previous", turned.response)
    assert labels(turned.response) == ["Next", "Play a friend"]


async def test_your_own_stats_say_you_and_anyone_elses_say_they(club):
    for _ in ("before any match", "after one"):
        for own in (
            await stats(club, club.alice),
            await stats(club, club.alice, player=club.alice),
        ):
            assert set(re.findall("You|The", own)) == {"You"}
        assert set(re.findall("You|The", await stats(club, club.bob, player=club.alice))) == {"The"}
        await club.beat(club.alice, club.bob, mode="wild")


async def test_one_of_anything_is_singular_in_the_standings(club):
    await club.duel("7S 2S 9S", "7H 2H 3H", mode="classic")
    await club.both("Flip", times=2)
    screens = [await club.board(by=by.value) for by in Measure]
    screens += [await stats(club, who, player=club.alice) for who in (club.alice, club.bob)]
    assert "1 war" in screens[-1]
    assert not re.search(r"\b1 (?!loss\b)[a-z]+s\b", "\n".join(screens))
