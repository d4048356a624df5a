"""An attempt that was finished after midnight is no news in the morning."""

from bot.runtime.calendar import DAY, HOUR
from tests.cogs.daily.test_daily import opened, play_out
from tests.cogs.morning.test_morning import arranged, days


async def test_a_day_whose_only_attempt_was_late_has_no_post(club):
    await arranged(club, 2030, 1, 10, 23)
    table = await opened(club, club.alice)
    await club.wait(2 * HOUR)
    await play_out(club, club.alice, table)
    await club.wait(DAY)
    assert days(club) == []
