"""Idleness, time limits and restarts, in every phase."""

import re

import pytest

from tests.support import phases
from tests.support.club import labels, text_of


def pings_since_the_deal(club):
    return club.pinged()[1:]


@pytest.mark.parametrize("phase", phases.WAITING)
async def test_an_idle_player_is_pinged_and_then_the_computer_sits_in(club, phase):
    await phase(club)
    await club.wait(59)
    assert pings_since_the_deal(club) == []
    await club.wait(2)
    assert pings_since_the_deal(club) == [club.bob.id]
    before = club.match.prompt
    await club.wait(58)
    assert "The computer plays" not in club.text
    await club.wait(2)
    assert "The computer plays for Bob" in club.text
    assert club.match.prompt > before
    assert pings_since_the_deal(club) == [club.bob.id, club.alice.id]


async def test_someone_who_is_not_ready_for_speed_war_is_replaced_until_they_slap(club):
    await club.slash(club.admin, "war-admin settings", shot_clock=0)
    await club.lobby([club.alice, club.bob, club.carol], mode="speed")
    await club.click(club.alice, "Flip")
    await club.click(club.carol, "Flip")
    await club.wait(121)
    assert "The computer plays for Bob" in club.text
    await club.click(club.bob, "Slap")
    assert "The computer plays" not in club.text


async def test_the_owner_takes_the_seat_back_with_a_click(club):
    await phases.flip(club)
    await club.wait(121)
    await club.click(club.bob, "Flip")
    assert "The computer plays" not in club.text


async def test_idling_cannot_deny_someone_who_chose_play_to_the_end_a_result(club):
    await club.duel()
    await club.click(club.bob, "Flip")
    await club.click(club.alice, "Play to the end")
    await club.wait(121)
    assert club.over


async def test_idling_at_the_last_call_for_wilds_cannot_dodge_a_loss(club):
    await club.duel("QS 8S", "9H 4H", holding=("", "AH"), rounds=1)
    await club.both("Flip")
    await club.wait(121)
    assert club.over


@pytest.mark.parametrize(
    ("phase", "label"), [(phases.pick, "My hand"), (phases.open_wild, "Wild cards")]
)
async def test_opening_your_cards_after_the_ping_buys_time_once(club, phase, label):
    await phase(club)
    await club.wait(118)
    await club.panel(club.bob, label)
    await club.wait(55)
    assert "The computer plays" not in club.text
    await club.panel(club.bob, label)
    await club.wait(10)
    assert "The computer plays for Bob" in club.text


@pytest.mark.parametrize(("mode", "label"), [("classic", "Flip"), ("speed", "Slap")])
async def test_a_late_click_makes_no_move_but_takes_the_seat_back(club, mode, label):
    await club.duel("2S 3S 4S", "9H 8H 7H", mode=mode)
    await club.click(club.bob, "Play to the end")
    await club.click(club.alice, "Flip")
    with club.lagging():
        await (club.wait(2.6) if mode == "speed" else club.click(club.alice, "Flip"))
    await club.click(club.bob, label)
    assert (club.round, "The computer plays" in club.text) == (2, False)


async def test_each_ping_leaves_the_channel_once_it_is_answered(club):
    await club.duel(mode="classic")
    for _ in range(3):
        await club.click(club.alice, "Flip")
        await club.wait(61)
        await club.click(club.bob, "Flip")
    assert (len(pings_since_the_deal(club)), len(club.public())) == (3, 1)


async def test_with_nobody_waiting_nobody_is_replaced_and_the_match_closes(club):
    await club.duel()
    pinged = club.pinged()
    await club.wait(899)
    assert club.match
    assert ("The computer plays" not in club.text, club.pinged()) == (True, pinged)
    await club.wait(2)
    assert "closed with no result" in club.text
    assert (club.match, club.sql("SELECT * FROM results")) == (None, [])


@pytest.mark.parametrize("phase", phases.LIVE)
async def test_an_abandoned_match_always_frees_its_channel(club, phase):
    await phase(club)
    await club.wait(301 if phase in (phases.challenge, phases.lobby) else 901)
    assert club.match is None
    assert labels(club.table) in ([], ["Play at any hour"], ["Rematch", "Review"])


@pytest.mark.parametrize(
    ("phase", "deadline"),
    [*((phase, 120) for phase in phases.WAITING), (phases.challenge, 300), (phases.lobby, 300)],
)
async def test_a_click_at_the_deadline_wins_over_the_timer(club, phase, deadline):
    await phase(club)
    await club.wait(deadline)
    await phases.nudge(club)
    await club.wait(5)
    assert club.match
    assert "The computer plays" not in club.text


async def test_an_old_timer_never_hits_a_later_round(club):
    await phases.flip(club)
    await club.wait(119)
    await club.click(club.bob, "Flip")
    await club.click(club.alice, "Flip")
    await club.wait(59)
    assert pings_since_the_deal(club) == [club.bob.id]
    assert "The computer plays" not in club.text


