"""A title is won by playing, and whatever else decides a pairing is said before and after."""

import re

import pytest

from tests.support.club import labels, said, text_of
from tests.support.knockout import Knockout


def deadline_in(text):
    return int(re.search(r"<t:(\d+):R>", text)[1])


def is_archived(club, thread):
    return club.env.backend.channels[thread.id].thread_metadata.archived


@pytest.mark.parametrize("players", [3, 4, 5, 8])
async def test_if_nobody_ever_comes_there_is_no_champion(club, players):
    knockout = await Knockout(club, players).start()
    for _ in range(3):
        await club.wait(302)
    assert ("No champion" in knockout.text, "Out without playing" in knockout.text) == (True, True)
    assert (knockout.titles, knockout.said("We have a champion")) == ([], [])
    assert club.sql("SELECT id FROM tournaments") == []


async def test_walkovers_alone_win_no_title(club):
    knockout = await Knockout(club, 4).start()
    await knockout.click(club.alice, "Flip", knockout.tables()[0][0])
    await club.wait(302)
    assert "Alice is the last one in, but only by walkovers" in knockout.text
    assert knockout.titles == []


async def test_one_played_match_and_an_empty_half_of_the_draw_do_win_it(club):
    club.stack("AS", "2H")
    knockout = await Knockout(club, 4).start(mode="classic")
    thread, players = knockout.tables()[0]
    for player in players:
        await knockout.click(player, "Flip", thread)
    await club.wait(302)
    assert (knockout.champion, knockout.titles) == (club.alice, [(club.alice.id,)])
    assert "Alice had nobody to play" in knockout.text


@pytest.mark.parametrize("first", [None, "Wild cards", "Flip"])
async def test_the_table_shows_the_forfeit_deadline_and_a_reminder_comes_before_it(club, first):
    knockout = await Knockout(club, 3).start()
    ((thread, _),) = knockout.tables()
    if first:
        await knockout.click(club.carol, first, thread)
    table, called = club.table_in(thread), club.pinged().count(club.bob.id)
    deadline = deadline_in(table.content)
    await club.wait(deadline - club.env.now().timestamp() - 30)
    reminder = club.public(thread)[-1].content
    assert (club.bob.mention in reminder, deadline_in(reminder)) == (True, deadline)
    assert club.pinged().count(club.bob.id) == called + 1
    await club.wait(28)
    assert knockout.tables()[0][0].id == thread.id
    await club.wait(4)
    outcome = "Carol goes through, because Bob has not played" if first else "both are out"
    assert outcome in text_of(club.table_in(thread))


async def test_a_match_that_both_leave_is_called_and_then_goes_to_whoever_leads(club):
    club.stack("2S 3S 4S", "9H 8H 7H")
    knockout = await Knockout(club, 3).start(mode="classic")
    ((thread, players),) = knockout.tables()
    for player in players:
        await knockout.click(player, "Flip", thread)
    await club.wait(850)
    assert "holds more cards" in club.public(thread)[-1].content
    await club.wait(52)
    assert "Carol goes through, with more cards than Bob" in text_of(club.table_in(thread))


async def test_threads_that_can_no_longer_be_posted_in_are_not_made(club):
    knockout = await Knockout(club, 8).sign_up()
    knockout.deny("send_messages_in_threads")
    await club.click(club.admin, "Start", knockout.message)
    assert (club.threads(), "Send Messages in Threads" in knockout.text) == ([], True)
    champion = await knockout.play_out()
    assert (knockout.text.count(" beat "), knockout.titles) == (7, [(champion.id,)])


async def test_a_table_that_a_thread_refuses_moves_to_the_channel(club):
    knockout = await Knockout(club, 8).sign_up()
    in_a_thread = f"/channels/*[!{str(club.channel.id)[-1]}]/messages"
    club.env.inject_error("POST", in_a_thread, status=403, code=50013, times=None)
    await club.click(club.admin, "Start", knockout.message)
    await knockout.play_out()
    await club.wait(10)
    assert (knockout.text.count(" beat "), len(club.threads()) <= 4) == (7, True)
    assert all(is_archived(club, thread) for thread in club.threads())


def break_discord(knockout, how):
    if how == "no rights":
        knockout.deny("send_messages", "send_messages_in_threads")
    else:
        path = {"no threads": "/channels/*/threads", "no posts": "/channels/*/messages"}[how]
        knockout.club.env.inject_error("POST", path, status=503, times=None)


