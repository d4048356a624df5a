"""Tournaments: signing up, the bracket, and everything that must not stall one."""

import re

import discord
import pytest

from tests.support.club import labels, open_club, said, text_of
from tests.support.knockout import Knockout


async def test_a_whole_tournament_on_either_database(either_database, monkeypatch):
    async with open_club(monkeypatch, database=either_database) as club:
        knockout = await Knockout(club, 5).start()
        assert "Byes: Alice, Bob and Carol" in knockout.text
        assert len(knockout.message.attachments) == 1
        for thread, players in knockout.tables():  # One of them is a semi-final between two byes.
            table = club.table_in(thread)
            assert all(player.mention in table.content for player in players)
            assert ("Flip" in labels(table), thread.mention in knockout.text) == (True, True)
        assert sorted(club.pinged()) == sorted(player.id for player in knockout.players[1:])

        champion = await knockout.play_out()
        assert len(club.threads()) == 4
        assert (f"{champion.name} wins!" in knockout.text, labels(knockout.message)) == (True, [])
        assert f"🥇 {champion.name} · 1 tournament title" in await club.board(by="titles")
        assert "1 tournament title" in text_of((await club.slash(champion, "stats")).response)
        assert sum(map(int, re.findall(r"(\d+) wins?,", await club.board()))) == 4
        await club.confirm(champion, "forget-me")
        assert "Nobody has won" in await club.board(by="titles")
        assert labels((await club.slash(club.admin, "war tournament")).response)[0] == "Join"


async def test_who_may_open_start_and_cancel_one(club):
    assert "Manage Events" in said(await club.slash(club.alice, "war tournament"))
    host = club.member("Eve", manage_events=True)
    message = (await club.slash(host, "war tournament")).response
    assert "Nobody has joined" in text_of(message)
    for player in (club.alice, club.bob):
        await club.click(player, "Join", message)
    assert "already in" in said(await club.click(club.alice, "Join", message))
    assert "not in this" in said(await club.click(club.carol, "Leave", message))
    assert "at least 3" in said(await club.click(host, "Start", message))
    for label in ("Start", "Cancel"):
        assert "tournament's host" in said(await club.click(club.alice, label, message))
    await club.click(club.alice, "Leave", message)
    assert "1 has joined\nBob" in text_of(message)
    for who in (club.carol, club.admin):
        assert "1 has joined" in said(await club.slash(who, "war tournament"))
    await club.click(
        host, "Cancel tournament", (await club.click(host, "Cancel", message)).response
    )
    assert ("was cancelled" in text_of(message), labels(message)) == (True, [])
    assert club.sql("SELECT * FROM tournaments") == []


async def test_seeds_follow_ratings(club):
    await club.rated(club.bob, club.carol)
    winner, loser = (club.bob, club.carol)[:: 1 if "Bob wins" in club.text else -1]
    knockout = await Knockout(club, 3).start()
    assert f"Byes: {winner.name}" in knockout.text
    assert knockout.tables()[0][1] == [club.alice, loser]


@pytest.mark.parametrize("joined", [2, 3])
async def test_it_starts_by_itself_even_if_the_bot_was_down_or_is_off_with_too_few(club, joined):
    for minutes in (0, 10_081):
        refused = await club.slash(club.admin, "war tournament", starts_in=minutes)
        assert "from 1 to 10,080" in said(refused)
    knockout = await Knockout(club, joined).sign_up(starts_in=10_080)
    await club.restart(down_for=10_079 * 60)
    assert "Join" in labels(knockout.message)
    await club.wait(61)
    assert len(knockout.tables()) == joined - 2
    assert ("fewer than 3" in knockout.text) == (joined == 2)


async def test_a_draw_is_replayed_in_the_same_thread(club):
    club.stack("7S", "7H")
    knockout = await Knockout(club, 3).start(mode="classic")
    ((thread, players),) = knockout.tables()
    club.stack("AS", "2H")
    for player in players:
        await knockout.click(player, "Flip", thread)
    assert "That was a draw" in club.table_in(thread).content
    assert len(club.threads()) == 1
    assert await knockout.play_out() is club.alice
    assert "Bob beat Carol" in knockout.text


async def test_someone_who_never_comes_forfeits_and_that_is_nobodys_win(club):
    knockout = await Knockout(club, 3).start()
    ((thread, _),) = knockout.tables()
    await knockout.click(club.carol, "Flip", thread)
    await club.wait(61)
    assert "You forfeit it" in club.public(thread)[-1].content
    await club.wait(61)
    assert "Carol by walkover against Bob" in knockout.text
    assert club.sql("SELECT * FROM results") == []


