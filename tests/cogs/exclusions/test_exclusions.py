"""/war-admin exclude: off every board, title and prize, until a manager lifts it."""

import asyncio
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from bot.matches.view import Person
from bot.runtime.calendar import DAY, HOUR
from bot.runtime.refusals import Refused
from bot.ui.frames.buttons import Click
from cogs.exclusions.screens import EXCLUDE
from cogs.standings.queries.leaderboard import Measure
from cogs.tournaments.tournament import Tournament
from tests.cogs.morning import test_morning as morning
from tests.cogs.seasons import test_seasons as seasons
from tests.support import contests
from tests.support.club import labels, open_club, said, text_of
from tests.support.knockout import Knockout

NOTICE = "A manager has excluded you"
COUNTED = "SELECT user_id, outcome, rating_after FROM results WHERE ranked ORDER BY user_id"


@pytest.fixture
async def either(either_database, monkeypatch):
    async with open_club(monkeypatch, database=either_database, pictures=False) as club:
        yield club


async def exclude(club, who, **off):
    done = await club.confirm(club.admin, "war-admin exclude", player=who, **off)
    assert "Done." in text_of(done.response)


async def listed(club):
    return said(await club.slash(club.admin, "war-admin exclude"))


async def boards_with(club, who):
    return {by for by in Measure if who.name in await club.board(club.admin, by=by.value)}


async def test_every_board_leaves_them_out_until_it_is_lifted(either):
    club = either
    champion = await (await Knockout(club, 3).start()).play_out()
    rival = club.member("Rita")
    for _ in range(5):
        await club.rated(champion, rival)
    await morning.play(club, champion)
    assert await boards_with(club, champion) == set(Measure)
    await exclude(club, champion)
    await club.restart()
    assert await boards_with(club, champion) == set()
    assert "Rita" in await club.board()
    assert champion.name in await listed(club)
    await exclude(club, champion, off=True)
    assert await boards_with(club, champion) == set(Measure)
    assert "Nobody is excluded" in await listed(club)


async def test_what_they_play_meanwhile_never_counts_for_anyone(either):
    club = either
    await exclude(club, club.alice)
    await club.rated(club.alice, club.bob)
    assert "rated" not in club.text.lower()
    assert "This match does not count on any board." in club.text
    await morning.play(club, club.alice)
    result = said(await club.slash(club.alice, "war daily"))
    assert "Alice" in result
    assert ("does not count here" in result, "Your rank" in result) == (True, False)
    await club.beat(club.alice, club.bob)
    await club.beat(club.bob, club.alice)
    summary = club.table
    await exclude(club, club.alice, off=True)
    await club.slash(club.alice, "war daily")
    assert await boards_with(club, club.alice) == await boards_with(club, club.bob) == set()
    await club.click(club.bob, "Rematch", summary)
    await club.click(club.alice, "Accept")
    await club.both("Play to the end")
    assert "Alice" in await club.board()


@pytest.mark.parametrize("when", ["before", "during"])
@pytest.mark.parametrize("then", ["resign", "forget-me", "lift"])
async def test_no_way_out_of_a_match_feeds_the_opponent(club, when, then):
    club.seed(1)
    if when == "before":
        await exclude(club, club.alice)
    await club.duel()
    while club.round <= 11:
        await club.both(labels(club.table)[0])
    if when == "during":
        await exclude(club, club.alice)
    await club.restart()
    if then == "lift":
        await exclude(club, club.alice, off=True)
    await (club.confirm(club.alice, then) if then == "forget-me" else club.resign(club.alice))
    assert club.over
    assert club.sql(COUNTED) == club.sql("SELECT 1 FROM members WHERE mu IS NOT NULL") == []
    assert "does not count" in club.text


@pytest.mark.parametrize("wins", [False, True])
async def test_others_at_the_table_keep_their_result_unless_the_excluded_won(club, wins):
    await exclude(club, club.alice if wins else club.carol)
    club.stack("AS 3S", "2H", "4D", holding=("", "", ""))
    await club.lobby(players := [club.alice, club.bob, club.carol], mode="wild")
    for player in reversed(players):
        await club.click(player, "Play to the end")
    stood = [(club.alice.id, "win", None), (club.bob.id, "loss", None)]
    assert (club.over, club.sql(COUNTED)) == (True, [] if wins else stood)
    assert ("does not count" in club.text, "changes no ratings" in club.text) == (wins, not wins)


async def test_they_are_told_once_in_private_and_a_flip_reads_nothing_more(club, caplog):
    await club.duel(mode="classic")
    await exclude(club, club.alice)
    await club.restart()
    assert not (await club.click(club.bob, "Flip")).followups
    assert NOTICE in said(await club.click(club.alice, "Flip"))
    await exclude(club, club.carol)  # Who has yet to be told.
    club.sql("ALTER TABLE exclusions RENAME TO out_of_reach")
    for player in (club.alice, club.bob):
        assert not (await club.click(player, "Flip")).followups
    assert "exclusions" not in caplog.text
    club.sql("ALTER TABLE out_of_reach RENAME TO exclusions")
    await club.restart()
    await club.slash(club.alice, "stats")
    await club.both("Play to the end")
    assert club.sent().count(NOTICE) == 1
    assert not any("exclu" in text_of(message).lower() for message in club.public())


