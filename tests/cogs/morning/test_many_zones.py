"""One job makes every server's morning post."""

import pytest

from bot.runtime.calendar import HOUR
from tests.cogs.daily.test_daily import finish
from tests.cogs.daily.test_time_zones import move
from tests.cogs.morning.test_morning import arranged, days


@pytest.mark.parametrize(("elsewhere", "its_posts"), [("Europe/London", 0), ("Europe/Athens", 1)])
async def test_a_servers_post_is_on_time_whenever_anothers_is_due(club, elsewhere, its_posts):
    await arranged(club, zone="Europe/Berlin")
    other = club.env.create_guild("Elsewhere")
    channel = other.create_text_channel("news")
    boss = club.member("Bo", other, manage_guild=True, manage_messages=True)
    await club.env.settle()
    await move(club, elsewhere, other)
    await club.slash(boss, "war-admin daily", channel, channel_=channel)
    await finish(club, club.alice)
    await finish(club, boss, channel)
    await club.wait(20 * HOUR + 10)  # Nine in Berlin.
    assert (days(club), len(club.public(channel))) == ([10], its_posts)