async def test_someone_who_came_and_left_is_sat_in_for(club):
    knockout = await Knockout(club, 3).start()
    ((thread, _),) = knockout.tables()
    await knockout.click(club.bob, "Flip", thread)
    await knockout.click(club.carol, "Play to the end", thread)
    await club.wait(125)
    assert " beat " in knockout.text
    assert len(club.sql("SELECT * FROM results")) == 2


async def test_a_resignation_and_a_moderators_end_each_send_someone_through(club):
    knockout = await Knockout(club, 4).start(mode="classic")
    (club.channel, (alice, _)), (thread, players) = knockout.tables()
    await club.resign(alice)
    for player in players:
        await knockout.click(player, "To next war", thread)
    await club.confirm(club.admin, "war-admin end", channel=thread)
    assert "P4 by walkover against Alice" in knockout.text
    assert await knockout.play_out() is not alice


@pytest.mark.parametrize("who", ["alice", "bob", "admin"])
async def test_being_forgotten_while_waiting_playing_or_hosting(club, who):
    knockout, gone = await Knockout(club, 3).start(), getattr(club, who)
    await club.confirm(gone, "forget-me")
    assert gone.name not in knockout.text
    assert club.traces_of(gone) == []
    assert await knockout.play_out() is not gone


async def test_a_deleted_thread_is_made_again_and_then_the_channel_is_used(club):
    knockout = await Knockout(club, 3).start()
    for _ in range(3):
        ((thread, players),) = knockout.tables()
        assert players == [club.bob, club.carol]
        club.env.backend.delete_channel(thread.id)
        await club.env.settle()
    assert knockout.tables() == [(club.channel, [club.bob, club.carol])]


@pytest.mark.parametrize("while_down", [False, True])
async def test_a_deleted_bracket_comes_back(club, while_down):
    knockout = await Knockout(club, 3).start()
    old = knockout.message
    if while_down:
        del club.env.backend.messages[club.channel.id][old.id]
        await club.restart()
    else:
        await club.admin.delete(old)
    assert knockout.message.id > old.id
    assert f"{(await knockout.play_out()).name} wins!" in knockout.text


async def test_a_damaged_match_is_played_again(club, faulty):
    knockout = await Knockout(club, 3).start()
    club.sql("UPDATE matches SET snapshot = '{}'")
    await club.restart()
    assert await knockout.play_out()


@pytest.mark.parametrize("how", ["button", "war-admin end"])
async def test_cancelling_asks_first_and_closes_its_matches(club, how):
    knockout = await Knockout(club, 4).start()
    if how == "button":
        asked = (await club.click(club.admin, "Cancel", knockout.message)).response
    else:
        asked = (await club.slash(club.admin, how)).response
    assert len(knockout.tables()) == 2
    await club.click(club.admin, "Cancel tournament", asked)
    assert ("was cancelled" in knockout.text, knockout.tables()) == (True, [])
    assert all("called off" in text_of(club.table_in(thread)) for thread in club.threads())
    assert club.sql("SELECT * FROM titles UNION ALL SELECT *, 0, 0 FROM entrants") == []


async def test_deleting_its_channel_ends_it(club):
    await Knockout(club, 3).start()
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    assert club.sql("SELECT id FROM tournaments UNION SELECT id FROM matches WHERE live") == []


async def test_without_threads_it_says_so_and_plays_one_match_at_a_time(club):
    denied = {club.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)}
    club.channel = club.guild.create_text_channel("no", overwrites=denied)
    knockout = await Knockout(club, 4).sign_up()
    assert "Create Public Threads" in knockout.text
    await club.click(club.admin, "Start", knockout.message)
    assert len(knockout.tables()) == 1
    assert await knockout.play_out()
    assert club.threads() == []


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (400, 160006), (503, 0)])
async def test_a_thread_that_discord_refuses_stalls_nothing(club, status, code):
    club.env.inject_error("POST", "/channels/*/threads", status=status, code=code)
    knockout = await Knockout(club, 3).start()
    await club.wait(11)
    assert await knockout.play_out()


async def test_a_restart_after_every_click_changes_nothing(club):
    knockout = await Knockout(club, 4).start()
    while tables := knockout.tables():
        channel, players = tables[0]
        for player in players:
            await club.restart()
            await knockout.click(player, "Play to the end", channel)
    await club.restart()
    assert knockout.champion
    assert len(club.threads()) == len(club.sql("SELECT id FROM matches")) == 3