@pytest.mark.parametrize("returns", [False, True])
async def test_it_outlasts_forgetting_and_can_still_be_lifted(either, returns):
    club = either
    await exclude(club, club.alice)
    await club.slash(club.alice, "stats")
    assert "only a hash" not in said(await club.slash(club.bob, "forget-me"))
    assert "only a hash" in said(await club.slash(club.alice, "forget-me"))
    await club.confirm(club.alice, "forget-me")
    await club.restart()
    assert "1 excluded player used /forget-me" in await listed(club)
    if returns:
        await morning.play(club, club.alice)
        await club.beat(club.alice, club.bob)
        assert await boards_with(club, club.alice) == set()
        assert "Alice" in await listed(club)
    await exclude(club, club.alice, off=True)
    await club.beat(club.alice, club.bob)
    assert "Alice · 1 win" in await club.board()


async def test_a_restored_backup_forgets_the_id_again_and_keeps_the_exclusion(club):
    await exclude(club, club.alice)
    await club.slash(club.alice, "stats")
    club.sql("VACUUM INTO ?", backup := f"{club.config.database}.copy")
    await club.confirm(club.alice, "forget-me")
    old, database = map(sqlite3.connect, (backup, club.config.database))
    with closing(old), closing(database):
        old.backup(database)
    await club.restart()
    await club.wait(1)
    assert club.traces_of(club.alice) == []
    await club.beat(club.alice, club.bob)
    assert club.sql(COUNTED) == []


async def test_the_role_goes_at_once_and_the_next_month_passes_them_over(either):
    club = either
    await seasons.arranged(club)
    await club.wait(610)
    await club.beat(club.alice, club.bob)
    await club.beat(club.alice, club.bob)
    await club.beat(club.carol, club.bob)
    await exclude(club, club.alice)
    assert seasons.holders(club) == []
    await club.skip_to(2030, 5, 2)
    assert seasons.holders(club) == ["Carol"]
    assert "Alice" not in seasons.announcements(club)[1]


async def test_the_morning_post_neither_names_them_nor_comes_for_them_alone(either):
    club = either
    await morning.arranged(club)
    await exclude(club, club.alice)
    for players in ([club.alice], [club.alice, club.bob]):
        for player in players:
            await morning.play(club, player)
        await club.wait(DAY)
    (post,) = map(text_of, club.public(club.news))
    assert ("Alice" in post, "🥇 Bob" in post, "streak: 1 day" in post) == (False, True, True)


@pytest.mark.parametrize("forgotten", [False, True])
async def test_a_contest_does_not_rank_them_and_nobody_wins_by_beating_them(either, forgotten):
    club = either
    await exclude(club, club.alice)
    await club.slash(club.alice, "stats")
    if forgotten:
        await club.confirm(club.alice, "forget-me")
    card = (await club.slash(club.bob, "war contest", hours=1)).response
    assert "does not count here" in text_of(await contests.enter(club, club.alice, card))
    await contests.enter(club, club.bob, card)
    await club.wait(HOUR + 5)
    assert "Alice" not in text_of(card) + text_of(club.public()[-1])
    assert "🥇 Bob" in text_of(card)
    async with club.env.bot.database.read() as connection:
        winners = await connection.exec_driver_sql("SELECT winner_id FROM contests")
    assert winners.all() == [(None,)]
    await exclude(club, club.alice, off=True)
    assert "Alice · Skill" not in said(await club.click(club.bob, "Ranking", card))


async def test_they_leave_their_tournament_and_cannot_join_another(either):
    club = either
    knockout = await Knockout(club, 4).start()
    await exclude(club, club.alice)
    assert await knockout.play_out() is not club.alice
    await club.slash(club.alice, "stats")
    knockout = Knockout(club, 0)
    await knockout.sign_up()
    assert "cannot join" in said(await club.click(club.alice, "Join", knockout.message))
    assert "Alice" not in knockout.text


async def test_it_is_for_managers_and_for_their_own_server(club):
    asked = (await club.slash(club.admin, "war-admin exclude", player=club.alice)).response
    await club.click(club.admin, "Cancel", asked)
    for who, options, answer in [
        (club.member("Mo", manage_messages=True), {"player": club.alice}, "Manage Server"),
        (club.admin, {"player": club.alice, "off": True}, "nothing to lift"),
        (club.admin, {"player": club.computer}, "nothing to exclude"),
    ]:
        assert answer in said(await club.slash(who, "war-admin exclude", **options))
    await club.beat(club.alice, club.bob)
    club.lay_buttons(club.table, {"Yes": Click(EXCLUDE, str(club.alice.id)).custom_id})
    assert "Manage Server" in said(await club.click(club.bob, "Yes"))
    other = club.env.create_guild("Elsewhere")
    theirs = other.create_text_channel("war")
    boss = club.member("Bo", other, manage_guild=True, manage_messages=True)
    await club.confirm(boss, "war-admin exclude", channel=theirs, player=club.alice.user)
    assert "Alice" in await club.board()
    assert "Nobody is excluded" in await listed(club)


async def test_their_refused_join_refuses_nobody_who_joins_at_the_same_moment(club):
    await exclude(club, club.alice)
    knockout = await Knockout(club, 0).sign_up()
    ((id,),) = club.sql("SELECT id FROM tournaments")
    store = club.env.bot.get_cog("Tournaments").runner.tournaments
    joins = [
        store.change(id, partial(Tournament.join, person=Person(each.id, each.name)))
        for each in (club.admin, club.bob, club.alice, club.carol)
    ]
    outcomes = await asyncio.gather(*joins, return_exceptions=True)
    assert [isinstance(each, Refused) for each in outcomes] == [False, False, True, False]
    await club.click(club.bob, "Leave", knockout.message)
    assert "Carol" in knockout.text
