"""One deal and one attempt a date, whenever each server's days turn."""

import re
from datetime import UTC, datetime

import pytest
from sqlalchemy import select, update

from bot.matches.settings import ServerSettings, save_settings
from bot.storage.schema import daily_attempts, daily_deals, matches
from tests.cogs.daily.test_daily import finish, opened, play_out, score
from tests.support.club import labels, open_club, said, text_of

CALIFORNIA, TOKYO, AUCKLAND = "America/Los_Angeles", "Asia/Tokyo", "Pacific/Auckland"
FAR_WEST, FAR_EAST = "Etc/GMT+12", "Pacific/Kiritimati"


@pytest.fixture
async def club(either_database, monkeypatch):
    settings = {"database": either_database, "pictures": False, "keep_moves_days": 1}
    async with open_club(monkeypatch, **settings) as club:
        yield club


async def move(club, zone, guild=None):
    guild_id = (guild or club.guild).id
    await save_settings(club.env.bot.database, guild_id, ServerSettings(time_zone=zone))


async def abroad(club, zone):
    """Alice as a member of a second server, and its channel."""
    guild = club.env.create_guild("Elsewhere")
    alice, channel = guild.add_member(club.alice.user), guild.create_text_channel("cards")
    await club.env.settle()
    await move(club, zone, guild)
    return alice, channel


async def stored(club, column):
    async with club.env.bot.database.read() as connection:
        return list(await connection.scalars(select(column)))


def streak(message):
    return sum(map(int, re.findall(r"streak: (\d+)", text_of(message))))


async def test_days_turn_at_the_servers_midnight_through_daylight_saving(club):
    await move(club, CALIFORNIA)
    seen = []
    for day, hour in [(9, 8), (10, 7), (11, 6), (11, 7), (13, 7)]:  # The 10th has 23 hours.
        await club.skip_to(2030, 3, day, hour, 30)
        result = await finish(club, club.alice)
        seen.append((int(re.search(r"(\d+) March", text_of(result))[1]), streak(result)))
    assert seen == [(9, 1), (9, 1), (10, 2), (11, 3), (13, 1)]
    assert len(await stored(club, daily_attempts.c.day)) == 4
    midnight = f"<t:{datetime(2030, 3, 14, 7, tzinfo=UTC).timestamp():.0f}:f>"
    assert midnight in text_of(result)


async def test_an_attempt_is_late_only_where_its_day_is_over(club):
    await move(club, TOKYO)
    alice, west = await abroad(club, CALIFORNIA)
    await club.skip_to(2030, 3, 4, 14)
    here, there = await opened(club, club.alice), await opened(club, alice, west)
    await club.skip_to(2030, 3, 4, 16)
    await club.click(club.alice, "Flip", here)
    assert "day is over" in text_of(here)
    await play_out(club, alice, there)
    assert "1 of 1" in text_of(there)
    assert "Share" in labels(there)
    await club.click(club.alice, "To next war", here)
    assert (labels(here), score(here)) == (["Review"], score(there))
    assert "Alice" in await club.board(alice, channel=west, by="daily", period="all")
    for zone in (TOKYO, CALIFORNIA):  # Turning the day back does not undo it.
        await move(club, zone)
        await opened(club, club.alice)
        assert "Alice" not in await club.board(by="daily", period="all")


@pytest.mark.parametrize("then", ["nothing", "forget-me", "remove-player"])
async def test_a_date_has_one_deal_and_one_attempt_until_it_has_ended_everywhere(club, then):
    await move(club, FAR_EAST)
    await club.skip_to(2030, 3, 3, 10, 30)
    first = await finish(club, club.alice)
    await club.skip_to(2030, 3, 5, 11, 30)  # Three dates are open.
    assert "6 March" in text_of(await opened(club, club.bob))
    if then == "forget-me":
        await club.confirm(club.alice, then)
    elif then == "remove-player":
        await club.confirm(club.admin, "war-admin remove-player", player=club.alice)
    await club.restart()  # Which prunes.
    await move(club, FAR_WEST)
    again = await club.slash(club.alice, "war daily")
    if then == "forget-me":
        assert "had today's attempt" in said(again)
    else:
        assert score(again.response) == score(first)
    assert ("Alice" in await club.board(by="daily", period="all")) == (then == "nothing")
    assert score(await finish(club, club.carol)) == score(first)


@pytest.mark.parametrize("from_before_zones", [False, True])
async def test_the_seed_is_secret_until_its_day_has_ended_everywhere(club, from_before_zones):
    await club.skip_to(2030, 3, 4, 12)
    result = await finish(club, club.alice)
    [seed], [snapshot] = (
        await stored(club, daily_deals.c.seed),
        await stored(club, matches.c.snapshot),
    )
    if from_before_zones:
        noon, midnight = (f"{datetime(2030, 3, 5, h, tzinfo=UTC).timestamp():.0f}" for h in (12, 0))
        assert noon in snapshot
        async with club.env.bot.database.write() as connection:
            await connection.execute(
                update(matches), {"snapshot": snapshot.replace(noon, midnight)}
            )
    await club.skip_to(2030, 3, 5, 11, 55)
    await club.review(summary=result)
    assert "secret" in said(await club.slash(club.alice, "war verify", match="D20300304"))
    assert seed not in club.sent()
    await club.skip_to(2030, 3, 5, 12, 1)
    assert seed in await club.review(summary=result)
    assert "holds" in said(await club.slash(club.alice, "war verify", match="D20300304"))


@pytest.mark.parametrize(
    ("day", "hour", "days"),
    [(5, 20, 2), (6, 7, 2), (6, 20, 1)],
    ids=["the next day in UTC", "the next day in Auckland", "a day later in both"],
)
async def test_a_date_that_a_change_of_zone_skips_breaks_no_streak(club, day, hour, days):
    await club.skip_to(2030, 3, 4, 20)
    await finish(club, club.alice)
    await move(club, AUCKLAND)
    await club.skip_to(2030, 3, day, hour)
    assert streak((await club.slash(club.alice, "stats")).response) == days - 1
    assert streak(await finish(club, club.alice)) == days


async def test_a_member_of_servers_in_two_zones_has_one_streak(club):
    await move(club, CALIFORNIA)
    alice, east = await abroad(club, TOKYO)
    await club.skip_to(2030, 3, 5, 4)  # The 4th in California, and the 5th in Tokyo.
    assert streak(await finish(club, alice, east)) == 1
    assert streak(await finish(club, club.alice)) == 2
    await club.skip_to(2030, 3, 7, 4)
    assert streak(await finish(club, club.alice)) == 3
    assert streak((await club.slash(alice, "stats", east)).response) == 3
