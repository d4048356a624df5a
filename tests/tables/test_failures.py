"""Discord refusing, failing and deleting things, and the bot's own faults."""

import re
import sqlite3
from contextlib import closing

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.matches import timeouts
from bot.storage import database
from bot.storage.errors import Fault, Unavailable
from bot.ui import pictures
from bot.ui.delivery import reply
from tests.support import phases
from tests.support.club import labels, said, text_of

CALLBACK = "/interactions/*/callback"
every_live_phase = pytest.mark.parametrize("phase", phases.LIVE)


def deny(club, **permissions):
    denied = discord.Permissions(**permissions).value
    overwrite = Overwrite(target_id=club.computer.id, type=1, allow=0, deny=denied)
    club.env.backend.set_overwrite(club.channel.id, overwrite)


async def delete(club):
    await club.admin.delete(club.table)


async def purge(club):
    chat = await club.carol.send(club.channel, "spam")
    club.env.backend.bulk_delete_messages(club.channel.id, [club.table.id, chat.id])
    await club.env.settle()


async def strip(club):
    club.env.backend.edit_message(club.channel.id, club.table.id, {"flags": 4})
    await club.env.settle()


@every_live_phase
@pytest.mark.parametrize("lose", [delete, purge, strip])
async def test_a_deleted_purged_or_stripped_table_comes_back(club, phase, lose):
    await phase(club)
    old, pinged = club.table, club.pinged()
    await lose(club)
    assert [text_of(message) for message in club.public()] == [text_of(old)]
    assert (club.table.id != old.id, club.pinged()) == (True, pinged)
    await phases.nudge(club)


async def test_a_table_deleted_while_the_bot_was_down_comes_back_with_the_next_timer(club):
    await phases.flip(club)
    await club.env._detach_bot()
    club.env.backend.delete_message(club.channel.id, club.table.id)
    await club.restart()
    await club.wait(121)
    assert "The computer plays for Bob" in club.text


async def test_a_table_stripped_while_the_bot_was_down_comes_back_with_the_next_click(club):
    await phases.flip(club)
    await club.env._detach_bot()
    club.env.backend.edit_message(club.channel.id, club.table.id, {"flags": 4})
    await club.restart()
    await club.click(club.bob, "Flip")
    assert [message.flags.suppress_embeds for message in club.public()] == [False]


async def test_the_bot_does_not_fight_something_that_keeps_deleting_the_table(club):
    await club.duel()
    for _ in range(4):
        await delete(club)
    assert club.public() == []
    await club.slash(club.alice, "war table")
    await phases.play_out(club)


@every_live_phase
@pytest.mark.parametrize("what", ["channel", "server"])
async def test_losing_the_channel_or_the_server_closes_the_match(club, phase, what):
    await phase(club)
    mark = club.mark
    if what == "channel":
        club.env.backend.delete_channel(club.channel.id)
    else:
        club.env.backend.remove_guild(club.guild.id)
    await club.wait(1_000)
    assert (club.match, club.calls_since(mark)) == (None, [])
    assert club.sql("SELECT live FROM matches") == [(0,)]
    assert club.sql("SELECT * FROM results") == []


@pytest.mark.parametrize("deleted", ["thread", "its channel"])
async def test_losing_a_thread_closes_its_match(club, deleted):
    club.env.backend.create_thread(club.channel.id, "side table", club.alice.id)
    (thread,) = club.channel.threads
    await club.slash(club.alice, "war play", thread, opponent=club.computer)
    club.env.backend.delete_channel(thread.id if deleted == "thread" else club.channel.id)
    await club.env.settle()
    assert club.sql("SELECT live FROM matches") == [(0,)]


async def test_a_channel_deleted_while_the_bot_was_down_is_noticed_by_the_next_edit(club):
    await phases.flip(club)
    await club.env._detach_bot()
    club.env.backend.delete_channel(club.channel.id)
    await club.restart()
    await club.wait(121)
    assert club.match is None


