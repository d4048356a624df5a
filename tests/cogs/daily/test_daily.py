"""The daily deal."""

import gc
import re

import pytest

from bot.engine.chance import fingerprint
from tests.support.club import labels, open_club, said, text_of

DAY = 86_400


async def opened(club, who, channel=None):
    return (await club.slash(who, "war daily", channel)).response


async def play_out(club, who, table):
    """By their own choices, which are all passes."""
    for _ in range(50):
        if "Review" not in labels(table):
            await club.click(who, "To next war", table)
    assert "Review" in labels(table)
    return table


async def finish(club, who, channel=None):
    return await play_out(club, who, await opened(club, who, channel))


def score(table):
    return re.search(r"## (Skill \d+ · \d+ card)", text_of(table))[1]


def seed(club):
    return club.sql("SELECT seed FROM daily_deals ORDER BY day")[-1][0]


async def test_it_is_private_holds_no_channel_has_no_timer_and_reopens_where_it_was(club):
    table = await opened(club, club.alice)
    assert table.ephemeral
    for _ in range(3):
        await club.click(club.alice, "Flip", table)
    before = text_of(table), labels(table)
    await club.duel()
    await club.both("Play to the end")
    await club.wait(3_600)
    await club.restart()
    again = await opened(club, club.alice)
    assert (text_of(again), labels(again)) == before
    await club.click(club.alice, "Flip", table)
    await club.click(club.alice, "Flip", again)  # It has fallen behind, so it only catches up.
    assert text_of(again) == text_of(table)
    assert "Round 4 of 50" in text_of(again)


async def test_the_same_choices_give_everyone_the_same_result_in_any_server(club):
    async def by_rule(who, channel, step):
        table = await opened(club, who, channel)
        while "Share" not in (offered := labels(table)):
            early = int(re.search(r"Round (\d+)", text_of(table))[1]) < 12
            wilds = [label for label in offered if label[-1] in "♠♥♦♣"]
            await club.click(
                who, wilds[0] if wilds and early else offered[0] if early else step, table
            )
        [(cards, id)] = club.sql(
            "SELECT score, match_id FROM daily_attempts WHERE user_id = ?", who.id
        )
        moves = club.sql("SELECT lines FROM moves WHERE match_id = ? ORDER BY seq", id)
        return cards, "\n".join(lines for (lines,) in moves if lines)

    elsewhere = club.env.create_guild("Elsewhere")
    zoe, there = club.member("Zoe", elsewhere), elsewhere.create_text_channel("cards")
    await club.env.settle()
    await club.slash(club.admin, "war-admin settings", mode="classic", face_down="3")
    here = await by_rule(club.alice, club.channel, "Play to the end")
    assert here == await by_rule(zoe, there, "Play to the end")
    assert "wild 1" in here[1]
    assert "Zoe" not in await club.board(by="daily")


async def test_there_is_one_attempt_a_day_whichever_server_asks(club):
    first = await finish(club, club.alice)
    elsewhere = club.env.create_guild("Elsewhere")
    alice, there = elsewhere.add_member(club.alice.user), elsewhere.create_text_channel("cards")
    await club.env.settle()
    again = await opened(club, alice, there)
    assert (labels(again), score(again)) == (["Share", "Review"], score(first))