@pytest.mark.parametrize("how", ["no rights", "no threads", "no posts"])
@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.slow
async def test_no_clock_runs_on_a_table_that_was_never_shown(club, how, restart):
    knockout = await Knockout(club, 4).sign_up()
    break_discord(knockout, how)
    await club.click(club.admin, "Start", knockout.message)
    await club.wait(700)
    assert "No clock runs until a table is there" in knockout.text
    if restart:
        await club.restart(down_for=7_200)
    assert (knockout.text.count(" v "), len(club.threads()) <= 2) == (2, True)

    club.env.backend.faults.clear()
    knockout.deny()
    await club.wait(200)
    assert "No clock runs" not in knockout.text
    channel, _ = knockout.tables()[0]
    table = [each for each in club.public(channel) if "Flip" in labels(each)][-1]
    assert deadline_in(table.content) >= table.created_at.timestamp() + 295
    await knockout.play_out()
    assert knockout.text.count(" beat ") == 3


@pytest.mark.slow
@pytest.mark.parametrize("how", ["no rights", "no threads", "no posts"])
async def test_after_an_hour_without_a_table_it_is_off_and_says_why(club, how):
    knockout = await Knockout(club, 3).sign_up()
    break_discord(knockout, how)
    await club.click(club.admin, "Start", knockout.message)
    mark = club.mark
    await club.wait(3_700)
    assert "could not get one of its matches onto a table" in knockout.text
    assert knockout.titles == club.sql("SELECT id FROM tournaments") == []
    assert club.sql("SELECT id FROM matches WHERE live") == []
    assert how != "no rights" or len(club.calls_since(mark)) < 50, "a refusal was tried in a loop"


async def test_a_match_that_keeps_being_lost_ends_the_tournament_and_not_its_pairing(club, faulty):
    knockout = await Knockout(club, 3).start()
    for _ in range(5):
        club.sql("UPDATE matches SET snapshot = '{}' WHERE live")
        await club.restart()
    assert ("The tournament is off" in knockout.text, knockout.titles) == (True, [])


@pytest.mark.parametrize("end", ["played", "cancelled"])
async def test_finished_threads_are_archived_once_they_show_how_it_ended(club, end):
    knockout = await Knockout(club, 4).start()
    assert not any(is_archived(club, thread) for thread in club.threads())
    await (knockout.play_out() if end == "played" else club.confirm(club.admin, "war-admin end"))
    await club.wait(6)
    for thread in club.threads():
        assert is_archived(club, thread)
        assert re.fullmatch(r"🏟️ \d · (Semi-final|Final)", club.env.backend.channels[thread.id].name)
        assert "Flip" not in labels(club.table_in(thread))


@pytest.mark.parametrize(
    ("flips", "promise", "bracket"),
    [
        ("", "both are out", "Out without playing: Bob and Carol"),
        ("c", "Carol goes through, because Bob", "Carol by walkover against Bob"),
        ("bc", "Carol goes through, with more cards", "Carol was ahead of Bob"),
        ("bcbc", "the match is played again", "Bob v Carol"),
    ],
)
async def test_ending_a_pairing_asks_first_and_does_what_it_said(club, flips, promise, bracket):
    club.stack("2S KS 4S", "9H 8H 7H")
    knockout = await Knockout(club, 3).start(mode="classic")
    ((thread, _),) = knockout.tables()
    for who in flips:
        await knockout.click({"b": club.bob, "c": club.carol}[who], "Flip", thread)
    table, asked = club.table_in(thread), await club.slash(club.admin, "war-admin end", thread)
    assert (promise in said(asked), "Bob v Carol" in knockout.text) == (True, True)
    await club.click(club.admin, "End match", asked.response)
    closed = next(each for each in club.public(thread) if each.id == table.id)
    assert (promise in text_of(closed), bracket in knockout.text) == (True, True)


async def test_it_asks_again_if_play_has_changed_who_would_go_through(club):
    knockout = await Knockout(club, 3).start()
    ((thread, _),) = knockout.tables()
    asked = (await club.slash(club.admin, "war-admin end", thread)).response
    await knockout.click(club.carol, "Flip", thread)
    await club.click(club.admin, "End match", asked)
    assert ("Carol goes through" in text_of(asked), "Bob v Carol" in knockout.text) == (True, True)


async def test_cancelling_a_sign_up_asks_first(club):
    knockout = await Knockout(club, 3).sign_up(starts_in=10_080)
    asked = await club.click(club.admin, "Cancel", knockout.message)
    assert "sign-up is lost" in said(asked)
    await club.click(club.admin, "Keep it", asked.response)
    assert "3 have joined" in knockout.text