async def test_an_outage_of_a_server_closes_nothing(club):
    await club.duel()
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    await club.env.settle()
    assert club.match


@pytest.mark.parametrize("phase", phases.WAITING)
@pytest.mark.parametrize(
    ("status", "code"), [(500, 0), (503, 0), (429, 0), (404, 10062), (404, 10008), (400, 30046)]
)
async def test_a_failed_answer_never_undoes_the_move_and_the_table_catches_up(
    club, phase, status, code
):
    await phase(club)
    if phase is phases.pick:
        panel = await club.panel(club.bob, "My hand")
    before, mark = club.match.prompt, club.mark
    club.env.inject_error("POST", CALLBACK, status=status, code=code)
    if phase is phases.pick:
        await club.bob.click(panel, label=labels(panel)[0] + "\ufe0e")
    else:
        await club.bob.click(club.table, label="Flip")
    assert club.match.prompt == before + 1
    if phase is phases.pick:
        assert "takes 2 cards" in club.text
    else:
        assert club.table.components[0].children[0].custom_id.endswith(f":{before + 1}:0")
    assert len(club.calls_since(mark)) <= 5
    assert phase is not phases.pick or f":{before + 1}:" in repr(panel.components)


async def test_a_table_that_is_too_old_to_edit_is_posted_anew(club):
    await phases.flip(club)
    old = club.table
    club.env.inject_error("PATCH", "*", status=400, code=30046, times=None)
    await club.wait(121)
    assert club.table.id != old.id
    assert "The computer plays for Bob" in club.text


@pytest.mark.parametrize(("status", "code"), [(401, 50027), (404, 10015)])
async def test_a_dead_token_is_tried_once_and_then_the_channel_is_used(club, status, code):
    await phases.slap(club)
    club.env.inject_error("PATCH", "/webhooks/*", status=status, code=code, times=None)
    mark = club.mark
    await club.wait(8)
    routes = [call.path.split("/")[1] for call in club.calls_since(mark)]
    assert (routes, club.round) == (["webhooks", "channels", "channels", "channels"], 4)


@pytest.mark.parametrize("code", [50001, 50013, 50083, 160005])
async def test_a_refusal_stops_timer_edits_until_the_next_click(club, code):
    await phases.flip(club)
    await club.wait(61)
    club.env.inject_error("PATCH", "*", status=403, code=code, times=None)
    mark = club.mark
    await club.wait(600)
    assert len(club.calls_since(mark)) == 2  # The token, and then the channel.
    await club.click(club.alice, "Flip")
    assert "The computer plays for Bob" in club.text


async def test_while_discord_is_down_the_bot_backs_off_and_repaints_when_it_is_back(club):
    await phases.flip(club)
    await club.wait(110)
    club.env.inject_error("*", "*", status=503, times=None)
    mark = club.mark
    await club.wait(60)
    assert len(club.calls_since(mark)) <= 12  # Two routes each: four tries, and two pings.
    club.env.backend.faults.clear()
    await club.wait(60)
    assert "The computer plays for Bob" in club.text


async def test_a_challenge_that_could_not_be_answered_is_posted_to_the_channel(club):
    club.env.inject_error("POST", CALLBACK, status=404, code=10062)
    await club.alice.slash(club.channel, "war play", opponent=club.bob)
    await phases.play_out(club)


async def test_a_message_that_automod_blocks_is_sent_once_more_without_names(club):
    await club.duel()
    club.env.inject_error("POST", CALLBACK, status=400, code=200000)
    await club.click(club.alice, "Flip")
    assert "Waiting for Player B" in club.text
    assert "Alice" not in club.text


@pytest.mark.parametrize("phase", phases.ALL)
async def test_without_embed_links_the_match_goes_on_as_text(pictured, phase):
    await phase(pictured)
    deny(pictured, embed_links=True)
    await phases.nudge(pictured)
    assert (pictured.table.embeds, pictured.table.attachments) == ([], [])
    assert "Embed Links" in pictured.table.content
    await phases.play_out(pictured)