async def test_the_result_stands_on_a_board_that_says_when_it_turns_over(club):
    result = await finish(club, club.alice)
    await opened(club, club.bob)
    board = await club.board(by="daily")
    midnight = (int(club.env.now().timestamp()) // DAY + 1) * DAY
    assert f"Alice · {score(result)}" in board
    assert "Bob" not in board
    assert f"turns over: <t:{midnight}:f>" in board
    assert f"<t:{midnight}:f>" in text_of(result)
    assert "Nobody is on this board" in await club.board()


async def test_the_seed_and_the_record_are_secret_until_the_day_is_over(club):
    result = await finish(club, club.alice)
    id = re.search(r"Match (D\d{8})", text_of(result))[1]
    review = await club.review(summary=result)
    assert "deal that wins" in review
    assert "secret" in said(await club.slash(club.alice, "war verify", match=id))
    await club.click(club.alice, "Share", result)
    assert (today := seed(club)) not in club.sent()

    await club.restart(down_for=1.5 * DAY)
    assert today in await club.review(summary=result)
    assert "holds" in said(await club.slash(club.alice, "war verify", match=id.lower()))
    assert "do not have that attempt" in said(await club.slash(club.bob, "war verify", match=id))
    await opened(club, club.alice)
    assert seed(club) != today


async def test_share_posts_the_score_once_and_no_card(club):
    result = await finish(club, club.alice)
    await club.click(club.alice, "Share", result)
    assert "already shared" in said(await club.click(club.alice, "Share", result))
    (shared,) = club.public()
    assert f"Alice · {score(result)}" in text_of(shared)
    assert not re.search("[♠♥♦♣]|Round", text_of(shared))
    assert not shared.attachments


async def test_the_streak_counts_days_in_a_row(club):
    streaks = []
    for days_later in (1, 1, 2, 0):
        streaks += re.findall(r"streak: (\d+)", text_of(await finish(club, club.alice)))
        await club.restart(down_for=days_later * DAY)
    assert streaks == ["1", "2", "3", "1"]
    assert "Daily streak: 1 day" in text_of((await club.slash(club.alice, "stats")).response)


async def test_an_attempt_can_be_finished_after_midnight_but_is_then_on_no_board(club):
    table = await opened(club, club.alice)
    await club.restart(down_for=DAY)
    await play_out(club, club.alice, table)
    assert "not on the board" in text_of(table)
    assert "Alice" not in await club.board(by="daily", period="all")
    assert "Round 1 of 50" in text_of(await opened(club, club.alice))


async def test_being_forgotten_deletes_the_attempt_and_buys_no_second_one(club):
    table = await opened(club, club.alice)
    await club.confirm(club.alice, "forget-me")
    assert "do not have that attempt" in said(await club.click(club.alice, "Flip", table))
    assert "had today's attempt" in said(await club.slash(club.alice, "war daily"))
    assert club.traces_of(club.alice) == []
    await club.restart(down_for=1.5 * DAY)
    assert club.sql("SELECT * FROM daily_spent") == []
    assert "Round 1" in text_of(await opened(club, club.alice))


async def test_an_attempt_is_a_match_that_holds_no_channel_memory_or_timer(club):
    table, core = await opened(club, club.alice), club.env.bot.core
    await club.click(club.alice, "Flip", table)
    [(id, *place)] = club.sql("SELECT id, guild_id, channel_id FROM matches WHERE live")
    gc.collect()
    assert place == [None, None]
    assert not any([core.live.get(id), core.live.matches, core.presenter.is_painting(id)])
    await club.restart(down_for=3_600)
    await club.wait(3_600)
    await club.click(club.alice, "Flip", table)
    assert "Round 2 of 50" in text_of(table)


async def test_old_moves_are_pruned_and_scores_stay(club):
    result = await finish(club, club.alice)
    await opened(club, club.bob)
    await club.restart(down_for=40 * DAY)
    assert club.sql("SELECT match_id FROM daily_attempts") == [(None,)]
    assert club.sql("SELECT snapshot FROM matches WHERE snapshot NOT NULL") == []
    assert club.sql("SELECT * FROM moves") == []
    assert club.sql("SELECT * FROM daily_deals") == []
    assert f"Alice · {score(result)}" in await club.board(by="daily", period="all")


async def test_it_plays_with_pictures_on_either_database(either_database, monkeypatch):
    async with open_club(monkeypatch, database=either_database) as club:
        table = await opened(club, club.alice)
        await club.click(club.alice, "To next war", table)
        assert len(table.attachments) == 1
        await play_out(club, club.alice, table)
        await club.click(club.alice, "Share", table)
        assert f"Alice · {score(table)}" in await club.board(by="daily", period="week")
        await club.confirm(club.alice, "forget-me")
        assert "Alice" not in await club.board(by="daily")


@pytest.mark.parametrize("command", ["remove-player", "reset-leaderboard"])
async def test_a_score_that_an_admin_took_off_stays_off_that_day(club, command):
    await finish(club, club.alice)
    whose = {"player": club.alice} if command == "remove-player" else {}
    await club.confirm(club.admin, f"war-admin {command}", **whose)
    assert "taken off" in said(
        await club.click(club.alice, "Share", await opened(club, club.alice))
    )
    assert "Alice" not in await club.board(by="daily")
    await club.wait(DAY)
    await finish(club, club.alice)
    assert "Alice" in await club.board(by="daily")


@pytest.mark.parametrize("command", ["remove-player", "reset-leaderboard"])
async def test_an_attempt_that_is_still_going_outlasts_an_admins_clearing(club, command):
    table = await opened(club, club.alice)
    whose = {"player": club.alice} if command == "remove-player" else {}
    await club.confirm(club.admin, f"war-admin {command}", **whose)
    await play_out(club, club.alice, table)
    assert f"Alice · {score(table)}" in await club.board(by="daily")
    await club.click(club.alice, "Share", table)
    assert len(club.public()) == 2


async def test_yesterdays_attempt_can_be_reopened_beside_todays_deal(club):
    await club.skip_to(2030, 3, 4, 23, 58)
    await club.click(club.alice, "Flip", await opened(club, club.alice))
    before = club.sql("SELECT * FROM daily_attempts")
    await club.restart(down_for=300)
    answer = await club.slash(club.alice, "war daily")
    today, (yesterday,) = answer.response, answer.followups
    assert ("5 March" in text_of(today), yesterday.ephemeral) == (True, True)
    await club.click(club.alice, "Reopen", yesterday)
    assert all(each in text_of(yesterday) for each in ("4 March", "not for the board"))
    assert club.sql("SELECT * FROM daily_attempts ORDER BY day")[:1] == before
    for table in (yesterday, today):
        await play_out(club, club.alice, table)
    assert "streak: 2" in text_of(today)
    assert (await club.slash(club.alice, "war daily")).followups == []


async def test_a_late_result_cannot_be_shared_even_by_an_older_button(club):
    await club.skip_to(2030, 3, 4, 23, 58)
    late, in_time = await opened(club, club.alice), await finish(club, club.bob)
    await club.restart(down_for=300)
    await play_out(club, club.alice, late)
    assert labels(late) == ["Review"]
    club.lay_buttons(late.message, {"Share": "w1:share:D20300304:0:0"})
    assert "cannot be shared" in said(await club.click(club.alice, "Share", late))
    await club.click(club.bob, "Share", in_time)
    assert ["Bob" in text_of(each) for each in club.public()] == [True]


async def test_verify_gives_the_hash_of_todays_deal_and_never_its_seed(club):
    table = await opened(club, club.alice)
    [(seed,)] = club.sql("SELECT seed FROM daily_deals")
    bare = said(await club.slash(club.alice, "war verify"))
    await play_out(club, club.alice, table)
    id = re.search(r"D\d{8}", text_of(table))[0]
    assert said(await club.slash(club.alice, "war verify", match=id)) == bare
    assert "no record" in said(await club.slash(club.alice, "war verify"))
    assert seed not in club.sent()
    assert fingerprint(seed) in bare