async def test_changing_ones_own_order_does_not_restart_anothers_clock(club):
    await phases.flip(club)
    await club.wait(50)
    await club.click(club.alice, "To next war")
    await club.wait(11)
    assert pings_since_the_deal(club) == [club.bob.id]


async def test_a_time_limit_counts_down_and_the_computer_finishes_the_round(club):
    await club.duel("7S 2S KS 3S", "7H 2H 5H 3H", holding=("", "AH"), minutes=2)
    ends = int(club.env.now().timestamp()) + 120
    assert f"Time runs out <t:{ends}:R>" in club.text
    assert club.table.embeds[0].title == "Round 1"
    await club.both("Flip")
    await club.wait(121)
    assert "Alice wins!\nTime is up" in club.text
    assert "played a wild" not in club.text


async def test_downtime_does_not_count_against_a_time_limit(club):
    await club.duel(minutes=2)
    await club.both("Flip")
    await club.wait(60)
    await club.restart(down_for=3_600)
    await club.wait(45)
    assert not club.over
    await club.wait(30)
    assert club.over


@pytest.mark.parametrize("phase", phases.ALL)
async def test_the_buttons_in_the_channel_work_after_a_restart(pictured, phase):
    await phase(pictured)
    await pictured.restart(down_for=86_400)
    await phases.nudge(pictured)
    await pictured.restart()
    await phases.play_out(pictured)
    assert "Alice" in await pictured.board()


async def test_a_private_panel_works_after_a_restart(club):
    await phases.open_wild(club)
    panel = await club.panel(club.bob)
    await club.restart()
    await club.click(club.bob, "K♥", panel)
    assert "Bob played a wild K♥" in club.text


@pytest.mark.parametrize("phase", phases.WAITING)
async def test_deadlines_survive_restarts_and_downtime_is_nobodys_idleness(club, phase):
    await phase(club)
    for _ in range(2):
        await club.wait(20)
        await club.restart(down_for=7_200)
    await club.wait(15)
    assert pings_since_the_deal(club) == []
    await club.wait(30)
    assert pings_since_the_deal(club) == [club.bob.id]


@pytest.mark.parametrize("then_restart", [False, True])
async def test_time_without_a_gateway_is_nobodys_idleness(club, then_restart):
    await phases.flip(club)
    with club.env._bot_scope():
        club.env.bot.dispatch("disconnect")
    await club.wait(1_000)
    assert not club.env.bot.healthy
    with club.env._bot_scope():
        club.env.bot.dispatch("resumed")
    await club.wait(20)
    if then_restart:
        await club.restart()
    await club.wait(39)
    assert pings_since_the_deal(club) == []
    await club.wait(12)
    assert pings_since_the_deal(club) == [club.bob.id]


async def test_time_with_the_machine_asleep_is_nobodys_idleness(club):
    await phases.flip(club)
    club.env.backend.advance_clock(5_000)
    await club.wait(30)
    assert (pings_since_the_deal(club), labels(club.table)[0]) == ([], "Flip")


@pytest.mark.parametrize("phase", [*phases.WAITING, phases.challenge, phases.summary])
async def test_a_restart_edits_nothing_and_syncs_nothing(club, phase):
    await phase(club)
    mark = club.mark
    await club.restart()
    assert {call.method for call in club.calls_since(mark)} <= {"GET"}


async def test_speed_war_goes_on_by_itself_after_a_restart(club):
    await phases.slap(club)
    await club.restart(down_for=600)
    assert club.round == 1
    await club.wait(2.6)
    assert club.round == 2


async def test_a_table_that_missed_its_last_edit_before_a_crash_is_repainted_by_a_click(club):
    await club.duel()
    await club.click(club.alice, "Play to the end")
    club.env.inject_error("*", "*", status=403, code=50013, times=None)
    await club.bob.click(club.table, label="Play to the end")
    club.env.backend.faults.clear()
    await club.restart()
    assert not club.over
    assert "Alice" in text_of((await club.click(club.alice, "Flip")).response)
    assert club.over
    assert len(club.sql("SELECT * FROM results")) == 2


@pytest.mark.parametrize("wrong_by", [-7_200, -600, 600, 7_200])
@pytest.mark.parametrize("wrong_when", ["before", "after"])
async def test_a_wrong_host_clock_moves_no_deadline_and_no_countdown(club, wrong_by, wrong_when):
    club.set_host_clock(wrong_by * (wrong_when == "before"))
    await club.restart()
    await club.duel(mode="classic", minutes=2)
    await club.both("Flip")
    await club.wait(20)
    club.set_host_clock(wrong_by * (wrong_when == "after"))
    await club.restart()
    await club.click(club.alice, "Flip")
    shown = int(re.search(r"Time runs out <t:(\d+):R>", club.text)[1])
    assert shown - club.env.now().timestamp() == pytest.approx(100, abs=11)
    await club.wait(95)
    assert (club.over, pings_since_the_deal(club)) == (False, [club.bob.id])
    await club.wait(20)
    assert club.over