async def take_out(club, knockout, who, how):
    if how == "button":
        asked = (await club.click(who, "Withdraw", knockout.message)).response
        await club.click(who, "Withdraw", asked)
    elif how == "war resign":
        await club.confirm(who, "war resign")
    else:
        await club.confirm(club.admin, "war-admin remove-player", player=who)


@pytest.mark.parametrize("how", ["button", "war resign", "remove-player"])
@pytest.mark.parametrize("who", ["alice", "bob"])  # Between matches, and in one.
async def test_an_entrant_can_withdraw_and_be_taken_out(club, who, how):
    knockout, gone = await Knockout(club, 3).start(), getattr(club, who)
    await take_out(club, knockout, gone, how)
    assert "not in this" in said(await club.click(gone, "Withdraw", knockout.message))
    assert await knockout.play_out() is not gone
    assert f"by walkover against {gone.name}" in knockout.text
    assert how != "remove-player" or gone.name not in await club.board()


async def test_remove_player_takes_someone_out_of_a_sign_up(club):
    knockout = await Knockout(club, 3).sign_up()
    asked = await club.slash(club.admin, "war-admin remove-player", player=club.bob)
    assert "tournament" in said(asked)
    await club.click(club.admin, "Remove player", asked.response)
    assert "2 have joined\nAlice · Carol" in knockout.text


@pytest.mark.parametrize(("flipped", "begins", "lasts"), [(0, 0, 400), (1, 0, 130), (0, 220, 40)])
async def test_nobody_forfeits_on_a_warning_that_discord_lost(club, flipped, begins, lasts):
    knockout = await Knockout(club, 3).start()
    ((thread, _),) = knockout.tables()
    if flipped:
        await knockout.click(club.bob, "Flip", thread)
    await club.wait(begins)
    club.env.inject_error("*", "*", status=503, times=None)
    await club.wait(lasts)
    club.env.backend.faults.clear()
    await club.wait(45)
    reminder = club.public(thread)[-1].content
    assert (club.carol.mention in reminder, "You forfeit it" in reminder) == (True, True)
    assert "Bob v Carol" in knockout.text


@pytest.mark.parametrize(("flipped", "warned_at"), [(False, 241), (True, 61)])
async def test_a_deadline_that_downtime_has_moved_is_told_again(club, flipped, warned_at):
    knockout = await Knockout(club, 3).start()
    ((thread, _),) = knockout.tables()
    if flipped:
        await knockout.click(club.bob, "Flip", thread)
    await club.wait(warned_at)
    await club.restart(down_for=500)
    await club.wait(11)
    told = {deadline_in(message.content) for message in club.public(thread)}
    assert min(told) > club.env.now().timestamp() + 30


async def test_withdrawing_from_a_table_that_was_never_shown_is_no_loss(club):
    knockout = await Knockout(club, 3).sign_up()
    break_discord(knockout, "no posts")
    await club.click(club.admin, "Start", knockout.message)
    await take_out(club, knockout, club.bob, "button")
    assert "Carol by walkover against Bob" in knockout.text
    assert club.sql("SELECT * FROM results") == []


async def test_the_champion_is_announced_once_while_the_bracket_cannot_be_edited(club):
    knockout = await Knockout(club, 3).start()
    club.env.inject_error("PATCH", f"*/messages/{knockout.message.id}", status=503, times=None)
    champion = await knockout.play_out()
    await club.wait(30)
    club.env.backend.faults.clear()
    await club.wait(11)
    assert (knockout.champion, f"{champion.name} wins!" in knockout.text) == (champion, True)


async def test_one_thread_that_refuses_its_table_leaves_the_others_their_threads(club):
    knockout = await Knockout(club, 8).sign_up()
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=160005)
    await club.click(club.admin, "Start", knockout.message)
    assert [place.id == club.channel.id for place, _ in knockout.tables()].count(True) == 1
    assert (len(knockout.tables()), "cannot make threads" in knockout.text) == (4, False)


async def test_a_pick_that_waits_for_the_other_player_starts_no_time_limit(club):
    await club.solo(mode="hand", minutes=1)
    await club.slash(club.admin, "war-admin save-variant", name="Blitz")
    await club.slash(club.admin, "war-admin end")
    knockout = await Knockout(club, 3).start(variant="Blitz")
    ((club.channel, _),) = knockout.tables()
    panel = await club.panel(club.bob, "My hand")
    await club.click(club.bob, labels(panel)[0], panel)
    await club.wait(100)
    assert "Bob v Carol" in knockout.text
