"""The morning post: once for each day on which someone played, at nine by the server's clocks."""

import re

import pytest

from bot.runtime.calendar import DAY, HOUR
from tests.cogs.admin.test_time_zones import CALIFORNIA, moment, move_to
from tests.support.club import labels, open_club, said, text_of

SCORE = "UPDATE daily_attempts SET skill = ? WHERE user_id = ?"


async def arranged(club, *when, zone="UTC"):
    await club.skip_to(*when or (2030, 1, 10, 12))
    await move_to(club, zone)
    club.news = club.guild.create_text_channel("news")
    await club.env.settle()
    return said(await club.slash(club.admin, "war-admin daily", channel_=club.news))


async def play(club, who):
    table = (await club.slash(who, "war daily")).response
    while "Share" not in labels(table):
        await club.click(who, "To next war", table)


def days(club):
    """That have been posted."""
    return [
        int(re.search(r"🌅 \d+-\d+-(\d+)", text_of(each))[1]) for each in club.public(club.news)
    ]


async def test_it_is_posted_once_at_nine_with_a_button_that_plays(either_database, monkeypatch):
    async with open_club(monkeypatch, database=either_database, pictures=False) as club:
        assert moment(2030, 1, 11, 17) in await arranged(club, 2030, 1, 10, 20, zone=CALIFORNIA)
        await play(club, club.alice)
        await club.wait(21 * HOUR - 10)
        assert days(club) == []
        await club.wait(20)
        await club.restart()
        (post,) = club.public(club.news)
        assert re.search(r"10 January\n🥇 Alice · Skill \d+.*streak: 1 day", text_of(post), re.S)
        assert club.pinged() == []
        table = said(await club.click(club.bob, "Play today's deal", post))
        assert "11 January" in table
        assert list(map(text_of, club.public(club.news))) == [text_of(post)]


async def test_the_podium_is_the_best_three_by_skill(club):
    await arranged(club)
    for who, skill in [(club.alice, 40), (club.bob, 90), (club.carol, 60), (club.admin, 10)]:
        await play(club, who)
        club.sql(SCORE, skill, who.id)
    await club.wait(DAY)
    lines = re.findall(r"(\w+) · Skill (\d+)", text_of(club.public(club.news)[0]))
    assert lines == [("Bob", "90"), ("Carol", "60"), ("Alice", "40")]


async def test_it_falls_silent_when_nobody_plays_and_comes_back(either_database, monkeypatch):
    async with open_club(monkeypatch, database=either_database, pictures=False) as club:
        await arranged(club)
        for who in (club.alice, club.bob):
            await play(club, who)
            await club.wait(DAY)
        await club.slash(club.carol, "war daily")  # Opening it is not playing it.
        mark = club.mark
        await club.wait(2 * DAY)
        assert club.calls_since(mark) == []
        await play(club, club.alice)
        await club.wait(DAY)
        assert days(club) == [10, 11, 14]
        streaks = [re.search(r"streak: (\d+)", text_of(each))[1] for each in club.public(club.news)]
        assert streaks == ["1", "2", "1"]


@pytest.mark.parametrize(("month", "day", "hour"), [(3, 9, 16), (11, 2, 17)])
async def test_it_stays_at_nine_when_the_clocks_change(club, month, day, hour):
    answer = await arranged(club, 2030, month, day, 20, zone=CALIFORNIA)
    assert moment(2030, month, day + 1, hour) in answer
    await play(club, club.alice)
    await club.wait((hour + 4) * HOUR - 10)
    assert days(club) == []
    await club.wait(20)
    assert days(club) == [day]


async def test_going_west_repeats_no_post(club):
    await arranged(club, zone="Asia/Tokyo")
    await play(club, club.alice)
    await club.wait(13 * HOUR)
    assert days(club) == [10]
    await move_to(club, CALIFORNIA)
    await play(club, club.bob)
    await club.wait(2 * DAY)
    assert days(club) == [10]


async def test_going_east_skips_no_post(club):
    await arranged(club, zone="Pacific/Pago_Pago")
    await play(club, club.alice)
    await club.wait(31.5 * HOUR)  # It is 08:30 on the 11th.
    await play(club, club.alice)
    await move_to(club, "Pacific/Kiritimati")  # 09:30 on the 12th.
    await club.wait(120)
    assert days(club) == [10, 11]


@pytest.mark.parametrize(("down_for", "posted"), [(DAY, [10]), (5 * DAY, [])])
async def test_a_post_waits_for_a_stopped_bot_until_it_is_stale(club, down_for, posted):
    await arranged(club)
    await play(club, club.alice)
    await club.restart(down_for=down_for)
    await club.wait(120)
    assert days(club) == posted


async def test_a_kill_after_the_post_does_not_repeat_it(club):
    await arranged(club)
    await play(club, club.alice)
    await club.wait(DAY)
    club.sql("UPDATE morning_posts SET day = day - 1, claimed_at = ?", club.now)
    await club.restart(down_for=HOUR)
    assert days(club) == [10]
    assert club.sql("SELECT claimed_at FROM morning_posts") == [(None,)]


async def test_a_refusal_is_not_repeated_until_an_admin_asks(club):
    await arranged(club)
    await play(club, club.alice)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await club.wait(21 * HOUR + 10)
    club.env.backend.faults.clear()
    await club.wait(600)
    assert days(club) == []
    await club.slash(club.admin, "war-admin daily")
    await club.wait(1)
    assert days(club) == [10]


async def test_a_post_whose_channel_is_deleted_follows_in_the_next(club):
    await arranged(club)
    await play(club, club.alice)
    club.env.backend.delete_channel(club.news.id)
    await club.wait(22 * HOUR)
    assert "was deleted" in said(await club.slash(club.admin, "war-admin daily"))
    club.news = club.guild.create_text_channel("mornings")
    await club.env.settle()
    await club.slash(club.admin, "war-admin daily", channel_=club.news)
    await club.wait(70)
    assert days(club) == [10]


async def test_someone_forgotten_overnight_is_not_named(club):
    await arranged(club)
    for who in (club.alice, club.bob):
        await play(club, who)
    await club.confirm(club.alice, "forget-me")
    await club.wait(DAY)
    assert re.findall("Alice|Bob", text_of(club.public(club.news)[0])) == ["Bob"]


async def test_it_is_shown_and_turned_off_by_admins_only(club):
    moderator = club.member("Mo", manage_messages=True)
    assert "Manage Server" in said(await club.slash(moderator, "war-admin daily"))
    await arranged(club)
    await play(club, club.alice)
    assert club.news.mention in said(await club.slash(club.admin, "war-admin daily"))
    assert "no morning post" in said(await club.slash(club.admin, "war-admin daily", off=True))
    await club.wait(DAY)
    assert days(club) == []


async def test_turning_it_off_and_moving_west_repeats_no_post(either_database, monkeypatch):
    async with open_club(monkeypatch, database=either_database, pictures=False) as club:
        await arranged(club)
        await play(club, club.alice)
        await club.wait(22 * HOUR)
        assert days(club) == [10]
        await club.slash(club.admin, "war-admin daily", off=True)
        await move_to(club, CALIFORNIA)
        club.news = club.guild.create_text_channel("other")
        await club.env.settle()
        await club.slash(club.admin, "war-admin daily", channel_=club.news)
        await play(club, club.alice)
        await club.wait(2 * DAY)
        assert days(club) == [11]