@pytest.mark.parametrize(
    ("permission", "name"),
    [
        ("attach_files", "Attach Files"),
        ("send_messages", "Send Messages"),
        ("view_channel", "View Channel"),
    ],
)
async def test_a_missing_permission_is_named_and_play_goes_on(pictured, permission, name):
    await pictured.duel()
    deny(pictured, **{permission: True})
    await pictured.click(pictured.alice, "Flip")
    assert name in pictured.text
    assert permission != "attach_files" or not pictured.table.attachments
    await phases.play_out(pictured)


async def test_a_picture_is_uploaded_only_when_it_changes_and_has_alt_text(pictured):
    await pictured.duel("9S 2C", "QH 3D", mode="classic")
    (dealt,) = pictured.table.attachments
    await pictured.click(pictured.alice, "Flip")
    assert pictured.table.attachments == [dealt]
    assert pictured.table.embeds[0].image.url
    await pictured.click(pictured.bob, "Flip")
    (flipped,) = pictured.table.attachments
    assert flipped != dealt
    assert flipped.description == "Alice shows 9♠ and has 1 card. Bob shows Q♥ and has 3 cards."


@pytest.mark.parametrize("broken", ["draw", "draw_at_once"])
async def test_a_picture_that_cannot_be_drawn_is_left_out(pictured, monkeypatch, faulty, broken):
    await phases.flip(pictured)
    monkeypatch.setattr(pictures, "draw_at_once", lambda scene: None)
    monkeypatch.setattr(pictures, broken, lambda scene: 1 / 0)
    await phases.nudge(pictured)
    assert (pictured.table.attachments, pictured.table.embeds[0].image.url) == ([], None)


@pytest.mark.parametrize("command", ["war play", "war table", "war rules", "leaderboard"])
async def test_slow_work_is_deferred_and_keeps_its_visibility(club, monkeypatch, command):
    await club.duel()
    monkeypatch.setattr(reply, "DEFER_AFTER", 0)
    await club.slash(club.carol, command)
    seen = club.channel.history(viewer=club.carol)
    private = command in ("war play", "war rules")
    assert (len(seen), seen[-1].flags.ephemeral) == (1 if command == "war table" else 2, private)


async def test_a_bug_gets_a_private_apology_whose_reference_is_in_the_log(
    club, monkeypatch, caplog, faulty
):
    await phases.flip(club)
    with monkeypatch.context() as patch:
        patch.setattr(timeouts, "update_idle_clocks", lambda step: 1 / 0)
        reference = re.search(r"reference: (\w+)", said(await club.click(club.bob, "Flip")))[1]
    assert re.search(rf"\[{reference}\].*ZeroDivisionError", caplog.text, re.DOTALL)
    assert club.match.game.rounds == 1
    await phases.nudge(club)


async def test_a_match_that_breaks_its_timer_is_closed_and_stops_no_other(club, faulty):
    second = club.guild.create_text_channel("second")
    await club.slash(club.carol, "war play", second)
    await phases.flip(club)
    club.match.game.seats[1].pile = [999]
    await club.wait(301)
    assert "Something went wrong" in club.text
    assert "Nobody started" in text_of(club.table_in(second))
    await club.duel()


@pytest.mark.parametrize("snapshot", ["", "{", "[]", '{"id": "AS KH"}'])
async def test_an_unreadable_match_frees_its_channel_and_stops_no_other(
    club, snapshot, caplog, faulty
):
    second = club.guild.create_text_channel("second")
    await club.slash(club.carol, "war play", second, opponent=club.computer)
    await phases.flip(club)
    club.sql("UPDATE matches SET snapshot = ? WHERE id = ?", snapshot, club.match.id)
    await club.restart()
    await club.click(club.bob, "Flip")
    assert "This match is over" in club.text
    assert "cannot be read" in caplog.text
    assert "AS KH" not in caplog.text
    await club.duel()
    await club.click(club.carol, "Play to the end", club.table_in(second))
    assert labels(club.table_in(second))[-2:] == ["Rematch", "Review"]


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(database, "_LOCK_WAIT_SECONDS", 0.02)