async def test_64_long_names_stay_text_and_fit_and_a_65th_is_turned_away(club):
    knockout = Knockout(club, 0)
    knockout.players = [club.member(f"{n:02}@everyone" + "_*" * 10) for n in range(64)]
    await knockout.sign_up()
    assert "is full" in said(await club.click(club.alice, "Join", knockout.message))
    await club.click(club.admin, "Start", knockout.message)
    told = knockout.message.embeds[0].description
    assert all(thread.mention in told for thread in club.threads())
    assert (len(club.threads()), "@everyone" in told) == (32, False)


@pytest.mark.parametrize("column", ["snapshot", "seq", "host_id"])
async def test_a_damaged_tournament_frees_its_channel_or_plays_on(club, faulty, column):
    knockout = await Knockout(club, 3).start()
    club.sql(f"UPDATE tournaments SET {column} = 'x'")
    await club.restart()
    if column != "host_id":
        assert "Join" in labels((await club.slash(club.admin, "war tournament")).response)
    else:
        assert await knockout.play_out()


async def test_an_ordinary_match_keeps_a_shared_channel_for_five_minutes_at_most(club):
    denied = {club.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)}
    club.channel = club.guild.create_text_channel("no", overwrites=denied)
    await club.duel(mode="classic")
    knockout = await Knockout(club, 3).start()
    assert "Any other is closed" in knockout.text
    await club.wait(290)
    assert knockout.tables() == []
    await club.wait(25)
    assert await knockout.play_out()


@pytest.mark.parametrize("how", ["too many edits", "archived", "stripped"])
async def test_a_bracket_that_cannot_be_edited_into_view_is_posted_anew(club, how):
    knockout = Knockout(club, 3)
    if how == "archived":
        await club.duel()
        await club.click(
            club.bob, "Play in a thread", (await club.slash(club.bob, "war play")).response
        )
        (knockout.channel,) = club.threads()
    await knockout.start()
    old = knockout.message
    if how == "stripped":
        club.env.backend.edit_message(club.channel.id, old.id, {"flags": 4})
        await club.env.settle()
    else:
        code, path = 50083 if how == "archived" else 30046, f"*/messages/{old.id}"
        club.env.inject_error("PATCH", path, status=400, code=code, times=99)
    assert f"{(await knockout.play_out()).name} wins!" in knockout.text
    assert (knockout.message.id > old.id, labels(knockout.message)) == (True, [])


async def test_a_pairings_time_limit_runs_from_its_first_card(club):
    await club.solo(mode="classic", minutes=1)
    await club.slash(club.admin, "war-admin save-variant", name="Blitz")
    await club.slash(club.admin, "war-admin end")
    knockout = await Knockout(club, 3).start(variant="Blitz")
    await club.wait(200)
    ((thread, players),) = knockout.tables()
    for player in players:
        await knockout.click(player, "Flip", thread)
    await club.wait(58)
    assert knockout.tables()[0][1] == players
    await club.wait(4)
    assert knockout.tables()[0][1] != players or "a draw" in club.table_in(thread).content


@pytest.mark.parametrize(("mode", "label"), [("wild", "Wild cards"), ("hand", "My hand")])
async def test_any_click_counts_as_having_come(club, mode, label):
    knockout = await Knockout(club, 3).start(mode=mode)
    await knockout.click(club.carol, label, knockout.tables()[0][0])
    await club.wait(901)
    assert "Carol by walkover against Bob" in knockout.text


@pytest.mark.parametrize("deleted", ["thread", "parent"])
async def test_a_sign_up_in_a_thread_ends_with_the_thread(club, deleted):
    await club.duel()
    busy = (await club.slash(club.bob, "war play")).response
    await club.click(club.bob, "Play in a thread", busy)
    knockout = Knockout(club, 3)
    (knockout.channel,) = club.threads()
    await knockout.sign_up()
    club.env.backend.delete_channel((knockout.channel if deleted == "thread" else club.channel).id)
    await club.env.settle()
    assert club.sql("SELECT id FROM tournaments") == []


async def test_a_table_posted_just_before_a_long_outage_is_not_posted_twice(club):
    knockout = await Knockout(club, 3).start()
    ((thread, _),) = knockout.tables()
    club.sql("UPDATE matches SET snapshot = json_remove(snapshot, '$.table_id')")
    mark = club.mark
    await club.restart(down_for=3_600)
    assert "POST" not in [call.method for call in club.calls_since(mark)]
    assert club.env.bot.core.live.in_channel(thread.id).table_id == club.table_in(thread).id


async def test_the_bracket_can_be_seen_from_a_pairings_thread(club):
    knockout = await Knockout(club, 3).start()
    answer = await club.slash(club.bob, "war tournament", knockout.tables()[0][0])
    assert "Bob v Carol" in said(answer)
