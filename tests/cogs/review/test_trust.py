"""Boards that a second account cannot fill, and taking a member or a match off them."""

import re

import pytest

from tests.support.club import open_club, said, text_of
from tests.support.profiles import whole_profile


def rated_results(club):
    return club.sql("SELECT count(*) FROM results WHERE rating_after IS NOT NULL")[0][0]


async def stats(club, who):
    return await whole_profile(club, who)


async def test_resigning_before_the_first_card_is_a_loss_and_nobodys_win(club):
    for _ in range(3):
        await club.duel()
        await club.resign(club.bob)
    assert "Nobody wins" in club.text
    assert "🥇" not in club.text
    board = await club.board()
    assert ("Bob · 0 wins, 3 losses" in board, "Alice" in board) == (True, False)
    assert rated_results(club) == 0
    assert "Rivals" not in await stats(club, club.bob)
    await club.click(club.alice, "Rematch")
    assert "wants a rematch" in club.text


@pytest.mark.parametrize(("people", "computers", "wins"), [(2, 1, 0), (3, 0, 1)])
async def test_at_a_bigger_table_the_others_gain_nothing_by_it(club, people, computers, wins):
    players = [club.alice, club.bob, club.carol][:people]
    await club.lobby(players, computers, rounds=10)
    await club.resign(club.alice)
    for player in players[1:]:
        await club.click(player, "Play to the end")
    assert (await club.board()).count("1 win,") == wins
    assert rated_results(club) == 2 * wins
    assert "Alice" not in await stats(club, club.bob)


@pytest.mark.parametrize(
    ("options", "rated"),
    [
        ({"mode": "wild", "rounds": 1}, False),
        ({"mode": "hand", "rounds": 10}, True),
        ({"mode": "classic", "wilds": 3, "rounds": 50}, True),
        ({"mode": "classic", "rounds": 50}, False),
        ({"mode": "speed", "rounds": 50}, False),
    ],
)
async def test_ratings_follow_the_rules_and_the_rounds_played(club, options, rated):
    await club.rated(club.alice, club.bob, **options)
    assert ("Alice" in await club.board(by="rating", mode=options["mode"])) == rated
    assert ("that takes 10 rounds" in club.text) == (options["mode"] == "wild")


async def test_the_same_people_move_ratings_five_times_a_day(either_database, monkeypatch):
    async with open_club(monkeypatch, database=either_database, pictures=False) as club:
        await club.skip_to(2030, 1, 1, 12)
        moved = []
        for _ in range(6):
            await club.rated(club.alice, club.bob)
            moved.append("· rated" in club.text)
        assert moved == [True] * 5 + [False]
        assert "5 rated matches a day" in club.text
        await club.lobby([club.alice, club.bob, club.carol], rounds=10)  # A third is no way round.
        for player in (club.alice, club.bob, club.carol):
            await club.click(player, "Play to the end")
        assert "· rated" not in club.text
        await club.rated(club.alice, club.carol)
        assert "· rated" in club.text
        await club.skip_to(2030, 1, 2)
        await club.rated(club.alice, club.bob)
        assert "· rated" in club.text


async def test_voiding_a_match_takes_back_its_results_and_points(either_database, monkeypatch):
    async with open_club(monkeypatch, database=either_database, pictures=False) as club:
        await club.rated(club.alice, club.bob)
        before = [await club.board(by=by) for by in ("wins", "rating")]
        await club.rated(club.alice, club.carol)
        id = re.search(r"Match (\w{10})", club.text)[1]
        asked = (await club.slash(club.admin, "war-admin void", match=f"`{id.lower()}`")).response
        assert "with Alice and Carol" in text_of(asked)
        with club.lagging():
            await club.click(club.admin, "Void match", asked)
        await club.click(club.admin, "Void match", asked)
        after = [await club.board(by=by) for by in ("wins", "rating")]
        assert after[0] == before[0]
        for was, now in zip(
            *(re.findall(r"· ([\d,]{3,})\n", b[1]) for b in (before, after)), strict=True
        ):
            assert abs(int(was.replace(",", "")) - int(now.replace(",", ""))) <= 1
        assert "rating" not in await stats(club, club.carol)
        assert "No such match" in said(await club.slash(club.admin, "war-admin void", match=id))


async def test_removing_a_member_who_has_left_leaves_the_others(either_database, monkeypatch):
    async with open_club(monkeypatch, database=either_database, pictures=False) as club:
        await club.rated(club.alice, club.bob)
        await club.click(
            club.bob, "Play to the end", (await club.slash(club.bob, "war daily")).response
        )
        club.guild.remove_member(club.bob)
        await club.confirm(club.admin, "war-admin remove-player", player=club.bob.user)
        for by in ("wins", "rating", "daily"):
            board = await club.board(by=by)
            assert ("Bob" in board, "Alice" in board) == (False, by != "daily")
        assert "Bob" not in await stats(club, club.alice)
        again = await club.slash(club.admin, "war-admin remove-player", player=club.bob.user)
        assert "nothing to remove" in said(again)


async def test_only_this_servers_admins_may_do_either(club):
    await club.beat(club.alice, club.bob)
    id = re.search(r"Match (\w{10})", club.text)[1]
    moderator = club.member("Mo", manage_messages=True)
    for command, options in [
        ("void", {"match": id}),
        ("remove-player", {"player": club.bob}),
        ("save-variant", {"name": "x"}),
        ("delete-variant", {"name": "x"}),
    ]:
        assert "Manage Server" in said(
            await club.slash(moderator, f"war-admin {command}", **options)
        )
    club.lay_buttons(club.table, {"Void": f"w1:void:{id}:0:0"})
    assert "Manage Server" in said(await club.click(club.bob, "Void"))
    elsewhere = club.env.create_guild("Elsewhere")
    zoe, there = (
        club.member("Zoe", elsewhere, administrator=True),
        elsewhere.create_text_channel("x"),
    )
    await club.env.settle()
    assert "No such match" in said(await club.slash(zoe, "war-admin void", there, match=id))