@pytest.mark.parametrize("phase", phases.ALL)
@pytest.mark.parametrize("trouble", ["locked", "read-only"])
async def test_a_move_that_cannot_be_saved_is_refused_and_not_shown(
    impatient, club, phase, trouble, faulty
):
    await phase(club)
    match, before, mark = club.match, club.text, club.mark
    with closing(sqlite3.connect(club.config.database)) as other:
        await set_pragma(club, f"query_only={trouble == 'read-only'}")
        other.execute("BEGIN IMMEDIATE" if trouble == "locked" else "BEGIN")
        with pytest.raises(AssertionError):
            await phases.nudge(club)
    assert f"My database is {trouble}" in club.sent(mark)
    assert (club.match, club.text) == (match, before)
    await set_pragma(club, "query_only=False")
    await phases.nudge(club)


async def test_a_full_disk_refuses_the_move_and_leaves_the_match_as_it_was(club, faulty):
    club.seed(2)
    await club.duel(mode="classic", decks=2)
    await club.click(club.alice, "Play to the end")
    await set_pragma(club, "max_page_count=1")
    assert "disk is full" in said(await club.click(club.bob, "Play to the end"))
    assert (club.over, club.sql("SELECT * FROM results")) == (False, [])
    await set_pragma(club, "max_page_count=100000")
    await club.click(club.bob, "Play to the end")
    assert club.over


async def test_a_timer_that_cannot_save_tries_again(impatient, club, faulty):
    await phases.challenge(club)
    await club.wait(295)
    with closing(sqlite3.connect(club.config.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        await club.wait(30)
    assert club.match
    await club.wait(301)
    assert club.match is None


@pytest.mark.parametrize("phase", phases.WAITING)
@pytest.mark.slow
async def test_time_without_a_database_is_nobodys_idleness(impatient, club, phase, faulty):
    await phase(club)
    with closing(sqlite3.connect(club.config.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        await club.wait(200)
    await club.wait(55)
    assert "The computer plays" not in club.text
    await club.wait(70)
    assert "The computer plays for Bob" in club.text


async def test_a_timer_whose_save_seemed_to_fail_but_landed_still_reaches_the_table(
    club, monkeypatch, faulty
):
    await club.duel(minutes=1)
    await club.both("Flip")
    store = club.env.bot.core.store
    save = store.save

    async def save_and_lose_the_answer(change):
        monkeypatch.setattr(store, "save", save)
        await save(change)
        raise Unavailable(Fault.UNREACHABLE, "connection lost")

    monkeypatch.setattr(store, "save", save_and_lose_the_answer)
    await club.wait(75)
    assert club.over
    assert len(club.sql("SELECT * FROM results")) == 2


@pytest.mark.parametrize("command", ["war play", "war table"])
async def test_a_table_that_cannot_be_posted_is_explained_and_holds_no_channel(club, command):
    if command == "war table":
        await club.duel()
    club.env.inject_error("POST", CALLBACK, status=400, code=200000, times=2)
    assert "would not let me post" in said(await club.slash(club.alice, command))
    assert bool(club.match) == (command == "war table")


async def set_pragma(club, pragma):
    """On the bot's own writing connection: root can write to any file, whatever its mode."""
    connection = await club.env.bot.database._writer.connect()
    raw = await connection.get_raw_connection()
    await raw.driver_connection.execute_fetchall(f"PRAGMA {pragma}")
    await connection.close()


@pytest.mark.parametrize("permission", ["view_channel", "send_messages"])
async def test_an_edit_through_a_token_keeps_the_embed_and_picture_of_a_click(pictured, permission):
    deny(pictured, **{permission: True})
    await phases.slap(pictured)
    await pictured.wait(2.6)
    assert pictured.round == 2
    assert pictured.table.attachments


@pytest.mark.parametrize("code", [400001, 40005])
async def test_where_uploads_are_refused_everything_goes_as_text(pictured, code):
    club = pictured
    await phases.challenge(club)
    club.env.inject_error("POST", CALLBACK, status=400, code=code)
    await club.click(club.bob, "Accept")
    mark = club.mark
    await club.both("Play to the end")
    assert (club.over, club.table.attachments, len(club.calls_since(mark))) == (True, [], 2)

    assert "allows uploads" in said(await club.slash(club.alice, "war verify"))
    await club.wait(601)
    club.env.inject_error("POST", CALLBACK, status=400, code=code)
    assert "allows uploads" in said(await club.slash(club.alice, "war verify"))
    await club.wait(601)
    await club.duel()
    assert club.table.attachments


async def test_a_live_match_with_no_snapshot_frees_its_channel(club, faulty):
    await phases.flip(club)
    club.sql("UPDATE matches SET snapshot = NULL")
    await club.restart()
    await club.duel()
    assert club.round == 1


async def test_time_without_a_database_does_not_use_up_a_time_limit(impatient, club, faulty):
    await club.duel(minutes=2)
    await club.both("Flip")
    await club.wait(60)
    with closing(sqlite3.connect(club.config.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        await club.wait(100)
    await club.wait(5)
    await club.restart()
    await club.wait(50)
    assert not club.over
    await club.wait(35)
    assert club.over


async def test_a_click_and_a_timer_that_both_meet_a_lock_leave_the_match_a_timer(
    impatient, club, faulty
):
    await club.slash(
        club.admin, "war-admin settings", ping_after=15, sit_in_after=16, close_after=17
    )
    await club.duel(mode="classic")
    await club.wait(17.4)
    with closing(sqlite3.connect(club.config.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        club.env.backend.advance_clock(0.2)
        assert "locked" in said(await club.click(club.alice, "Flip"))
    await club.wait(25)
    assert club.match is None


@pytest.mark.parametrize("how", ["war table", "stripped", "stripped while down"])
async def test_a_table_that_moves_is_posted_once_and_its_timers_go_on(club, how):
    await phases.slap(club)
    if how == "stripped while down":
        await club.env._detach_bot()
        club.env.backend.edit_message(club.channel.id, club.table.id, {"flags": 4})
        await club.restart()
    mark = club.mark
    if how == "war table":
        await club.slash(club.alice, how)
    else:
        await (strip(club) if how == "stripped" else club.click(club.bob, "Play to the end"))
    assert [call.method for call in club.calls_since(mark)].count("DELETE") <= 1
    await club.wait(5.2)  # The computer that plays for Bob may have slapped, which holds a beat.
    assert len(club.public()) == 1
    assert club.round >= 2


async def test_a_gateway_and_a_database_that_are_away_together_are_credited_once(
    impatient, club, faulty
):
    await club.duel(minutes=6)
    await club.wait(200)
    with closing(sqlite3.connect(club.config.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        with club.env._bot_scope():
            club.env.bot.dispatch("disconnect")
        await club.wait(100)
    await club.wait(5)
    with club.env._bot_scope():
        club.env.bot.dispatch("resumed")
    await club.wait(1)
    assert club.match.ends_at - club.now == pytest.approx(160, abs=11)


async def test_the_last_wars_are_kept_through_the_token_where_the_bot_may_not_post(club):
    await club.slash(club.admin, "war-admin settings", keep_wars=True)
    deny(club, send_messages=True)
    await phases.war(club)
    await club.both("Play to the end")
    assert "War in round 1" in text_of(club.public()[1])


async def test_a_speed_war_goes_on_by_itself_after_a_long_outage(club):
    await phases.slap(club)
    club.env.inject_error("*", "*", status=503, times=None)
    await club.wait(500)
    club.env.backend.faults.clear()
    await club.wait(300)
    assert club.over or club.round > 2


async def test_a_server_that_added_the_bot_again_while_it_was_down_is_not_purged(club):
    await club.beat(club.alice, club.bob)
    club.sql("UPDATE servers SET left_at = ?", club.env.now().timestamp())
    await club.restart(down_for=31 * 86_400)
    assert "Alice" in await club.board()
